import type { Phrase } from '../phrase.ts';
import { counted } from './grammar.ts';

/** How a run ended, if it did not end well. */
export type Ending =
  | { kind: 'cpu-time' | 'time'; seconds: number }
  | { kind: 'memory' | 'output'; megabytes: number }
  | { kind: 'processes'; processes: number; threads: number }
  | { kind: 'signal'; signal: string }
  | { kind: 'status'; status: number; signal?: string }
  | { kind: 'lingering' };

function ended(ending: Ending): string {
  switch (ending.kind) {
    case 'cpu-time':
      return `was still running after ${ending.seconds} s of CPU time`;
    case 'time':
      return `was still running after ${ending.seconds} s`;
    case 'memory':
      return `ran out of memory, with a limit of ${ending.megabytes} MB`;
    case 'output':
      return `printed over ${ending.megabytes} MB`;
    case 'processes':
      return `started over ${ending.processes} processes or ${ending.threads} threads`;
    case 'signal':
      return `was ended by ${ending.signal}`;
    case 'status':
      return `ended with exit status ${ending.status}${ending.signal ? `, which stands for ${ending.signal}` : ''}`;
    case 'lingering':
      return 'went on running after its answers';
  }
}

/** The scenes that were tried in place of a crowd, to see whether a missed cell is then found. */
const CONTROLS = {
  restarted: 'when a run starts from where they stood before that tick',
  moved: 'elsewhere, in a larger world that also has one huge cell',
  alone: 'by themselves',
  scaled: 'at a smaller scale',
  'beside-giant': 'when a huge cell far away widens every search',
};

const FAILED_IN = {
  crash: 'Crashed in',
  'time-out': 'Timed out in',
  'out-of-memory': 'Ran out of memory in',
  'endless-output': 'Endless output in',
  'bad-output': 'Missing, extra or unreadable answers in',
  'wrong-answer': 'Wrong answers in',
  'not-run': 'After it had to be stopped so often, not run in',
};

const TEST_NAMING =
  'A test is NAME.in or NAME.txt, with NAME.ans, NAME.out or NAME_out.txt beside it';

