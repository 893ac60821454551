import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Rig } from '#worker/runtime/testing/rig.ts';
import { WORLDS } from '#worker/worlds.ts';
import { findChromium } from '../../scripts/find-chromium.js';
import { findOnPath } from '../../scripts/find-on-path.js';
import { serveScript } from '../../scripts/serve-script.js';
import * as scenario from './scenario.ts';

const BROWSERS = {
  Chromium: { browser: 'chrome', executablePath: findChromium(), args: ['--no-sandbox'] },
  Firefox: {
    browser: 'firefox',
    executablePath: process.env.RGBY_FIREFOX ?? findOnPath(['firefox-esr', 'firefox']),
  },
};

/** By host, a function that runs one of the scenario's functions there. */
const hosts = { Node: startNode() };
const played = {};
const browsers = [];
let server;

function startNode() {
  const rig = new Rig(WORLDS);
  const caller =
    (_, method) =>
    (...input) =>
      rig.call(method, ...input);
  const host = { simulation: new Proxy({}, { get: caller }), frame: () => rig.frame };
  return (name, input) => scenario[name](host, input);
}

async function startBrowser(name, options) {
  if (!options.executablePath) {
    throw new Error(`Install ${name}, or set RGBY_${name.toUpperCase()} to its path.`);
  }
  const browser = await puppeteer.launch(options);
  browsers.push(browser);
  const page = await browser.newPage();
  await page.goto(server.url);
  const sharesMemory = await page.evaluate(async () => {
    globalThis.script = await globalThis.loadScript();
    globalThis.host = await globalThis.script.startHost();
    return globalThis.host.sharesMemory;
  });
  expect(sharesMemory).toBe(true);
  const run = (name, input) => globalThis.script[name](globalThis.host, input);
  return (name, input) => page.evaluate(run, name, input);
}

function outcomesOf(games) {
  return Object.fromEntries(Object.entries(games).map(([name, game]) => [name, game.outcome]));
}

beforeAll(async () => {
  server = await serveScript('e2e/cross-browser/in-browser.ts');
  for (const [name, options] of Object.entries(BROWSERS)) {
    hosts[name] = await startBrowser(name, options);
  }
  for (const [name, run] of Object.entries(hosts)) played[name] = await run('playGames');
});

afterAll(async () => {
  await Promise.all(browsers.map((browser) => browser.close()));
  await server?.close();
});

test('every world is played, with edits, for many ticks', () => {
  const outcomes = Object.values(outcomesOf(played.Node));
  expect(new Set(outcomes.map(({ world }) => world))).toEqual(
    new Set(WORLDS.map(({ name }) => name)),
  );
  for (const { tick, edits } of outcomes) expect(Math.min(tick, edits)).toBeGreaterThan(10);
});

describe.each(Object.keys(BROWSERS))('%s', (name) => {
  test('generates the same scenes as Node', async () => {
    expect(await hosts[name]('hashPatterns')).toEqual(await hosts.Node('hashPatterns'));
  });

  test('reaches the same states as Node', () => {
    expect(outcomesOf(played[name])).toEqual(outcomesOf(played.Node));
  });
});

const NAMES = ['Node', ...Object.keys(BROWSERS)];
const PAIRS = NAMES.flatMap((from) => NAMES.filter((to) => to !== from).map((to) => [from, to]));

test.each(PAIRS)('sessions saved in %s replay in %s', async (from, to) => {
  expect(await hosts[to]('replayGames', played[from])).toEqual(outcomesOf(played[from]));
});
