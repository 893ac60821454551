import { english } from '#messages/en/catalogue.ts';
import { useCatalogue } from '#messages/say.ts';
import { startEmbed } from './embed/embed.ts';
import { isSwitchedOn, readLocation } from './shell/address.ts';
import { obtainIsolation } from './shell/isolation.ts';
import { startPage } from './shell/page.ts';
import { WORLDS } from './worlds.ts';

useCatalogue(english);

// A script in index.html has checked the browser, and keeps its notice up for one that will not do.
const notice = document.getElementById('cannot-start');
if (!notice?.hasAttribute('data-unsupported')) {
  notice?.remove();
  if (isSwitchedOn(readLocation().parameters, 'embed')) {
    void startEmbed(WORLDS);
  } else {
    void obtainIsolation().then(() => startPage(WORLDS));
  }
}
