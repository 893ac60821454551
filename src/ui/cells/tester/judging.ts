/** The two things that take the judge's worker: making a round of scenes, and judging its outputs. */
import { proxy, wrap } from 'comlink';
import { message } from '#messages/message.ts';
import {
  OUTPUT_ENDING,
  TESTS_FOLDER,
  type JudgeCalls,
  type Outputs,
  type TestReport,
} from '#shared/cells/test-report.ts';
import { InputError } from '#shared/input-error.ts';
import { valueOf } from '#shared/result.ts';
import { download } from '#ui/kit/dom.ts';
import type { JobContext } from '#ui/kit/job.ts';
import JudgeWorker from '#worker/cells/judge/rounds/main.ts?worker&inline';
import { findOutputs, pauseAmong, withOutputs } from './take-outputs.ts';
import { changeRun, currentRun, missingOutputs, type TestRun } from './test-run.ts';

/** Which round the scenes that the report waits for belong to. */
export function nextRoundNumber(run: TestRun): number {
  const isNew = run.report?.nextRound !== undefined && missingOutputs(run).length === 0;
  return run.handedOut.round + Number(isNew);
}

/** The scenes that the report waits for, or else those of the first round. */
export async function downloadScenes(context: JobContext): Promise<void> {
  const run = currentRun();
  const scenes = run.report?.nextRound ?? (await judge(new Map(), context)).nextRound;
  if (!scenes) return;
  const round = nextRoundNumber(run);
  download(
    round > 1 ? `${TESTS_FOLDER}-${round}.zip` : `${TESTS_FOLDER}.zip`,
    new Blob([scenes.zip]),
  );
  await changeRun({ handedOut: { names: scenes.names, round } });
}

/** If the files are refused, the last report stays. */
export async function judgeFiles(files: readonly File[], context: JobContext): Promise<void> {
  const found = await findOutputs(files);
  const run = currentRun();
  const { outputs, warnings } = withOutputs(run.outputs, missingOutputs(run), found);
  const report = await judge(outputs, context);
  const used = found.filter(({ name }) => report.used.includes(name));
  if (used.length === 0)
    throw new InputError(message('tester.otherScenes', found[0].name + OUTPUT_ENDING));

  const pause = pauseAmong(used);
  if (pause) warnings.push(pause);
  const handedOut = report.nextRound ? run.handedOut : { ...run.handedOut, round: 1 };
  const isStored = await changeRun({ outputs, warnings, report, handedOut });
  if (!isStored) void changeRun({ warnings: [...warnings, message('tester.notStored')] });
}

/** A worker of its own, so that the world goes on meanwhile, and ending it cancels the work. */
async function judge(outputs: Outputs, { signal, onProgress }: JobContext): Promise<TestReport> {
  signal.throwIfAborted();
  const worker = new JudgeWorker({ name: 'judge' });
  const stopped = new Promise<never>((_, reject) => {
    const stop = (event: Event): void => {
      event.preventDefault();
      reject(new InputError(message('tester.stopped')));
    };
    worker.addEventListener('error', stop);
    signal.addEventListener('abort', stop);
  });
  const judged = wrap<JudgeCalls>(worker).report(currentRun().rule, outputs, proxy(onProgress));
  return valueOf(await Promise.race([judged, stopped]).finally(() => worker.terminate()));
}
