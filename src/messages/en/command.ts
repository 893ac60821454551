/** The command line: help, errors and reports. */
import type { Phrase } from '../phrase.ts';
import { counted, plural } from './grammar.ts';

const SYSTEM_CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program has it open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

const CAVEATS = {
  mayRepeat: ', unless the world freezes or repeats itself first',
  maySettle: ', unless the world settles first',
  atMost: ' at the most',
};

const PORT_OBSTACLES = {
  inUse: 'is already in use, perhaps by another rgby serve',
  reserved: 'is reserved by the system',
};

const CHOOSE_ANOTHER = 'Choose another file for the results';
const CHOOSE_PORT = 'Choose another port with --port (0 takes any free one)';

function didYouMean(names: string[]): string {
  if (names.length === 0) return '';
  return `\n(Did you mean ${names.length > 1 ? 'one of ' : ''}${names.join(', ')}?)`;
}

export const command = {
  'command.note': (note: Phrase) => `rgby: ${note}`,
  'command.warning': (warning: Phrase) => `warning: ${warning}`,

  'help.about':
    'Exact, fast Cell Life: a simulator, grader and workbench for the browser and the command line',
  'help.usage': 'Usage:',
  'help.arguments': 'Arguments:',
  'help.options': 'Options:',
  'help.commands': 'Commands:',
  'help.examples': (count: number) => `${plural(count, 'Example')}:`,
  'help.withDefault': (help: string, usual: string, choices: string[] | undefined) =>
    `${help} (${choices ? `choices: "${choices.join('", "')}", ` : ''}default: ${usual})`,
  'help.help': 'display help for command',
  'help.version': 'output the version number',

  // Mistakes in a command line
  'usage.tryHelp': (name: string) => `Try: rgby ${name} --help`,
  'usage.unknownCommand': (word: string, similar: string[]) =>
    `unknown command '${word}'${didYouMean(similar)}`,
  'usage.unknownOption': (word: string, similar: string[]) =>
    `unknown option '${word}'${didYouMean(similar)}`,
  'usage.unknownWord': (word: string, known: readonly string[]) =>
    `unknown word ${word}. Choose from: ${known.join(' ')}`,
  'usage.missingArgument': (name: string) => `missing required argument '${name}'`,
  'usage.excessArguments': (name: string, wanted: number, given: number) =>
    `too many arguments for '${name}'. Expected ${counted(wanted, 'argument')} but got ${given}.`,
  'usage.missingOption': (flags: string) => `required option '${flags}' not specified`,
  'usage.missingValue': (flags: string) => `option '${flags}' argument missing`,
  'usage.invalidValue': (flags: string, value: string, advice: string) =>
    `option '${flags}' argument '${value}' is invalid. ${advice}`,
  'usage.choices': (choices: string[]) => `Allowed choices are ${choices.join(', ')}.`,
  'usage.conflict': (flags: string, other: string) =>
    `option '${flags}' cannot be used with option '${other}'`,

  // The options that several commands share
  'option.threads': 'use N threads (default: as many as help)',
  'option.seed': 'the same seed gives the same result',
  'option.rule': "the colour rule's four numbers, as in a link",
  'option.tolerance': 'how far x and y may be off: relative with %, or absolute',
  'option.json': 'print the result as JSON',
  'option.out': 'write to FILE, whole or not at all',
  'option.expectedWhole': (min: number, max: number) =>
    `Expected a whole number from ${min} to ${max}.`,
  'option.expectedNumber': (min: number, max: number) => `Expected a number from ${min} to ${max}.`,
  'option.expectedRule': (most: string) =>
    `Expected a count, a percentage, a count and a percentage, like 3-70-1-10, and at most ${most}.`,

  // What the operating system refuses
  'system.cause': (code: string) => SYSTEM_CAUSES[code] ?? `the system reports ${code}`,
  'system.seemsOpen': 'another program seems to have it open',
  'cannot.read': (path: string, cause: Phrase) => `cannot read ${path}: ${cause}`,
  'cannot.write': (file: string, cause: Phrase) => `cannot write ${file}: ${cause}`,
  'cannot.writeTo': (folder: string, cause: Phrase) => `cannot write to ${folder}: ${cause}`,
  'cannot.remove': (file: string, cause: Phrase) => `cannot remove ${file}: ${cause}`,
  'cannot.copy': (path: string, cause: Phrase) => `cannot copy ${path}: ${cause}`,
  'cannot.inspect': (file: string, cause: Phrase) => `cannot check what ${file} holds: ${cause}`,
  'cannot.makeFolderFor': (file: string, cause: Phrase) =>
    `cannot make the folder for ${file}: ${cause}`,
  'cannot.listen': (port: number, cause: Phrase) => `cannot listen on port ${port}: ${cause}`,
  'cannot.print': (cause: Phrase) => `cannot write to standard output: ${cause}`,

  'output.unnamedFile': 'the name of the file to write is empty',
  'output.unnamedFolder': 'the name of the folder to write to is empty',
  'output.isFolder': (path: string) => `cannot write ${path}: it is a folder`,
  'output.isNoFolder': (path: string) => `cannot write to ${path}: it is not a folder`,
  'output.isInput': (output: string, input: string) =>
    `cannot write ${output}: it is the file that is being read (${input}). ${CHOOSE_ANOTHER}`,
  'output.redirectedToInput': (input: string, isEmpty: boolean) =>
    `standard output goes to the file that is being read (${input})` +
    `${isEmpty ? ', which is empty: > empties a file before the command starts' : ''}. ${CHOOSE_ANOTHER}`,
  'output.holdsWorld': (file: string, kind: 'scene' | 'session') =>
    `cannot write ${file}: it holds a ${kind === 'scene' ? 'scene' : 'saved session'}. ${CHOOSE_ANOTHER}`,
  'output.notReplaced': (file: string, cause: Phrase, kept: string) =>
    `cannot replace ${file}: ${cause}. The results are in ${kept}`,

  'progress.reading': 'Reading',
  'progress.indexing': 'Indexing',
  'progress.running': 'Running',
  'progress.findingCycle': 'Finding where the cycle begins',
  'progress.measuring': 'Measuring',
  'progress.replaying': 'Replaying',
  'progress.writing': 'Writing',
  'progress.megabytes': (count: number) => `${count} MB`,
  'progress.timeLeft': (bar: string, time: Phrase) => `${bar}, about ${time} left`,
  'progress.longRun': (time: Phrase, caveat: keyof typeof CAVEATS | undefined) =>
    `this is a long run: at this rate, about ${time} more${caveat ? CAVEATS[caveat] : ''}`,
  'progress.days': (count: number) => `${count} days`,
  'progress.hours': (count: number) => `${count} hours`,
  'progress.minutes': (count: number) => `${count} minutes`,
  'progress.seconds': (count: number) => `${count} s`,

  // Each command: first its help, and then what it prints
  'run.about': "answer a scene's queries",
  'run.file': 'the scene (default: standard input)',
  'run.index': 'the spatial index',
  'run.realtime': 'run at 15 ticks/s, not at full speed',
  'run.showRate': 'report ticks/s on standard error',
  'run.noQueries':
    'the scene has no queries, so there is nothing to answer. To ask some, end the file with ' +
    'their number, then a line "time id" for each: "2.5 0" asks where cell 0 is after 2.5 s. ' +
    'To watch the scene instead, use rgby serve.',
  'run.rateNow': (tick: number, rate: string) => `tick ${tick}: ${rate} ticks/s`,
  'run.helpersShare': (share: number, all: number) => `helper threads ran ${share} of ${all} tasks`,
  'run.rate': (ticks: number, rate: string, threads: number) =>
    `${ticks} ticks at ${rate} ticks/s on ${counted(threads, 'thread')}`,

  'explain.about': 'say what one cell did in one tick, and why',
  'explain.file': 'the scene',
  'explain.cell': 'its row in the scene, from 0',
  'explain.tick': 'the tick that ends at T/15 s, from 1',
  'explain.noSuchCell': (file: string, id: number, count: number) =>
    `${file} has no cell ${id}: ${count > 0 ? `its ids run from 0 to ${count - 1}` : 'it is empty'}`,
  'explain.heading': (id: number, radius: number, range: number, tick: number) =>
    `Cell ${id} (radius ${radius}, range ${range}) in tick ${tick}:`,
  'explain.pose': (colour: Phrase, x: number, y: number) => `${colour} at (${x}, ${y})`,
  'explain.before': (pose: Phrase) => `Before: ${pose}`,
  'explain.seen': (colour: Phrase, ids: number[], more: number) =>
    `${colour}: ${plural(ids.length, 'cell')} ${ids.join(', ')}${more > 0 ? ` and ${more} more` : ''}`,
  'explain.after': (pose: Phrase) => `After: ${pose}`,

  'stats.about': 'count the colours, moves and changes of colour, tick by tick',
  'stats.file': 'the scene, whose queries are ignored',
  'stats.ticks': 'run N ticks',
  'stats.every': 'print every Kth tick, and the last',
  'stats.json': 'print only the last row, and any period, as JSON',

  'generate.about': 'write a valid scene, random or designed',
  'generate.pattern': 'one of the patterns below',
  'generate.cells': "exactly N cells (default: the pattern's choice)",
  'generate.density': (min: number, max: number, usual: number) =>
    `for random: the share of the floor that cells cover, from ${min} to ${max} (with --sight alone: ${usual})`,
  'generate.sight': (min: number, max: number, usual: number) =>
    `for random: the range of every cell, from ${min} to ${max} (with --density alone: ${usual})`,
  'generate.queries': 'add N random queries',
  'generate.patterns': 'Patterns:',
  'generate.pattern.random': 'sizes, colours and ranges all drawn from the seed',
  'generate.pattern.loom': 'four streams that cross for ever without touching',
  'generate.pattern.whirlpools': 'nested rings that wind rays into spirals, for ever',
  'generate.pattern.stripes': 'an all-red lattice in which stripes grow in from the walls',
  'generate.pattern.frost': 'crystals that branch out over a chequered lattice',
  'generate.pattern.word': 'four letters that come apart into their colours',
  'generate.pattern.flocks': 'flocks that scatter and roam, for --rule 17-65-7-80',
  'generate.pattern.reef': 'forking branches that bud and spread, for --rule 3-70-8-75',
  'generate.pattern.bubbles': 'ringed bubbles that come to the boil, for --rule 6-55-9-85',
  'generate.pattern.galaxy': 'spiral arms in which storms break out, for --rule 17-65-7-80',
  'generate.seed': (seed: number) => `to get this scene again, add --seed ${seed}`,
  'generate.sameAs': (seed: number, queries: number) =>
    `this scene is: rgby generate --seed ${seed} --queries ${queries}`,

  'bench.about': 'measure ticks per second for each index, by thread count or number of cells',
  'bench.file': (cells: number) => `the scene (default: ${cells} generated cells)`,
  'bench.cells': 'a row for each number of cells, on one thread: random scenes, or parts of FILE',
  'bench.timeLimit': 'for all the measuring; what does not fit is estimated',
  'bench.tooManyCounts': (most: number, given: number) =>
    `Expected at most ${most} numbers, not ${given}.`,
  'bench.emptyCount': (place: number) =>
    `Item ${place} is empty. Expected a list such as 200,2000.`,
  'bench.badCount': (place: number, item: string, most: number) =>
    `Item ${place} is ${item}. Expected a whole number from 1 to ${most}.`,
  'bench.separator': 'Commas separate the numbers, so write 2000 and not 2,000.',
  'bench.twoNumbers': (typed: string, asOne: string) =>
    `${typed} is read as two numbers. For one, write ${asOne}`,
  'bench.tooFewCells': (wanted: number, file: string, count: number) =>
    `--cells asks for ${wanted}, but ${file} has only ${counted(count, 'cell')}`,
  'bench.size': (cells: number) => `${cells} cells`,
  'bench.ofFile': (file: string) => `Ticks/s on one thread, for the middle of ${file}`,
  'bench.ofSeed': (seed: number) =>
    `Ticks/s on one thread, for the scenes of rgby generate --seed ${seed}`,
  'bench.index': 'index',
  'bench.threads': 'threads',
  'bench.ticks': 'ticks',
  'bench.rate': 'ticks/s',
  'bench.cellsHeading': 'cells',

  'serve.about': 'open the page in a browser',
  'serve.file': 'a scene or a saved session to open in it',
  'serve.port': (usual: number) =>
    `listen on this port; 0 takes any (default: ${usual}, or the next free one)`,
  'serve.noOpen': 'only print the address',
  'serve.notBuilt': 'the page has not been built: run npm run build',
  'serve.portRefused': (port: number, obstacle: keyof typeof PORT_OBSTACLES) =>
    `port ${port} ${PORT_OBSTACLES[obstacle]}. ${CHOOSE_PORT}`,
  'serve.otherPort': (port: number, obstacle: keyof typeof PORT_OBSTACLES, spare: number) =>
    `port ${port} ${PORT_OBSTACLES[obstacle]}, so this is on ${spare}`,
  'serve.noFreePort': (first: number, last: number) =>
    `no port from ${first} to ${last} is free. ${CHOOSE_PORT}`,
  'serve.serving': 'serving the page at that address; Ctrl-C stops it',
  'serve.noBrowser': 'no browser could be started; open the address yourself',
  'serve.wrongHost': (host: string) => `Open this at ${host}.\n`,
  'serve.notAllowed': 'Not allowed.\n',
  'serve.notFound': 'Not found.\n',

  'replay.about': 'run a saved session again and check every stored hash',
  'replay.file': 'a .rgby file, as the page saves it',
  'replay.session': (world: string, tick: number, edits: number) =>
    `World: ${world}\nSaved at tick: ${tick}\nEdits: ${edits}`,
  'replay.differs': (tick: number, stored: string, replayed: string | undefined) =>
    `Tick ${tick} differs: the file has ${stored}, and the replay ${replayed ? `gives ${replayed}` : 'ended before it'}`,
  'replay.matches': (count: number, total: number) => `Hashes that match: ${count} of ${total}`,
  'replay.parting': (after: number, by: number) =>
    `The file and the replay match at tick ${after}, and have parted by tick ${by}.`,
};
