/** One submission: from its files to its mark and its page of feedback. */
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { printable, quote } from '#shared/quote.ts';
import { rounded } from '#worker/cells/judge/layout.ts';
import { sayInEnglish } from '../conventions/language.ts';
import { systemCause } from '../conventions/system.ts';
import type { Person } from '../download/layouts.ts';
import type { Unpacked } from '../download/unpack.ts';
import {
  startSubmission,
  type Instructions,
  type Started,
} from '../judge/build/start-submission.ts';
import { judgeProgram, type Examination, type Judgement } from '../judge/judge-program.ts';
import {
  failureScenes,
  indented,
  linesOf,
  reportJson,
  reportText,
  type SceneFile,
} from '../judge/report.ts';
import { withTemporaryFolder } from '../judge/run/run-program.ts';
import { hasSymptom } from '../judge/run/runtimes.ts';
import type { Host } from '../judge/run/workspace.ts';
import { LARGE_PLANS, speedSummary } from '../judge/speed.ts';
import { Unmarkable } from '../judge/unmarkable.ts';
import type { Mark } from './mark.ts';

/** What is the same for every submission in a class. */
export interface Marking {
  examination: Examination;
  instructions: Instructions;
  host: Host;
}

export interface Job {
  student: Person;
  unpacked: Unpacked;
  /** A hash of all that the mark depends on. */
  stamp: string;
}

export interface Result {
  mark: Mark;
  /** The mark's remarks in the teacher's language, for the report and the spreadsheet. */
  spokenRemarks: string[];
  feedback: string;
  scenes: SceneFile[];
  hasAnswered: boolean;
  /** Only with a score. Any other result may be the machine's fault, so the next run tries again. */
  stamp?: string;
}

const COMPILER_LINES_SHOWN = 60;

export async function markSubmission(job: Job, marking: Marking): Promise<Result> {
  const { examination, instructions, host } = marking;
  const { files, unopened, remarks } = job.unpacked;
  try {
    return await withTemporaryFolder(async (scratch) => {
      const started = await startSubmission(files, instructions, host, scratch);
      const judgement = await judgeProgram(started.run, examination);
      refuseIfNotLoaded(judgement, started);
      return marked(job, started, judgement, examination);
    });
  } catch (error) {
    const cause = asUnmarkable(error);
    if (cause.status !== 'no-program' || unopened.length === 0) {
      return unmarked(job.student, cause, examination, [...unopened, ...remarks]);
    }
    // The program is probably in the archive that could not be opened.
    const [first, ...others] = unopened;
    return unmarked(job.student, new Unmarkable('bad-archive', first), examination, others);
  }
}

/** A program that its interpreter cannot load has not run, so it gets no score and not 0. */
function refuseIfNotLoaded({ failures, hasAnswered }: Judgement, { path }: Started): void {
  const errorText = failures.map(({ exhibit }) => exhibit.trial.reply.errorText).join('\n');
  if (hasAnswered || !hasSymptom(errorText, 'not-loaded')) return;
  throw path === undefined
    ? new Unmarkable('no-program', message('feedback.nothingToStart'), errorText)
    : new Unmarkable('build-failed', message('feedback.notLoaded', quote(path)), errorText);
}

function asUnmarkable(error: unknown): Unmarkable {
  if (error instanceof Unmarkable) return error;
  return error instanceof InputError
    ? new Unmarkable('no-program', message('feedback.refused', error.reason))
    : new Unmarkable('unreadable', message('feedback.notCopied', systemCause(error)));
}

export function unmarked(
  student: Person,
  { status, reason, words }: Unmarkable,
  { exam, tests, measuresSpeed }: Examination,
  others: Message[] = [],
): Result {
  const total = (tests ?? exam.tests).length + (measuresSpeed ? LARGE_PLANS.length : 0);
  const nothing = { score: null, passed: null, total, topics: [], mistakes: [], time: null };
  const speed = measuresSpeed ? speedSummary([]) : {};
  const lines = indented(linesOf(words).slice(0, COMPILER_LINES_SHOWN));
  const remarks = [reason, ...others];
  return {
    mark: { ...student, status, ...nothing, ...speed, remarks: remarks.map(sayInEnglish) },
    spokenRemarks: remarks.map(sayMessage),
    feedback: page(student, [say('feedback.noScore', reason), ...lines, ...others.map(sayMessage)]),
    scenes: [],
    hasAnswered: false,
  };
}

function marked(
  { student, unpacked, stamp }: Job,
  { path, doubts = [] }: Started,
  judgement: Judgement,
  examination: Examination,
): Result {
  const { failures, hasAnswered, speeds, lingering } = judgement;
  const { passed, total, mistakes, score, topics } = reportJson(judgement);
  const notes = [...unpacked.unopened, ...unpacked.remarks, ...doubts];
  const fault = failures.map(({ exhibit }) => exhibit.trial.reply.trouble?.fault).find(Boolean);
  // The student reads these in the judge's report, so only the teacher's remarks repeat them.
  const forTeacher = [
    fault && (hasAnswered ? fault : message('feedback.noRunCounts', fault)),
    lingering,
  ];
  const remarks = [...notes, ...forTeacher.filter((each) => each !== undefined)];
  const mark: Mark = {
    ...student,
    status: 'marked',
    score,
    passed,
    total,
    topics,
    mistakes,
    time: rounded(judgement.seconds, 2),
    ...(examination.measuresSpeed && speedSummary(speeds)),
    program: path,
    remarks: remarks.map(sayInEnglish),
  };
  const start = path === undefined ? [] : [say('feedback.program', printable(path))];
  const feedback = `${page(student, [...start, ...notes.map(sayMessage)])}\n${reportText(judgement, examination)}`;
  const spokenRemarks = remarks.map(sayMessage);
  return { mark, spokenRemarks, feedback, scenes: failureScenes(failures), hasAnswered, stamp };
}

function page({ id, name }: Person, lines: string[]): string {
  const heading = printable(say('feedback.heading', name, id === name ? undefined : id));
  return [heading, ...(lines.length > 0 ? ['', ...lines] : []), ''].join('\n');
}
