import type { Phrase } from '../phrase.ts';
import { counted, plural } from './grammar.ts';

interface RuleNumbers {
  ownAtLeast: number;
  ownOverPercent: number;
  previousAtLeast: number;
  previousUnderPercent: number;
}

/** Test my program, and the exact rules that such a program follows. */
export const tester = {
  'tester.title': 'Test my program',
  'tester.about':
    'Wrote Cell Life yourself, in any language? Run it on the judge’s scenes, and the report names its mistakes and shows each in the world. Nothing is uploaded.',
  'tester.limits':
    'The page sees only what was printed. So it cannot test speed, time-outs, memory or the exit status, or tell a crash from missing answers. The command rgby judge can.',
  'tester.progress': 'Testing',
  'tester.stopped': 'The judge stopped before it had finished. Try again.',

  // The steps.
  'tester.step1': '1. Get the scenes',
  'tester.unzip': 'Unzip them into the folder from which you run your program.',
  'tester.download': 'Download scenes',
  'tester.step2': '2. Run your program on them',
  'tester.command': 'Your command',
  'tester.usualCommand': 'java Main',
  'tester.commandAdvice':
    'Such as python main.py or .\\a.exe. The scene comes on standard input. If your program wants a file’s name, put {} there.',
  'tester.shell': 'Shell',
  'tester.shell.cmd': 'cmd',
  'tester.shell.powershell': 'PowerShell',
  'tester.shell.unix': 'macOS, Linux',
  'tester.where.cmd': 'Open that folder, type cmd in its address bar, and paste this line:',
  'tester.where.powershell':
    'Open that folder, type powershell in its address bar, and paste this line:',
  'tester.where.unix': 'In a terminal, cd to that folder, and paste this line:',
  'tester.line': 'The line to paste',
  'tester.step3': '3. Drop the outputs here',
  'tester.drop': (folder: string) =>
    `They are beside the scenes. Drop the whole folder ${folder}, its files, or a zip of it.`,
  'tester.chooseFolder': 'Choose folder',
  'tester.chooseFiles': 'Choose files',
  'tester.rule': 'Colour rule, if your course has another',

  // Files that are refused, or doubted.
  'tester.noOutputs': (first: string, count: number, ending: string) =>
    `${first} ${count > 1 ? 'and the other files are not outputs' : 'is not an output'}. The line in step 2 writes files whose names end in ${ending}.`,
  'tester.onlyScenes':
    'These are the scenes, without outputs. Run the line in step 2 first, from a folder that holds them.',
  'tester.otherScenes': (file: string) =>
    `${file} answers no scene of this test. It may be for another rule or version, or have been renamed. Download the scenes, and run the line again.`,
  'tester.badZip': (file: string) => `${file} cannot be unzipped. Drop the folder itself.`,
  'tester.tooLarge': (file: string, megabytes: number) =>
    `${file} is over ${megabytes} MB. Does your program print without end, or print a long log?`,
  'tester.twoOutputs': (file: string) =>
    `There are two outputs called ${file}, and they differ. The later was used. Delete the old folder of scenes, and run the line again.`,
  'tester.added': (count: number) =>
    `This includes ${counted(count, 'output')} that you dropped earlier. If you have changed your program since, run the line again and drop them all.`,
  'tester.unchanged':
    'These outputs are the same as last time. If you changed your program, did you compile it and run the line again?',
  'tester.stale': (older: string, newer: string, minutes: number) =>
    `${older} is ${minutes} minutes older than ${newer}, so it may come from an earlier version of your program. Run the line again.`,
  'tester.missing': (count: number, shown: string[]) =>
    `${counted(count, 'output')} ${plural(count, 'is', 'are')} missing: ${shown.join(', ')}${count > shown.length ? ', and more' : ''}.`,
  'tester.missingAdvice':
    'Let the line run to its end, and drop them all. If it never ends, your program is stuck on the last scene that the terminal names.',
  'tester.notStored': 'This browser cannot store the report, so it lasts only until you leave.',

  // The report.
  'tester.report': 'Report',
  'tester.noReport': 'It appears here when you drop the outputs.',
  'tester.nextRound': (round: number) =>
    `${round === 2 ? 'A second' : 'Another'} round of scenes is needed to settle the topics that are waiting.`,
  'tester.reason.adapt': 'It must ask in a way that your other mistakes cannot spoil.',
  'tester.reason.split': 'It must find out which part of a scene gets no answers.',
  'tester.reason.index': 'It must find out whether your index causes some wrong answers.',
  'tester.nextSteps': 'Unzip it in the same place, run the same line, and drop the outputs again.',
  'tester.downloadRound': (round: number) => `Download round ${round}`,
  'tester.unsettled': 'waiting',
  'tester.show': 'Show it in the world',
  'tester.again': 'After a fix, run the same line again, and drop the new outputs.',
  'tester.blamesIndex':
    'Some wrong answers in other topics were put down to the index. Test again once it is fixed.',
  'tester.allRight': 'Every answer is right.',

  // A mistake in the world.
  'tester.mistake': 'Mistake',
  'tester.mistakeOf': (number: number, count: number) => `Mistake ${number} of ${count}`,
  /** `scene` is not said. It tells the worlds of two reports apart. */
  'tester.world': (topic: Phrase, which: { number: number; scene: string }) =>
    `Mistake ${which.number}: ${topic}`,
  'tester.previous': 'Previous mistake',
  'tester.next': 'Next mistake',
  'tester.query': (id: number, seconds: number, tick: number) =>
    `Cell ${id} at ${seconds} s, tick ${tick}`,
  'tester.yourCell': (id: number) => `Your cell ${id}`,
  'tester.saveScene': 'Save this scene to debug with',
  'tester.noAnswers': (scene: string) =>
    `Run your program on ${scene}, and read what it prints and any error in the terminal.`,
  'tester.oldColours':
    'The dots have the colours from before this tick, which are what a cell sees.',
  'tester.cutOut':
    'This scene, with your answer, is cut out of a larger one that your program ran.',

  // The exact rules.
  'exact.open': 'Exact rules and format',
  'exact.input': 'Input',
  'exact.input.text':
    'Read a scene from standard input. The origin is at the bottom left. A cell’s id is its row, from 0, and its colour is r, g, b or y. Queries come in any order of time.',
  'exact.input.code': `width height
N
x y r p colour    N cells: radius r, range p
M
time id           M queries, in seconds`,
  'exact.output': 'Output',
  'exact.output.text':
    'For each query, in their order, print that cell’s x, y and colour after floor(15 * time + EPS) ticks, with three decimals or more. In a tick all cells move, and then all are recoloured. Use 64-bit floats, and EPS = 1e-9.',
  'exact.sample': 'For example:',
  'exact.move': 'Move',
  'exact.move.text':
    'Cells move one at a time, in increasing id, so cell i meets lower ids at their new places. Red goes up, green down, blue left and yellow right.',
  'exact.move.code': `travel = min(1 / 15, from i’s rim to the wall ahead)
for each other cell j:
  reach = r[i] + r[j]
  ahead = how far j’s centre is ahead of i’s
  side  = how far it is to either side
  if ahead > 0 and side < reach - EPS:
    gap = ahead - sqrt(reach * reach - side * side)
    travel = min(travel, gap)
if travel > 0: move i by travel`,
  'exact.recolour': 'Recolour',
  'exact.recolour.text':
    'All at once, from the new places and the old colours. The colours go round: r, g, b, y, r. Cell i sees seen others, of which own have its colour and prev the one before.',
  'exact.recolour.code': (rule: RuleNumbers) => `dx = max(|x[j] - x[i]| - p[i], 0)
dy = max(|y[j] - y[i]| - p[i], 0)
i sees j if dx * dx + dy * dy <= (r[j] + EPS)²

if own >= ${rule.ownAtLeast} and 100 * own > ${rule.ownOverPercent} * seen:
  take the next colour
else if prev >= ${rule.previousAtLeast} and 100 * prev < ${rule.previousUnderPercent} * seen:
  take the previous colour`,
};
