import { english } from '#messages/en/catalogue.ts';
import { useCatalogue } from '#messages/say.ts';
import { startEmbed } from './page/embed.ts';
import { startFullPage } from './page/full-page.ts';
import { obtainIsolation } from './page/isolation.ts';
import { isSwitchedOn, readLocation } from './shell/address.ts';
import { WORLDS } from './worlds.ts';

useCatalogue(english);

// A script in index.html has checked the browser, and keeps its notice up for one that will not do.
const notice = document.getElementById('cannot-start');
if (!notice?.hasAttribute('data-unsupported')) {
  notice?.remove();
  if (isSwitchedOn(readLocation().parameters, 'embed')) {
    void startEmbed(WORLDS);
  } else {
    void obtainIsolation().then(() => startFullPage(WORLDS));
  }
}
