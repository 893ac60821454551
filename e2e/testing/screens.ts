/** A walk through every screen of the page, in any language. A new screen gets a step here. */
import { downloaded, dropFile, expect, field, paste, readout } from './page.ts';
import { outputsFor } from './outputs.ts';

/** Two blind cells and two queries, and the answers of a program that is one tick early. */
const SCENE = '60 40\n2\n10 10 2 0 r\n40 30 2 0 g\n2\n2 0\n3 1\n';
const ANSWERS = `10 ${12 - 1 / 15} r\n40 ${27 + 1 / 15} g\n`;

const BAD_FILES = {
  'empty.txt': '',
  'notes.pdf': '%PDF-1.7\n1 0 obj\n<< >>\n',
  'scene.txt': '10 10\n1\n5 5 -1 2 r\n',
  'roster.json': '{ "version": 1, "field": [], "brothers": {}, "demons": {} }',
  'picture.png': Buffer.from('89504e470d0a1a0a0000', 'hex'),
};
const BAD_LINKS = ['?world=1', '?sample=1', '?world=snake&size=1'];
const TOOLS = ['recolour', 'delete', 'add', 'brush', 'erase', 'move', 'select', 'inspect'];

/** Drives the page by the codes of its messages, and calls `look` with the name of each screen. */
class Walk {
  constructor(page, language, catalogue, look) {
    Object.assign(this, { page, language, catalogue, look });
  }

  say(code, ...values) {
    const entry = this.catalogue[code];
    return typeof entry === 'string' ? entry : entry(...values);
  }

  async visit(query) {
    await this.page.goto(`?${query}&lang=${this.language}`);
    await expect(this.tick).toHaveText(/^\d+$/);
  }

  /** Spares a page load. */
  async follow(query, title) {
    await paste(this.page, new URL(`?${query}`, this.page.url()).href);
    await expect(this.page.locator('.title')).toHaveText(title);
  }

  /** Of two, the last is the one in the topmost dialog. It may be in a menu that is shut. */
  button(code) {
    const name = this.say(code);
    return this.page.getByRole('button', { name, exact: true, includeHidden: true }).last();
  }

  press(code) {
    return this.button(code).dispatchEvent('click');
  }

  field(code) {
    return field(this.page, this.say(code)).last();
  }

  async enter(code, value) {
    await this.field(code).fill(String(value));
    await this.field(code).press('Enter');
  }

  get tick() {
    return readout(this.page, this.say('time.tick'));
  }

  async goToTick(tick) {
    await this.enter('time.goToTick', tick);
    await expect(this.tick).toHaveText(String(tick));
  }

  until(code, ...values) {
    const text = this.page.getByText(this.say(code, ...values));
    return text.first().waitFor({ state: 'attached' });
  }

  async setPanelOpen(isOpen) {
    const state = await this.button('page.sidePanel').getAttribute('aria-expanded');
    if (state !== String(isOpen)) await this.press('page.sidePanel');
  }

  /** Looks at a part of the side panel, which is unfolded if need be. */
  async lookAtSection(name, code) {
    await this.setPanelOpen(true);
    await this.page.getByRole('heading', { name: this.say(code), exact: true }).evaluate((head) => {
      head.closest('details')?.toggleAttribute('open', true);
      head.scrollIntoView();
    });
    await this.look(name);
  }

  async lookAtMenu(name, code) {
    if (!(await this.button(code).isVisible())) return;
    await this.press(code);
    await this.look(name);
    await this.page.keyboard.press('Escape');
  }

  async lookAtDialog(name, code, prepare) {
    await this.press(code);
    await this.page.getByRole('dialog').waitFor();
    await prepare?.();
    await this.look(name);
    await this.press('common.close');
    await this.page.getByRole('dialog').waitFor({ state: 'detached' });
  }

  async lookAtAlert(name, raise) {
    await raise();
    await this.page.getByRole('alert').waitFor();
    await this.look(name);
    await this.press('tray.dismiss');
  }

  async lookAtFullScreen(name) {
    await this.press('fullScreen.enter');
    await this.page.getByRole('banner').waitFor({ state: 'hidden' });
    await this.look(name);
    await this.press('fullScreen.exit');
    await this.page.getByRole('banner').waitFor();
  }