/** The judge's report, and the commands that test one program. */
export const judge = {
  // The table of topics.
  'report.passedOf': (passed: number, total: number) => `${passed} of ${total}`,
  'report.causes': (causes: Phrase[]) => causes.join(', '),
  'report.notExamined': (count: number, total: number, obstacle: Phrase) =>
    `${count < total ? `${count} ` : ''}not examined: ${obstacle}`,
  'cause.crash': 'crash',
  'cause.time-out': 'time-out',
  'cause.out-of-memory': 'out-of-memory',
  'cause.endless-output': 'endless-output',
  'cause.bad-output': 'bad-output',
  'cause.unexplained': 'unexplained',
  'cause.tooSlow': 'too-slow',
  'cause.fewDigits': 'too few digits',
  'obstacle.noAnswer': 'it did not answer the first scene',
  'obstacle.otherCells': 'its answers are not about the cells that were asked for',
  'obstacle.fewDigits': 'it prints too few digits',
  'obstacle.noClock': 'no tick could be told from a moving cell',
  'obstacle.manyQueries': 'it cannot answer many queries in turn',
  'obstacle.earlierMistake':
    'it takes a tick, a move or a change of colour that the program gets wrong',
  'obstacle.earlierScenes': 'it did not answer earlier scenes',

  // The summary.
  'report.passed': (passed: number, total: number, tolerance: string, rule?: string) =>
    `Passed ${passed} of ${counted(total, 'test')}, with a tolerance of ${tolerance}${rule ? ` and the rule ${rule}` : ''}.`,
  'report.score': (score: number) => `The score is ${score}.`,
  'report.failedIn': (verdict: keyof typeof FAILED_IN, count: number, shown: string[]) =>
    `${FAILED_IN[verdict]} ${count}: ${shown.join(', ')}${count > shown.length ? ', and more' : ''}.`,
  'report.allowed': (ids: string[]) => `Found, and allowed: ${ids.join(', ')}.`,
  'report.otherRule': (rule: string, wrong: number, total: number, source: Phrase, first: number) =>
    `Under the rule ${rule}, ${wrong} of the ${total} answers in ${source} would be wrong, first number ${first}, so no mistake is named. If they were made under another rule, give it with --rule.`,
  'report.theTest': (name: string) => `the test ${name}`,

  // A failure, and the scene that shows it.
  'failure.in': (test: string, fault: Phrase) => `In ${test}: ${fault}`,
  'failure.wrong': 'An answer is wrong.',
  'failure.unexplained': 'An answer is wrong, and no known mistake explains it.',
  'failure.scene': (width: number, height: number, cells: number, listed: number) => {
    const size = `The scene is ${width} wide and ${height} high`;
    if (listed === cells) return `${size}${cells > 0 ? ':' : '.'}`;
    return `${size}, with ${cells} cells${listed > 0 ? ', among them:' : '.'}`;
  },
  'failure.asks': (queries: { id: number; seconds: number }[]) =>
    `It asks for ${queries.map(({ id, seconds }) => `cell ${id} at ${seconds} s`).join(', ')}.`,
  'failure.ownTime': 'That is the time at which your program answers from that tick.',
  'failure.moreDigits': 'Print more digits.',
  'failure.swapped':
    "Each of these is the right answer to another query. Print them in the queries' order.",
  'failure.byTheRules': (id: number, tick: number) => `By the rules, cell ${id} in tick ${tick}:`,
  'failure.standardError': 'Its standard error has:',
  'failure.watch': (path: string) => `To watch it: rgby serve ${path}`,
  'failure.cell': 'cell',
  'failure.radius': 'radius',
  'failure.range': 'range',
  'failure.starts': 'starts',
  'failure.time': 'time',
  'failure.tick': 'tick',
  'failure.given': 'your answer',
  'failure.expected': 'right answer',
  'failure.wrongRow': 'wrong',

  // What is particular to one program's failure.
  'detail.turnedAlone': 'A cell that sees nobody keeps its colour. Does yours count itself?',
  'detail.betweenTicks': (seconds: number, tick: number) =>
    `The first query here, at ${seconds} s, lies between ticks ${tick} and ${tick + 1}. The other topics were asked only at whole ticks.`,
  'detail.fromTick': (tick: number) => `The answer below is that of tick ${tick}.`,
  'detail.onlyColours': (colours: Phrase[]) => `It shows only in ${colours.join(' and ')} cells.`,
  'detail.dependsOnPlace': 'These cells give another answer alone, or elsewhere.',
  'detail.hidesOthers': 'This can hide mistakes in other topics, so judge again once it is fixed.',
  'detail.missed': (tick: number, id: number, missed: number[], mayBeDoubled: boolean) => {
    const which = `${missed.length === 1 ? 'cell' : 'one of the cells'} ${missed.join(', ')}`;
    return `In tick ${tick}, cell ${id} missed ${which}${mayBeDoubled ? ', or counted another twice' : ''}.`;
  },
  'detail.rightIn': (control: keyof typeof CONTROLS) =>
    `The same cells are right ${CONTROLS[control]}.`,
  'detail.crowdRightIn': (control: keyof typeof CONTROLS) =>
    `In a crowd, cells that go wrong like this are right ${CONTROLS[control]}.`,
  'detail.drifted': (tick: number) =>
    `This step is judged from your own answers for tick ${tick}, which are already wrong around that cell.`,
  'detail.madeUpFor':
    'Another wrong step happens to make up for it, so this answer does not show it.',

  // Speed.
  'timing.heading': (
    scene: 'dense' | 'sparse',
    required: number,
    cells: number,
    isTimed: boolean,
  ) =>
    `Speed on a ${scene} scene, against the required ${required} ticks/s at ${cells} cells:${isTimed ? '' : ' no run finished with answers.'}`,
  'timing.cells': 'cells',
  'timing.rate': 'ticks/s',
  'timing.over': (ticksPerSecond: number) => `over ${ticksPerSecond}`,
  'timing.fastEnough': 'fast enough',
  'timing.tooSlow': 'too slow',
  'timing.unfinished': 'did not finish',
  'timing.growth': (power: number, seemsQuadratic: boolean) =>
    `With n cells, a tick's time grows as n^${power.toFixed(1)}.${seemsQuadratic ? ' Testing every pair gives n^2, and a tree or a grid about n^1.' : ''}`,

  // Running a program.
  'program.failed': (ending: Ending, floodMegabytes?: number) =>
    `The program ${ended(ending)}${floodMegabytes ? `, and had printed over ${floodMegabytes} MB` : ''}.`,
  'program.lingers': 'The program does not end after its last answer. Its answers count.',
  'program.waits': 'The program waits for more input after its last answer. Its answers count.',
  'program.cannotStart': (file: string, cause: Phrase) => `cannot start ${file}: ${cause}`,
  'program.notFound': 'there is no such program',
  'program.inQuotes':
    'there is no such program. No shell is involved, so give the command as separate words, without quotes',

  // The sandbox.
  'sandbox.none': (cause: Phrase, advice: Phrase) =>
    `there is no working sandbox: ${cause}.\n${advice}`,
  'sandbox.needsLinux':
    'it needs Linux. On Windows, run rgby in WSL 2, which "wsl --install" sets up',
  'sandbox.needsBubblewrap': 'install bubblewrap, as with "sudo apt install bubblewrap"',
  'sandbox.refused': (errorText: string) =>
    `"${errorText}". It takes bubblewrap 0.8 or later, and a system that lets it make user namespaces`,
  'sandbox.leaveOut': 'To run the program with your own rights, leave out --sandbox',
  'sandbox.notCopied': (reason: Phrase) =>
    `this folder is not copied, so the program sees only what the command names. ${reason}`,
  'sandbox.holdsHome': 'It holds your home or temporary folder.',

  // Finding and building a submission's program.
  'build.noFiles': 'The submission has no files.',
  'build.noProgram': 'There is no main in Java, C or C++, no Python or JavaScript, and no run.sh.',
  'build.noCompiler': (file: string, tool: string) =>
    `${file} needs ${tool}, which is not installed.`,
  'build.failed': (file: string, ending?: Ending) =>
    `${file} does not build${ending ? `: the build ${ended(ending)}` : ''}.`,
  'build.startedFrom': (file: string, doubt: Phrase) => `It was started from ${file}. ${doubt}`,
  'build.answersToo': (file: string) => `${file} answers too.`,
  'build.noAnswers': (file: string) => `${file} gives no answers.`,

  // The options of `judge` and `grade`.
  'judge.testsOption': 'use the .in and .ans files under DIR, not the built-in tests',
  'judge.timeOption': 'of CPU time, for each run of the program',
  'judge.memoryOption': 'for the program and all that it starts',
  'judge.encodingOption': 'of names and of standard error, such as gbk',
  'judge.allowOption': 'take no marks off for these mistakes',
  'judge.speedOption': 'also measure ticks/s on large scenes, against the required 15',
  'judge.badEncoding': 'Expected the name of an encoding, such as gbk or big5.',
  'judge.badSeconds': (most: number) =>
    `Expected a number of seconds, above 0 and at most ${most}.`,
  'judge.badId': (id: string, known: string[]) =>
    `${id} is no mistake's id. They are ${known.join(', ')}.`,
  'judge.cannotAllow': (id: string) =>
    `only the built-in tests can allow ${id}, so leave out --tests`,
  'judge.ruleTooLarge': (rule: string, most: number) =>
    `testing the rule ${rule} takes over ${most} cells in one view`,
  'judge.ruleNeverFires': (rule: string) =>
    `testing the rule ${rule} shows nothing, as no colour ever changes`,

  // rgby judge.
  'judge.description': 'test a program, and name its mistakes',
  'judge.usage': '[options] -- COMMAND...',
  'judge.commandArgument': 'the program: it reads a scene on standard input, and prints answers',
  'judge.sandboxOption': 'run it on a copy of this folder, in the sandbox of rgby grade',
  'judge.outOption': 'keep the small scenes that show its failures, for rgby serve',
  'judge.details': `
Without --sandbox, the program runs with your own rights: it can read, change and
send whatever you can. No shell is involved, so COMMAND is a program and its words.`,
  'judge.progress': 'Testing',

  // A teacher's folder of tests.
  'testFolder.empty': (folder: string) => `${folder} holds no tests. ${TEST_NAMING}`,
  'testFolder.noAnswers': (scene: string) =>
    `${scene} has no answers beside it, which rgby run can write. ${TEST_NAMING}`,
  'testFolder.noScene': (answers: string) => `${answers} has no scene beside it. ${TEST_NAMING}`,
  'testFolder.twoScenes': (answers: string, one: string, other: string) =>
    `${answers} could answer ${one} or ${other}. Rename one`,
  'testFolder.twoAnswers': (scene: string, one: string, other: string) =>
    `${scene} has two answers files that differ, ${one} and ${other}. Remove one`,
  'testFolder.wrongCount': (scene: string, queries: number, file: string, answers: number) =>
    `${scene} has ${queries} queries, but ${file} has ${answers} answers`,
  'testFolder.loop': (link: string) => `passed over ${link}, a link to a folder that it is in`,

  // rgby tests.
  'tests.description': "write the judge's tests as a problem package for DOMjudge or Kattis",
  'tests.folderArgument': "the package's folder, named with a-z and 0-9 only",
  'tests.details': `
The package is in the ICPC problem package format (legacy), and holds a solution.
Its scenes come from a random seed, and catch the same mistakes as the judge's.
Running it again keeps the seed and the rule, unless you give others. It replaces
the files that it wrote, and keeps any that you have added or edited.`,
  'tests.emptyName': 'the name of the folder to write is empty',
  'tests.isFile': (folder: string) =>
    `cannot write the package to ${folder}: it is a file, not a folder`,
  'tests.badSettings': (path: string) =>
    `${path} should hold a seed, a rule and a uuid. Fix it, or delete it to get new secret tests`,
  'tests.kept': (path: string) => `kept your ${path}. To get rgby's, delete it and run this again`,
  'tests.badName': (name: string) =>
    `a package's name may have only a-z and 0-9, so rename "${name}" to upload it`,
  'tests.wrote': (count: number, seed: number, rule: string, folder: string) =>
    `wrote ${count} tests from seed ${seed} and the rule ${rule} to ${folder}`,
  'tests.publicSeed': (seed: number) =>
    `students have the tests of seed ${seed} in rgby judge. For secret ones, give another --seed`,
  'tests.newSeed':
    'the package recorded no seed, so its tests come from a new one. To choose it, give --seed',
  'tests.holdsSolution': (path: string) =>
    `the package holds a solution, ${path}. Do not hand it to students`,
};
