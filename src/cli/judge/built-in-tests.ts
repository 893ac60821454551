import { BLUE, GREEN, RED, YELLOW } from '#shared/cells/patterns/layout.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { complete } from '#shared/steps.ts';
import { MISTAKES } from '#worker/cells/mistakes/catalogue.ts';
import { quirksOf } from '#worker/cells/mistakes/quirks.ts';
import { AnsweredScene, nearness } from '#worker/cells/mistakes/reproduce.ts';
import { crowd, type CrowdPlan } from './scenes/crowds.ts';
import { toScene, type Draft } from './scenes/draft.ts';
import { isolatingScene, slidSideways } from './scenes/isolating.ts';
import {
  contacts,
  jam,
  loneCell,
  longRun,
  tangledQueries,
  twoObstacles,
  walls,
} from './scenes/moves.ts';
import { ruleCounts, viewEdges } from './scenes/sights.ts';
import { createTest, type Test } from './test-case.ts';

/** With this seed, the catalogue's scenes are used as they are written. */
export const DEFAULT_SEED = 0;

const DESIGNED: Record<string, (random: Random) => Draft> = {
  'lone-cell': loneCell,
  walls,
  'long-run': longRun,
  'tangled-queries': tangledQueries,
  jam,
  contacts,
  'two-obstacles': twoObstacles,
  'view-red-green': (random) => viewEdges([RED, GREEN], random),
  'view-blue-yellow': (random) => viewEdges([BLUE, YELLOW], random),
  ...Object.fromEntries(
    COLOUR_NAMES.map((name, colour) => [
      `rule-${name}`,
      (random: Random) => ruleCounts(colour, random),
    ]),
  ),
};

/** Small enough for a program that tests every pair, in a slow language, to take about a second. */
const CROWDS: Record<string, CrowdPlan> = {
  'crowd-small': { cellCount: 14, width: 6, height: 4, largest: 0.6, ticks: [1, 5, 15, 45, 90] },
  'crowd-mixed': { cellCount: 60, width: 9, height: 13, largest: 1.8, ticks: [1, 3, 10, 20, 40] },
  'crowd-large': { cellCount: 200, width: 22, height: 14, largest: 1, ticks: [1, 4, 12] },
};

/** The mistakes that turn on the last digits, or on a contact that lasts less than a step. */
const FINE_MISTAKES = ['float32', 'graze-blocks', 'touch-not-seen', 'end-of-step-only'];
const WIDE_EPSILON = 1e-5;
const STEADY_WITHIN = { absolute: 1e-4 };

/** Every seed gives tests of the same names, which catch the same mistakes. */
export function builtInTests(seed: number): Test[] {
  const random = Random.fromSeed(seed);
  const isolating = MISTAKES.map((mistake) => {
    const draft = isolatingScene(mistake);
    const scene = toScene(seed === DEFAULT_SEED ? draft : slidSideways(draft, random));
    return createTest(mistake.sceneName, scene);
  });
  const designed = Object.entries(DESIGNED).map(([name, draw]) =>
    createTest(name, toScene(draw(random))),
  );
  const crowds = Object.entries(CROWDS).map(([name, plan]) => steadyCrowd(name, plan, random));
  return [...isolating, ...designed, ...crowds];
}

/** A crowd in which nothing is a close call, so that the order of a right program's sums is free. */
function steadyCrowd(name: string, plan: CrowdPlan, random: Random): Test {
  const fine = MISTAKES.filter(({ id }) => FINE_MISTAKES.includes(id));
  const variants = [{ epsilon: WIDE_EPSILON }, ...fine.flatMap((mistake) => mistake.variants)];
  for (;;) {
    const test = createTest(name, toScene(crowd(plan, random)));
    const answered = new AnsweredScene(test.scene, test.expected, nearness(STEADY_WITHIN));
    if (variants.every((each) => complete(answered.match(quirksOf([each]))).isWhole)) return test;
  }
}