  /** A video's caption is drawn only as it is recorded. */
  async recordLastTick(name) {
    const tick = Number(await this.tick.textContent());
    await this.lookAtDialog(name, 'video.title', async () => {
      await this.field('video.format').selectOption('GIF');
      await this.field('video.from').fill(String(tick - 1));
      await this.field('video.to').fill(String(tick));
      await downloaded(this.page, () => this.press('video.record'));
    });
  }
}

export async function walkScreens(page, language, catalogue, look) {
  const walk = new Walk(page, language, catalogue, look);
  const parts = [bars, dialogs, inspector, settings, answers, tester, refusals];
  for (const part of [...parts, battle, laboratory, snake, embeds]) await part(walk);
}

async function bars(walk) {
  await walk.visit('sample=four&play=0');
  await walk.look('cells');
  for (const tool of TOOLS) {
    await walk.press(`tool.${tool}`);
    await walk.look(`tool-${tool}`);
  }
  await walk.lookAtMenu('menu-export', 'export.menu');
  await walk.lookAtMenu('menu-more', 'page.more');
  await walk.lookAtMenu('menu-worlds', 'world.cells');
  await walk.lookAtFullScreen('full-screen');
}

async function dialogs(walk) {
  await walk.lookAtDialog('guide', 'guide.open');
  await walk.lookAtDialog('keys', 'keys.title');
  await downloaded(walk.page, () => walk.press('oneFile.menuItem'));
  await Promise.all([walk.page.waitForEvent('download'), walk.press('oneFile.menuItem')]);
  await walk.lookAtDialog('share', 'export.link');
  await walk.lookAtDialog('recent-empty', 'recent.title');
  await walk.lookAtDialog('video', 'video.title');
  await walk.lookAtDialog('own-picture', 'gallery.open', async () => {
    await walk.look('gallery');
    await walk.enter('gallery.howMany', 0);
    await walk.look('gallery-new');
    await walk.press('ownPicture.title');
    await walk.field('ownPicture.words').fill('1');
    await walk.page.locator('.own-picture-summary', { hasText: /\d/ }).waitFor();
  });
}

async function inspector(walk) {
  const { page } = walk;
  await walk.follow('sample=crowd&play=0', walk.say('sample.crowd'));
  await walk.setPanelOpen(true);
  await walk.enter('inspector.find', 1);
  await walk.until('story.stepOnce');
  await walk.press('time.step');
  await expect(page.locator('.cells-story p').nth(2)).not.toBeEmpty();
  await walk.look('inspector');
  await walk.field('search.show').check();
  await walk.until('counts.current', 1);
  await walk.look('search');
  const steps = Number(await walk.field('walk.slider').getAttribute('max'));
  for (const [name, step] of Object.entries({ first: 0, late: steps - 2, last: steps - 1 })) {
    await walk.field('walk.slider').fill(String(step));
    await walk.look(`search-${name}-step`);
  }
  await walk.field('search.show').uncheck();
  await walk.press('inspector.close');
}

async function settings(walk) {
  await walk.follow('pattern=random&cells=2&play=0', walk.say('gallery.randomTitle', 1));
  await walk.lookAtSection('population', 'population.title');
  await walk.lookAtSection('rule', 'rulePanel.title');
  await walk.field('rulePanel.knownAs').selectOption({ index: 1 });
  await walk.until('sight.offer');
  await walk.lookAtSection('rule-named', 'rulePanel.title');
  await walk.lookAtSection('engine', 'enginePanel.title');
  await walk.press('meter.measure');
  await walk.until('meter.copy');
  await walk.page.locator('.cells-rates').scrollIntoViewIfNeeded();
  await walk.look('rates');
  await walk.page.emulateMedia({ reducedMotion: 'reduce' });
  await walk.lookAtSection('motion', 'motion.title');
  await walk.page.emulateMedia({ reducedMotion: null });
}

async function answers(walk) {
  const { page } = walk;
  await dropFile(page, 'scene.txt', SCENE);
  await walk.until('answers.invitation', 2);
  // A notice with a button lies over the timeline of a phone, by design.
  await page.getByText(walk.say('recent.editsKept', walk.say('gallery.randomTitle', 1))).click();
  await walk.lookAtSection('answers-invitation', 'answers.title');
  await dropFile(page, 'mine.txt', ANSWERS);
  await walk.enter('answers.tolerance', '0.001');
  await page.getByText(walk.say('answers.line', 1, 0, 30)).click();
  await page.locator('.cells-mistake').waitFor();
  await expect(walk.tick).toHaveText('30');
  await walk.look('wrong-answer');
  await walk.lookAtSection('answers', 'answers.title');
  await walk.setPanelOpen(false);
  await walk.goToTick(10_000);
  await walk.until('activity.frozen');
  await walk.look('frozen');
}

