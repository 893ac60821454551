/** What every host does, through the protocol alone. A host is `{ simulation, frame() }`. */
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { generateScene } from '#shared/cells/patterns/generate.ts';
import { PATTERN_NAMES } from '#shared/cells/patterns/recipe.ts';
import { hashBytes } from '#shared/hash.ts';
import { Random } from '#shared/random.ts';
import { valueOf } from '#shared/result.ts';
import { readSession } from '#shared/session/format.ts';
import { player as battle } from '#worker/battle/testing/player.ts';
import { player as cells } from '#worker/cells/testing/player.ts';
import { player as snake } from '#worker/snake/testing/player.ts';

/** Large enough that a browser shares its ticks among threads. */
const LARGE_RECIPE = { pattern: 'random', seed: 5, cells: 40_000 };

const GAMES = {
  cells: { player: cells, ticksPerRound: 20 },
  largeCells: {
    player: { ...cells, setup: () => ({ from: 'recipe', recipe: LARGE_RECIPE }) },
    ticksPerRound: 1,
  },
  battle: { player: battle, ticksPerRound: 40 },
  snake: { player: snake, ticksPerRound: 3 },
};

const ROUNDS = 30;

export function hashPatterns() {
  const hashes = PATTERN_NAMES.map((pattern) => {
    const text = writeScene(generateScene({ pattern, seed: 11, cells: 5000 }, 20));
    return [pattern, hashBytes(new TextEncoder().encode(text))];
  });
  return Object.fromEntries(hashes);
}

/** Plays each game with seeded edits. Files are in base64, which passes in and out of a browser. */
export async function playGames({ simulation, frame }) {
  const played = {};
  for (const [name, { player, ticksPerRound }] of Object.entries(GAMES)) {
    const random = Random.fromSeed(2);
    valueOf(await simulation.create(player.kind.name, player.setup(random)));
    for (let round = 1; round <= ROUNDS; round++) {
      await simulation.send(player.command(random, frame()));
      await simulation.seek(frame().status.tick + ticksPerRound);
      if (frame().status.activity === 'over') await simulation.undo();
    }
    const file = await simulation.save();
    played[name] = { file: toBase64(file), outcome: outcomeOf(file) };
  }
  return played;
}

/** Opens each session, and runs it from its start to its saved tick. */
export async function replayGames({ simulation }, played) {
  const outcomes = {};
  for (const [name, { file }] of Object.entries(played)) {
    const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
    valueOf(await simulation.load(name, bytes));
    // A seek to the saved tick itself could simply restore the saved state.
    await simulation.seek(readSession(name, bytes).tick - 1);
    await simulation.step();
    outcomes[name] = outcomeOf(await simulation.save());
  }
  return outcomes;
}

function outcomeOf(file) {
  const { world, tick, log, start, current } = readSession('played.rgby', file);
  return { world, tick, edits: log.length, start: hashBytes(start), end: hashBytes(current) };
}

function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
