/**
 * The exam for a program that cannot be started: its owner runs it on a round of scenes, and hands in
 * the outputs. The exam chooses each scene by the replies so far, so it is replayed under opposite
 * guesses for the missing ones. The next round has what either asks, and only what both find is sure.
 */
import type { Outputs } from '#shared/cells/test-report.ts';
import type { Findings, Terms } from '../examine.ts';
import { toScene } from '../layout.ts';
import { causeOf, type Failure } from '../marks.ts';
import { needsExamination } from '../mistakes.ts';
import { replay, sceneFile, type AskedScene, type Replay, type SceneFile } from './replay.ts';

export interface Standing extends Findings {
  /** The topics that the next round may change. Their verdicts mean nothing yet. */
  unsettled: Findings['topics'][number]['id'][];
  /** Every scene that was asked for, whether or not its output is there. */
  scenes: AskedScene[];
  /** The scenes without whose outputs the findings are not final. */
  awaited: AskedScene[];
}

/** How many scenes the replays will ask for is not known, so the progress bar slows as it goes. */
const ASKS_AT_HALF = 15;

export async function examineOutputs(
  terms: Terms,
  outputs: Outputs,
  onProgress?: (fraction: number) => void,
): Promise<Standing> {
  let asks = 0;
  const onAsk = (): void => onProgress?.(++asks / (asks + ASKS_AT_HALF));
  const hopeful = await replay(terms, outputs, 'hopeful', onAsk);
  const awaited = distinct(awaitedIn(hopeful));
  if (awaited.length === 0)
    return { ...hopeful.findings, unsettled: [], scenes: distinct(hopeful.asked), awaited };

  const doubtful = await replay(terms, outputs, 'doubtful', onAsk);
  const awaitsControls = awaited.some(({ purpose }) => purpose === 'control');
  const cured = awaitsControls ? await replay(terms, outputs, 'cured', onAsk) : undefined;
  const scenes = distinct([...hopeful.asked, ...doubtful.asked, ...(cured?.asked ?? [])]);
  return { ...agreed(hopeful.findings, doubtful.findings, awaited), scenes, awaited };
}

/** The missing outputs that a guess must not stand in for. */
function awaitedIn({ findings: { failures }, asked, dependsOnPlace }: Replay): AskedScene[] {
  const inIndex = failures.filter(({ topic }) => topic === 'index');
  const losesCells = inIndex.some(({ mistake }) => mistake && needsExamination(mistake));
  // Only an index could make a room do otherwise alone than on its sheet, and it would show elsewhere.
  const hasOddRooms = asked.some(({ purpose }) => purpose === 'doubt');
  const isAllExplained = asked.every(({ purpose, reading }) =>
    purpose === 'question' ? reading : purpose === 'illustrate' || purpose === 'confirm',
  );
  const shown = failures.map((failure) => sceneOf(failure).name);
  const matters = ({ name, purpose }: AskedScene): boolean =>
    ({
      question: true,
      split: true,
      illustrate: shown.includes(name) && hasOddRooms,
      confirm: shown.includes(name) && !isAllExplained,
      doubt: !losesCells && !dependsOnPlace,
      control: !losesCells,
      crop: false,
      shrink: false,
    })[purpose];
  return asked.filter((scene) => !scene.reading && matters(scene));
}

/** What holds under either guess. The index is judged last, so it waits for whatever else does. */
function agreed(
  hopeful: Findings,
  doubtful: Findings,
  awaited: AskedScene[],
): Omit<Standing, 'scenes' | 'awaited'> {
  const failures = hopeful.failures.filter((failure) => {
    const { name } = sceneOf(failure);
    const mayGetName = failure.topic === 'index' && causeOf(failure) === 'unexplained';
    const isAwaited = awaited.some((scene) => scene.name === name);
    return !mayGetName && !isAwaited && doubtful.failures.some((other) => isAlike(failure, other));
  });
  const unsure = [...hopeful.failures, ...doubtful.failures].filter(
    (failure) => !failures.some((sure) => isAlike(failure, sure)),
  );
  const unsettled = hopeful.topics.filter(
    ({ id, tests }, at) =>
      id === 'index' ||
      unsure.some(({ topic }) => topic === id) ||
      tests.some(({ verdict }, test) => verdict !== doubtful.topics[at].tests[test].verdict),
  );
  return { ...hopeful, failures, unsettled: unsettled.map(({ id }) => id) };
}

export function sceneOf({ exhibit: { trial } }: Failure): SceneFile {
  return sceneFile(trial.name, toScene(trial.layout, trial.queries));
}

function isAlike(a: Failure, b: Failure): boolean {
  return a.topic === b.topic && causeOf(a) === causeOf(b);
}

function distinct(scenes: AskedScene[]): AskedScene[] {
  return [...new Map(scenes.map((scene) => [scene.name, scene])).values()];
}
