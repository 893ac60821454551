/** Marking a class: downloads, builds, feedback and the class report. */
import type { Phrase } from '../phrase.ts';
import { counted } from './grammar.ts';

type Topic = 'output' | 'time' | 'movement' | 'sight' | 'rule' | 'index' | 'speed';

/** Why a submission has no score, as in marks.csv. */
type Status =
  | 'no-program'
  | 'build-failed'
  | 'no-compiler'
  | 'bad-archive'
  | 'too-large'
  | 'unreadable'
  | 'judge-failed';

const SYSTEMS = {
  moodle: 'Moodle',
  blackboard: 'Blackboard',
  sakai: 'Sakai',
  canvas: 'Canvas',
  plain: 'plain folders',
};

function some(first: string, more: number): string {
  return more > 0 ? `${first} and ${more} more` : first;
}

export const grade = {
  // The command's help
  'grade.about': 'judge a whole class, and write its marks and feedback',
  'grade.usage': 'DOWNLOAD --out DIR [options] [-- COMMAND...]',
  'grade.download': 'a zip or a folder: from Sakai, Blackboard, Moodle or Canvas, or plain',
  'grade.command': 'starts each program (default: find it, and build it)',
  'grade.out': 'for the marks and feedback; a run goes on from what is there',
  'grade.with': "add a file, such as the course's jar, to each submission",
  'grade.args': 'pass these to each program, such as --terminal',
  'grade.jobs': 'mark N at once (default: one a core, or 1 with --speed)',
  'grade.noSandbox': 'run the submissions with your own rights',

  // What the command prints
  'grade.sameFolder': (download: string) => `--out must be another folder than ${download}`,
  'grade.withoutSandbox':
    'Or give --no-sandbox, which lets every submission read, change and send whatever you can',
  'grade.found': (count: number, system: keyof typeof SYSTEMS) =>
    `found ${counted(count, 'submission')} (${SYSTEMS[system]})`,
  'grade.strays': (path: string, more: number) =>
    `passed over what is nobody's: ${some(path, more)}`,
  'grade.escapedNames':
    'some names are shown with %. To read them, give --encoding, such as --encoding gbk',
  'grade.absent': (id: string, more: number) =>
    `left out of the marks, as no longer there: ${some(id, more)}`,
  'grade.damagedResume': (file: string) => `${file} is damaged, so all are marked anew`,
  'grade.keptOlder': (folder: string) => `the earlier marks and feedback are kept in ${folder}`,
  'grade.keptMarks': (count: number, total: number) =>
    `${count} of ${total} marks are kept from an earlier run`,
  'grade.keptYours': (yours: string, ours: string) =>
    `kept your ${yours} as it is. The new one is ${ours}`,
  'grade.marking': 'Marking',
  'grade.scored': (done: number, total: number, who: string, score: number, mistakes: string[]) =>
    `${done}/${total} ${who}: ${score}${mistakes.length > 0 ? ` (${mistakes.join(', ')})` : ''}`,
  'grade.unscored': (done: number, total: number, who: string, status: Status) =>
    `${done}/${total} ${who}: ${status}`,
  'grade.nobodyAnswered': (feedback: string[]) =>
    `no submission answered anything, so no mark was written or changed. For example:\n  ${feedback.join('\n  ')}`,
  'grade.sheetRefused': (file: string) =>
    `${file} is not filled in: it is no CSV of points for these students`,
  'grade.sheetFilled': (file: string, fullMarks: number) =>
    `filled in ${file}, out of ${fullMarks}. A row with no score is as it was`,
  'grade.noRow': (id: string, more: number) => `it has no row for ${some(id, more)}`,
  'grade.done': (xlsx: string, csv: string, report: string) =>
    `The marks are in ${xlsx} and ${csv}. Read ${report} first.`,

  // A download that is refused, and why a zip cannot be opened
  'download.empty': (path: string) =>
    `${path} has no submissions. Give the download as it came, or a folder with a sub-folder for each`,
  'download.twice': (path: string, id: string) =>
    `${path} has ${id} twice. Is it of two assignments?`,
  'download.nested': (folder: string) =>
    `${folder} is a download of its own. Mark each such folder apart`,
  'zip.notZip': 'it is not a zip, or it is cut short',
  'zip.otherKind': 'only zips are opened',
  'zip.password': 'it has a password',
  'zip.damaged': 'it is damaged',
  /** `cause` is the zip library's, in English. */
  'zip.refused': (cause: string) => cause,

  // Sentences in a student's feedback, and in the teacher's remarks
  'unpack.unreadable': (file: string, cause: Phrase) => `${file} cannot be read: ${cause}.`,
  'unpack.unopened': (file: string, cause: Phrase) =>
    `The archive ${file} cannot be opened: ${cause}.`,
  'unpack.pathLeadsOut': (archive: string | undefined, path: string) =>
    `The ${archive ? `archive ${archive}` : 'download'} names a path outside itself, ${path}.`,
  'unpack.linkLeadsOut': (link: string) =>
    `The link ${link} leads out of the submission, and is not followed.`,
  'unpack.tooManyBytes': (megabytes: number, kind: 'files' | 'archives') =>
    `The submission has over ${megabytes} MB of ${kind}.`,
  'unpack.tooManyFiles': (most: number) => `The submission has over ${most} files.`,
  'unpack.zipsTooDeep': (most: number) => `The submission has zips over ${most} deep.`,
  'unpack.foldersTooDeep': (most: number) => `The submission has folders over ${most} deep.`,
  'feedback.heading': (name: string, id: string | undefined) =>
    `Feedback for ${name}${id === undefined ? '' : ` (${id})`}`,
  'feedback.program': (file: string) => `The program is ${file}.`,
  'feedback.noScore': (reason: Phrase) => `It has no score. ${reason}`,
  'feedback.noRunCounts': (fault: Phrase) => `None of its runs counts. ${fault}`,
  'feedback.nothingToStart': 'The command finds no program to start.',
  'feedback.notLoaded': (file: string) => `${file} cannot be loaded.`,
  'feedback.notCopied': (cause: Phrase) => `Its files cannot be copied: ${cause}.`,
  /** `error` is what the command would print, such as "cannot start X: CAUSE". */
  'feedback.refused': (error: Phrase) => `rgby ${error}.`,
  'feedback.crashed': 'rgby itself failed on it, or was killed.',

  // report.html: the summary
  'class.unfinished': (count: number) =>
    `Marking is not finished: ${counted(count, 'more student')} to come.`,
  'class.scored': 'Scored',
  'class.scoredCount': (count: number, total: number) => `${count} of ${total}`,
  'class.meanScore': 'Mean out of 100',
  'class.median': 'Median',
  'class.settings': (
    tests: string | undefined,
    seed: number,
    rule: string,
    tolerance: string,
    allowed: string[],
  ) =>
    `Marked by the ${tests === undefined ? 'built-in tests' : `tests in ${tests}`}, with seed ${seed}, the rule ${rule} ` +
    `and a tolerance of ${tolerance}${allowed.length > 0 ? `, allowing ${allowed.join(', ')}` : ''}.`,

  // Its sections, each with a note
  'class.byHand': 'To look at by hand',
  'class.byHandNote':
    'Work that never ran has no score, and counts in no average. A name opens its feedback.',
  'class.spread': 'Spread of scores',
  'class.spreadNote': 'How many students have a score in each band.',
  'class.topics': 'Topics',
  'class.topicsNote': "The share of each topic's tests that a student passed, on average.",
  'class.mistakes': 'Commonest mistakes',
  'class.mistakesNote': (most: number) =>
    `Up to ${most}, each in the words that the student is given.`,
  'class.speed': 'Speed',
  'class.speedNote': (required: number) =>
    `The slower of the two large scenes, where ${required} ticks/s are required. ` +
    "Growth is the power of the number of cells with which a tick's time grows: " +
    'about 1 for a tree or a grid, and 2 for testing every pair.',
  'class.all': 'All students',
  'class.allNote': 'A name opens its feedback.',

  // Its columns
  'class.student': 'Student',
  'class.students': 'Students',
  'class.score': 'Score',
  'class.why': 'Why',
  'class.topic': 'Topic',
  'class.mean': 'Mean',
  'class.mistake': 'Mistake',
  'class.rate': 'Ticks/s',
  'class.growth': 'Growth',
  'class.verdict': 'Verdict',
  'class.passed': 'Passed',
  'class.findings': 'Findings',

  // Its cells
  /** A topic's id, such as `sight`, is also its short name in English. */
  'class.topicName': (id: Topic): string => id,
  'class.quoted': (words: Phrase) => `“${words}”`,
  'class.notFinished': 'did not finish',
  'class.tooSlow': 'too slow',
  'class.fastEnough': 'fast enough',
  'class.scoredNothing': 'It ran, but scored nothing',
  'class.status.no-program': 'No program was found',
  'class.status.build-failed': 'The build failed',
  'class.status.no-compiler': 'Its compiler is not installed',
  'class.status.bad-archive': 'Its archive could not be opened',
  'class.status.too-large': 'It is too large',
  'class.status.unreadable': 'Its files could not be read',
  'class.status.judge-failed': 'rgby failed on it',
};
