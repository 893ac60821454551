import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Rig } from '#worker/runtime/testing/rig.ts';
import { WORLDS } from '#worker/worlds.ts';
import { serveScript } from '../../scripts/serve-script.js';
import { BROWSERS } from './browsers.ts';
import * as scenario from './scenario.ts';

/** By host, a function that runs one of the scenario's functions there. */
const hosts = { Node: startNode() };
const played = {};
const tabs = [];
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

async function startBrowser(browser) {
  const tab = await browser.launch();
  tabs.push(tab);
  await tab.goto(server.url);
  const sharesMemory = await tab.evaluate(async () => {
    globalThis.script = await globalThis.loadScript();
    globalThis.host = await globalThis.script.startHost();
    return globalThis.host.sharesMemory;
  });
  expect(sharesMemory).toBe(browser.sharesMemory);
  const run = (name, input) => globalThis.script[name](globalThis.host, input);
  return (name, input) => tab.evaluate(run, name, input);
}

function outcomesOf(games) {
  return Object.fromEntries(Object.entries(games).map(([name, game]) => [name, game.outcome]));
}

beforeAll(async () => {
  server = await serveScript('e2e/cross-browser/in-browser.ts');
  for (const [name, browser] of Object.entries(BROWSERS)) hosts[name] = await startBrowser(browser);
  for (const [name, run] of Object.entries(hosts)) played[name] = await run('playGames');
});

afterAll(async () => {
  await Promise.all(tabs.map((tab) => tab.close()));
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
