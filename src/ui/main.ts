import { guardComposition } from './kit/input-method.ts';
import { startEmbed } from './page/embed.ts';
import { startFullPage } from './page/full-page.ts';
import { obtainIsolation } from './page/isolation.ts';
import { keepOfflineCopy } from './page/service-worker.ts';
import { isSwitchedOn, readLocation } from './shell/address.ts';
import { preferredLanguage, useLanguage } from './shell/language.ts';
import { IS_ONE_FILE } from './shell/one-file.ts';
import { WORLDS } from './worlds.ts';

async function start(notice: HTMLElement): Promise<void> {
  notice.remove();
  guardComposition();
  try {
    await useLanguage(preferredLanguage());
  } catch {
    // With no words of its own, the page can only put back the notice that it did not load.
    document.body.append(notice);
    return;
  }
  if (isSwitchedOn(readLocation().parameters, 'embed')) return startEmbed(WORLDS);
  if (IS_ONE_FILE) return startFullPage(WORLDS);
  await obtainIsolation();
  await startFullPage(WORLDS);
  if (import.meta.env.PROD) await keepOfflineCopy();
}

// A script in index.html has checked the browser, and keeps its notice up for one that will not do.
const notice = document.getElementById('cannot-start');
if (notice && !notice.hasAttribute('data-unsupported')) void start(notice);