async function tester(walk) {
  const { page } = walk;
  await walk.press('tester.title');
  const scenes = await downloaded(page, () => walk.press('tester.download'));
  await walk.look('tester');
  await walk.press('exact.open');
  await walk.look('exact-rules');
  await walk.press('common.close');
  const outputs = outputsFor(scenes.bytes, ['stops-short', 'counts-itself']);
  await walk.field('tester.chooseFiles').setInputFiles(outputs);
  await walk.until('tester.nextRound', 2);
  await walk.look('tester-report');
  await page.getByText(walk.say('tester.show')).first().click();
  await walk.until('tester.mistakeOf', 1, 2);
  await expect(walk.tick).toHaveText('12');
  await walk.look('tester-mistake');
  await walk.setPanelOpen(false);
}

async function refusals(walk) {
  const { page } = walk;
  await walk.lookAtAlert('bad-number', () => walk.enter('time.goToTick', -1));
  for (const [name, content] of Object.entries(BAD_FILES)) {
    await walk.lookAtAlert(`bad-${name}`, () => dropFile(page, name, content));
  }
  for (const [at, link] of BAD_LINKS.entries()) {
    await walk.lookAtAlert(`bad-link-${at}`, () => paste(page, new URL(link, page.url()).href));
  }
}

async function battle(walk) {
  await walk.follow('world=battle&seed=1', walk.say('battle.title', 1));
  await walk.look('battle');
  await walk.lookAtDialog('recent', 'recent.title');
  await walk.lookAtDialog('battle-keys', 'keys.title');
  await walk.lookAtSection('battle-match', 'battle.match');
  await walk.lookAtSection('battle-unit', 'battle.unit');
  await walk.setPanelOpen(false);
  await walk.goToTick(150);
  await walk.look('battle-fighting');
  await walk.lookAtFullScreen('battle-full-screen');
  await walk.press('time.stepBack');
  await walk.button('game.takeOver').waitFor();
  await walk.look('battle-replay');
  await walk.enter('time.goToTick', 100_000);
  await walk.until('battle.outcome.brothers');
  await walk.recordLastTick('battle-video');
  await walk.until('battle.surprise.brothers');
  await walk.look('battle-over');
}

function laboratory(walk) {
  return walk.lookAtDialog('laboratory-formations', 'battle.balance', async () => {
    await walk.look('laboratory');
    await walk.enter('lab.runs', 5);
    await walk.press('lab.runMatches');
    await walk.page.locator('.battle-result:not(:empty)').first().waitFor();
    await walk.look('laboratory-results');
    await walk.press('lab.compareFormations');
    await walk.until('lab.compared');
  });
}

async function snake(walk) {
  await walk.follow('world=snake&seed=1&size=20x12', walk.say('snake.title', 20, 12));
  await walk.look('snake');
  await walk.lookAtDialog('snake-keys', 'keys.title');
  await walk.lookAtSection('snake-game', 'snake.thisGame');
  await walk.lookAtSection('snake-board', 'snake.board');
  await walk.setPanelOpen(false);
  await walk.enter('time.goToTick', 100);
  await walk.until('snake.outcome.hit-wall');
  await walk.press('snake.save');
  await walk.until('snake.saved');
  await walk.look('snake-over');
  await walk.recordLastTick('snake-video');
  await walk.goToTick(5);
  await walk.look('snake-replay');
  await walk.lookAtFullScreen('snake-full-screen');
  await walk.follow('world=snake&seed=2&size=10x10', walk.say('snake.title', 10, 10));
  await walk.lookAtDialog('snake-replace', 'snake.save');
}

async function embeds(walk) {
  for (const world of ['cells', 'battle', 'snake']) {
    await walk.visit(`world=${world}&play=0&embed`);
    await walk.page.getByRole('main').click({ position: { x: 5, y: 100 } });
    await walk.page.locator('.engaged').waitFor();
    await walk.look(`embed-${world}`);
  }
}
