/** The two things that take the judge's worker: making a round of scenes, and judging its outputs. */
import { proxy, wrap } from 'comlink';
import { message } from '#messages/message.ts';
import type { JudgeCalls, Outputs, Round, TestReport } from '#shared/cells/test-report.ts';
import { InputError } from '#shared/input-error.ts';
import { valueOf } from '#shared/result.ts';
import { OUTPUT_ENDING, TESTS_FOLDER } from '#shared/test-files.ts';
import { download } from '#ui/kit/dom.ts';
import type { JobContext } from '#ui/kit/job.ts';
import JudgeWorker from '#worker/judge-main.ts?worker&inline';
import { findOutputs, pauseAmong, withOutputs } from './take-outputs.ts';
import { changeRun, currentRun } from './test-run.ts';

/** The scenes that the report waits for, or else those of the first round. */
export async function downloadScenes(context: JobContext): Promise<void> {
  const { result } = currentRun();
  const { zip, names } = result?.nextRound ?? (await firstRound(context));
  const round = result?.round ?? 1;
  download(`${TESTS_FOLDER}${round > 1 ? `-${round}` : ''}.zip`, new Blob([zip]));
  await changeRun({ handedOut: { names, round } });
}

/** If the files are refused, the last report stays. */
export async function judgeFiles(files: readonly File[], context: JobContext): Promise<void> {
  const found = await findOutputs(files);
  const last = currentRun().result;
  const { outputs, warnings } = withOutputs(
    last?.outputs ?? new Map(),
    last?.nextRound?.awaited ?? [],
    found,
  );
  const report = await judge(outputs, context);
  const used = found.filter(({ name }) => report.used.includes(name));
  if (used.length === 0)
    throw new InputError(message('tester.otherScenes', found[0].name + OUTPUT_ENDING));
  const earlier = report.used.filter((name) => !used.some((output) => output.name === name));
  if (earlier.length > 0) warnings.push(message('tester.added', earlier.length));
  const pause = pauseAmong(used);
  if (pause) warnings.push(pause);

  // The scenes may have been downloaded in another browser.
  const handedOut = currentRun().handedOut ?? {
    names: (await firstRound(context)).names,
    round: 1,
  };
  const missing = report.nextRound?.awaited.filter((name) => handedOut.names.includes(name)) ?? [];
  const round = report.nextRound ? handedOut.round + Number(missing.length === 0) : 1;
  const result = { ...report, outputs, warnings, missing, round };
  const isStored = await changeRun({
    result,
    handedOut: report.nextRound ? handedOut : { ...handedOut, round },
  });
  if (!isStored)
    void changeRun({ result: { ...result, warnings: [...warnings, message('tester.notStored')] } });
}

async function firstRound(context: JobContext): Promise<Round> {
  const { nextRound } = await judge(new Map(), context);
  if (!nextRound) throw new Error('The judge asks for no scenes.');
  return nextRound;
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
