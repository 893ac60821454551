/** Every screen takes all its words from a catalogue, and has room for them in Chinese. */
import { chinese } from '#messages/zh/catalogue.ts';
import { PHONE, SLOW, expect, test } from './testing/page.ts';
import { findChineseFaults, findScreenFaults } from './testing/screen-faults.ts';
import { walkScreens } from './testing/screens.ts';
import { madeUpFrom, watchTexts } from './testing/stray-text.ts';

/** What is the same in every language. */
const NOT_WORDS = {
  names: /\b(RGBY|rgby-tests|GIF|MP4|WebM)\b/g,
  keys: /（[A-Z]）/g,
  axes: /^[xy]$/g,
  dates: /\d+年\d+月\d+日/g,
  fileNames: /[\w-]+\.(txt|pdf|png|json|rgby\.out)\b/g,
  fromFiles: /field\.width|\d [rgby]\b/g,
  idsToTypeInLinks: /[a-z]+(、[a-z]+){2,}/g,
};

function isStray(text) {
  const rest = Object.values(NOT_WORDS).reduce((left, pattern) => left.replace(pattern, ''), text);
  return /\p{L}(?!\u0330)/u.test(rest);
}

const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

// The route below would not see what a service worker fetches.
test.use({ serviceWorkers: 'block' });

/**
 * The language is made from the Chinese, in a browser that is set to English. English would not do:
 * its entries may use an id, such as `up`, as a word.
 */
test('in a made-up language, no screen shows text from outside the catalogue', async ({ page }) => {
  await page.route(/\/catalogue-[\w-]+\.js$/, (route) =>
    route.fulfill({
      contentType: 'text/javascript',
      body: `import { chinese as real } from '${route.request().url()}?real';
        export const chinese = (${madeUpFrom})(real);`,
    }),
  );
  await page.addInitScript(watchTexts);
  const firstSeenOn = {};
  await walkScreens(page, 'zh-CN', madeUpFrom(chinese), async (screen) => {
    await page.evaluate(nextFrame);
    const texts = await page.evaluate(() => window.takeTexts());
    for (const text of texts.filter(isStray)) firstSeenOn[text.replaceAll('\u0330', '')] ??= screen;
  });
  expect(firstSeenOn).toEqual({});
});

test.describe('on the smallest phone', () => {
  test.use({ ...PHONE, viewport: { width: 320, height: 568 } });

  test('no Chinese is clipped, broken up or too small to read', SLOW, async ({ page }) => {
    await walkScreens(page, 'zh-CN', chinese, async (screen) => {
      await page.evaluate(nextFrame);
      const faults = [
        await page.evaluate(findScreenFaults, 0),
        await page.evaluate(findChineseFaults),
      ];
      expect.soft(faults.flat(), screen).toEqual([]);
    });
  });
});
