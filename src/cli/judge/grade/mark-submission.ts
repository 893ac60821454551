/** One submission: from its files to its mark and its page of feedback. */
import { InputError } from '#shared/input-error.ts';
import { printable, quote } from '#shared/quote.ts';
import { rounded } from '#worker/cells/judge/layout.ts';
import { systemCode } from '../../conventions/system-error.ts';
import { startSubmission, type Instructions, type Started } from '../build/start-submission.ts';
import type { Person } from '../download/layouts.ts';
import { reasonFor, type Work } from '../download/unpack.ts';
import { judgeProgram, type Examination, type Judgement } from '../judge-program.ts';
import { LARGE_PLANS } from '../large-scenes.ts';
import { failureScenes, type SceneFile } from '../report/failure-scenes.ts';
import { indented, linesOf } from '../report/lines.ts';
import { reportJson, reportText } from '../report/report.ts';
import { withTemporaryFolder } from '../run/temporary-folder.ts';
import type { Host } from '../run/workspace.ts';
import { speedSummary } from '../speed.ts';
import { Unmarkable } from '../unmarkable.ts';
import type { Mark } from './mark.ts';

export interface Marking {
  examination: Examination;
  instructions: Instructions;
  host: Host;
}

export interface Result {
  mark: Mark;
  feedback: string;
  scenes: SceneFile[];
  hasAnswered: boolean;
}

/** How an interpreter or a shell says that it could not get a program started. */
const NOT_LOADED =
  /^(?:Syntax|Indentation|Tab|Import|ModuleNotFound)Error|NoClassDefFoundError|UnsupportedClassVersionError|Could not find or load main class|Cannot find module|can't open file|: (?:command )?not found$|sh: .{0,300}No such file/m;
const COMPILER_LINES_SHOWN = 60;

export async function markSubmission(
  student: Person,
  work: Work,
  marking: Marking,
): Promise<Result> {
  const { examination, instructions, host } = marking;
  try {
    return await withTemporaryFolder(async (scratch) => {
      const started = await startSubmission(work.files, instructions, host, scratch);
      const judgement = await judgeProgram(started.run, examination);
      const errorText = judgement.failures
        .map(({ exhibit }) => exhibit.trial.reply.errorText)
        .join('\n');
      if (judgement.hasAnswered || !NOT_LOADED.test(errorText)) {
        return marked(student, work, started, judgement, examination);
      }
      throw started.path === undefined
        ? new Unmarkable('no-program', 'The command finds no program to start.', errorText)
        : new Unmarkable('build-failed', `${quote(started.path)} cannot be loaded.`, errorText);
    });
  } catch (error) {
    const cause = causeOfNoMark(error);
    const isInArchive = cause.status === 'no-program' && work.unopened.length > 0;
    const [first, ...others] = work.unopened;
    if (!isInArchive)
      return unmarked(student, cause, examination, [...work.unopened, ...work.remarks]);
    return unmarked(student, new Unmarkable('bad-archive', first), examination, others);
  }
}

export function unmarked(
  { id, name }: Person,
  { status, message, words }: Unmarkable,
  { exam, tests, measuresSpeed }: Examination,
  remarks: string[] = [],
): Result {
  const total = (tests ?? exam.tests).length + (measuresSpeed ? LARGE_PLANS.length : 0);
  const nothing = { score: null, passed: null, total, topics: [], mistakes: [], time: null };
  const speed = measuresSpeed ? speedSummary([]) : {};
  const lines = indented(linesOf(words).slice(0, COMPILER_LINES_SHOWN));
  return {
    mark: { id, name, status, ...nothing, ...speed, remarks: [message, ...remarks] },
    feedback: page({ id, name }, [`It has no score. ${message}`, ...lines, ...remarks]),
    scenes: [],
    hasAnswered: false,
  };
}

function marked(
  { id, name }: Person,
  work: Work,
  { path, doubts = [] }: Started,
  judgement: Judgement,
  examination: Examination,
): Result {
  const { failures, hasAnswered, speeds, lingering } = judgement;
  const { passed, total, mistakes, score, topics } = reportJson(judgement);
  const remarks = [...work.unopened, ...work.remarks, ...doubts];
  const trouble = failures.map(({ exhibit }) => exhibit.trial.reply.trouble).find(Boolean);
  const forTeacher = [
    trouble && `${hasAnswered ? '' : 'None of its runs counts. '}${trouble.fault}`,
    lingering,
  ];
  const mark: Mark = {
    id,
    name,
    status: 'marked',
    score,
    passed,
    total,
    topics,
    mistakes,
    time: rounded(judgement.seconds, 2),
    ...(examination.measuresSpeed && speedSummary(speeds)),
    program: path,
    remarks: [...remarks, ...forTeacher.filter((each) => each !== undefined)],
  };
  const start = path === undefined ? [] : [`The program is ${printable(path)}.`];
  const feedback = `${page({ id, name }, [...start, ...remarks])}\n${reportText(judgement, examination)}`;
  return { mark, feedback, scenes: failureScenes(failures), hasAnswered };
}

function page({ id, name }: Person, lines: string[]): string {
  const heading = printable(`Feedback for ${name}${id === name ? '' : ` (${id})`}`);
  return [heading, ...(lines.length > 0 ? ['', ...lines] : []), ''].join('\n');
}

function causeOfNoMark(error: unknown): Unmarkable {
  if (error instanceof Unmarkable) return error;
  if (error instanceof InputError) return new Unmarkable('no-program', `rgby ${error.message}.`);
  if (systemCode(error) === undefined) throw error;
  return new Unmarkable('unreadable', `Its files cannot be copied: ${reasonFor(error)}.`);
}
