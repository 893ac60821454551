import type { Phrase } from '../phrase.ts';

const DAMAGED_LINK = 'The link is cut off or damaged. Ask for it again, and copy all of it.';

/** Sessions, links, history and threads, in any world. */
export const runtime = {
  'world.unknown': (name: string) => `There is no world called ${name}.`,
  'world.lostWhileOpening': 'That world was lost as it opened. Open it again.',
  'world.replaced': 'Another world is opening.',
  'world.noneOpen': 'No world is open.',
  'world.cannotAnswer': (question: string) => `The open world cannot answer "${question}".`,
  'job.cancelled': 'That was cancelled.',
  'edit.malformed': (cause: Phrase) => `In that edit, ${cause}.`,
  'edit.tooLate': 'The world changed before that edit arrived.',
  'edit.futureAhead': 'Later ticks have been recorded.',
  'history.damaged': (changes: number) =>
    `The history is damaged: its last ${changes} changes were left out.`,
  'history.overBeforeVideo': (tick: number) =>
    `The game ends at tick ${tick}. Start the video before that.`,
  'history.replaying': 'Replaying',

  'memory.tooLittle': 'There is not enough memory for that.',
  'memory.worldTooLarge': (megabytes: number) =>
    `This world needs ${megabytes} MB of memory, which is not available.`,
  'memory.tooManyWorlds': 'There is no memory for another world. Too many may be open.',

  'helper.lostInTask':
    'A helper thread stopped answering. Its work was done again; nothing is lost.',
  'helper.replaced.didNotStart':
    'A helper thread did not start. Another is being started; nothing is lost.',
  'helper.givenUp.didNotStart':
    'A helper thread did not start, again. The work goes on without it, with the same results.',
  'helper.replaced.stopped':
    'A helper thread stopped between tasks. Another is being started; nothing is lost.',
  'helper.givenUp.stopped':
    'A helper thread stopped between tasks, again. The work goes on without it, with the same results.',

  'session.empty': (file: string) => `${file} is empty.`,
  'session.notOne': (file: string) => `${file} is not a saved session.`,
  'session.tooLarge': (file: string) => `${file} is larger than the limit of 1 GB.`,
  'session.cutOffInHeader': (file: string, bytes: number) =>
    `${file} is cut off: it ends after ${bytes} bytes.`,
  'session.cutOff': (file: string, bytes: number, length: number) =>
    `${file} is cut off: it has ${bytes} of its ${length} bytes.`,
  'session.newerFormat': (file: string, format: number, newestKnown: number) =>
    `${file} was saved by a newer version of rgby: its format is ${format}, and this version reads up to ${newestKnown}. Update rgby to open it.`,
  'session.unknownWorld': (file: string, world: string) =>
    `${file} holds a world called ${world}, which this version of rgby does not have. It may have been saved by a newer version.`,
  'session.otherRules': (file: string, saved: number, current: number, tick: number) =>
    `${file} was saved under other rules (version ${saved}, now ${current}). It goes on from tick ${tick}, without its earlier history.`,
  'session.cannotReplay': (file: string, saved: number, current: number) =>
    `${file} was saved under other rules (version ${saved}, now ${current}), so it cannot be replayed. The page still opens it at its saved tick.`,
  'session.damagedEdit': (file: string, edit: number, cause: Phrase) =>
    `${file} is damaged, in edit ${edit}: ${cause}.`,

  // The subject is a file's name, or the like of "The saved game". The causes follow.
  'damage.found': (subject: Phrase, cause: Phrase) => `${subject} is damaged: ${cause}.`,
  'damage.wrongValue': (path: string | null, found: string, expected: string | null) =>
    `${path ?? 'the value'} is wrong (found ${found}${expected === null ? '' : `, expected ${expected}`})`,
  'damage.tooManyValues': (count: number, most: number) =>
    `it lists ${count} values where at most ${most} fit`,
  'damage.bytesLeftOver': (bytes: number) => `${bytes} bytes follow its end`,
  'damage.notJson': 'it holds text that is not JSON',
  'damage.endsEarly': 'it ends too early',
  'damage.signature': 'its signature is altered',
  'damage.versionZero': 'its format version is 0',
  'damage.checksum': 'its contents do not match their checksum',
  'damage.sectionTooLarge': (bytes: number) => `a packed part claims to hold ${bytes} bytes`,
  'damage.sectionSize': 'a packed part does not unpack to its stated size',
  'damage.strayTick': 'its current tick lies outside its history',
  'damage.strayEdit': 'an edit lies outside its history',
  'damage.strayFork': 'what it has set aside does not belong to its history',
  'damage.strayHash': (place: number) => `hash ${place} does not belong to its history`,
  'damage.strayChartRow': (row: number) => `row ${row} of its chart does not belong to its history`,

  'link.worldTooLarge':
    'This world is too large for a link. Send it as a file instead: use Save, or Export and then Web page.',
  'link.damaged': DAMAGED_LINK,
  'link.failsCheck': `${DAMAGED_LINK} To change a link by hand, first take out its “check”.`,
  'link.newer': 'The link was made by a newer version of this page.',
  'link.contentTooLarge': 'The link claims to hold more than a link can.',
  'link.leadsElsewhere': (host: string) => `The pasted link leads to ${host}, not to a world.`,
  'link.notWholeNumber': (parameter: string, found: string) =>
    `The link's ${parameter} is ${found}, but it should be a whole number.`,
  'link.notNumber': (parameter: string, found: string) =>
    `The link's ${parameter} is ${found}, but it should be a number.`,
};
