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
import { replay, sceneFile, type AskedScene, type Assumption, type SceneFile } from './replay.ts';

export interface Standing extends Findings {
  /** The topics that the next round may change. Their verdicts mean nothing yet. */
  unsettled: Findings['topics'][number]['id'][];
  /** Every scene that was asked for, whether or not its output is there. */
  scenes: AskedScene[];
  /** The scenes without whose outputs the findings are not final. */
  awaited: AskedScene[];
}

/** For the progress bar: about how many scenes a replay asks for. */
const USUAL_SCENES = 36;

export async function examineOutputs(
  terms: Terms,
  outputs: Outputs,
  onProgress?: (fraction: number) => void,
): Promise<Standing> {
  const scenes: AskedScene[] = [];
  let asks = 0;
  async function findingsIf(assumption: Assumption): Promise<Findings> {
    const onAsk = (): void => onProgress?.(1 - 0.4 ** (++asks / USUAL_SCENES));
    const { findings, asked } = await replay(terms, outputs, assumption, onAsk);
    scenes.push(...asked);
    return findings;
  }

  const hopeful = await findingsIf('hopeful');
  const awaited = awaitedAmong(scenes, hopeful);
  if (awaited.length === 0) return { ...hopeful, unsettled: [], scenes: distinct(scenes), awaited };

  const awaitsControls = awaited.some(({ purpose }) => purpose === 'control');
  const doubtful = await findingsIf('doubtful');
  if (awaitsControls) await findingsIf('cured');

  const awaitedNames = new Set(awaited.map(({ name }) => name));
  const isSure = (failure: Failure): boolean =>
    doubtful.failures.some((other) => isAlike(failure, other)) &&
    !(failure.topic === 'index' && causeOf(failure) === 'unexplained') &&
    !awaitedNames.has(sceneOf(failure).name);
  const open = [...hopeful.failures, ...doubtful.failures].filter(
    (failure) => !hopeful.failures.some((sure) => isAlike(failure, sure) && isSure(sure)),
  );
  const unsettled = hopeful.topics.filter(
    ({ id, tests }, at) =>
      open.some(({ topic }) => topic === id) ||
      (id === 'index' && awaitsControls) ||
      tests.some(({ verdict }, test) => verdict !== doubtful.topics[at].tests[test].verdict),
  );
  return {
    ...hopeful,
    failures: hopeful.failures.filter(isSure),
    unsettled: unsettled.map(({ id }) => id),
    scenes: distinct(scenes),
    awaited: distinct(awaited),
  };
}

/** The missing outputs that a guess must not stand in for. */
function awaitedAmong(scenes: AskedScene[], { failures }: Findings): AskedScene[] {
  const inIndex = failures.filter(({ topic }) => topic === 'index');
  const isIndexConvicted = inIndex.some(({ mistake }) => mistake && needsExamination(mistake));
  const isIndexSuspect =
    scenes.some(({ purpose }) => purpose === 'doubt' || purpose === 'control') ||
    inIndex.some(({ mistake }) => !mistake);
  const matters = {
    question: true,
    split: true,
    // Only an index could make a room do otherwise alone than on its sheet.
    confirm: isIndexSuspect,
    doubt: !isIndexConvicted,
    control: !isIndexConvicted,
    crop: false,
    shrink: false,
  };
  return scenes.filter(({ purpose, reading }) => !reading && matters[purpose]);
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
