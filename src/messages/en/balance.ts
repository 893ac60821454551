import type { Phrase } from '../phrase.ts';
import { countedInFigures, figure, plural } from './grammar.ts';

type Shard = Record<'index' | 'count', number>;

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

const IN_EVERY_SHARD = {
  seed: 'seed',
  roster: 'roster',
  kinds: 'number of unit kinds',
  rules: 'version of the rules',
  runs: 'number of runs',
  shards: 'number of shards',
};

/** Calabash Battle's rosters, and the experiments that show how fair they are. */
export const balance = {
  // A report, on the page and in the command.
  'balance.winRate': ({ share, low, high }: Record<'share' | 'low' | 'high', number>) =>
    `The brothers win ${percent(share)} (95% interval ${percent(low)} to ${percent(high)})`,
  'balance.outcomes': (runs: number, brothers: number, demons: number, draws: number) =>
    `Matches ${figure(runs)}: brothers ${figure(brothers)}, demons ${figure(demons)}, draws ${figure(draws)}`,
  'balance.lengths': (mean: number, shortest: number, longest: number) =>
    `Length ${mean.toFixed(1)} s on average, from ${shortest.toFixed(1)} s to ${longest.toFixed(1)} s`,
  'balance.unit': 'Unit',
  'balance.damage': 'Damage',
  'balance.healing': 'Healing',
  'balance.survival': 'Survival',
  'balance.kind': (name: Phrase, count: number) =>
    count > 1 ? `${name} (${figure(count)})` : name,
  'balance.amount': (amount: number) => figure(Math.round(amount)),
  'balance.share': percent,

  // rgby battle
  'balance.help': 'play many matches of Calabash Battle, and report how fair the fight is',
  'balance.help.runs': (usual: number) => `matches, over all shards (default: ${usual})`,
  'balance.help.stopAt': 'end as soon as a side has more than WINS wins',
  'balance.help.roster': "the units' numbers (default: the standard roster)",
  'balance.help.shard': 'play only the Ith of N parts, from 1',
  'balance.help.merge': "add up the shards' JSON",
  'balance.help.printRoster': 'print the roster, to copy and edit',
  'balance.notAShard': (most: number) =>
    `Expected I/N, such as 2/8, with I from 1 to N and N up to ${most}.`,
  'balance.playing': 'Playing matches',
  'balance.neverStopped': (wins: number, runs: number) =>
    `neither side won more than ${wins} of the ${runs} matches`,
  'balance.title': (seed: number, { index, count }: Shard) =>
    count > 1 ? `Seed ${seed}, shard ${index}/${count}` : `Seed ${seed}`,
  'balance.noMatches': (title: Phrase) => `${title}: no matches`,
  'balance.perUnit': 'For one unit in one match:',

  // Merging shards. A name is a file's.
  'shard.notAReport': (name: string, field: string) =>
    `${name} is not what rgby battle --json writes: ${field} is missing or wrong`,
  'shard.pastTheLast': (name: string, { index, count }: Shard) =>
    `${name} claims to be shard ${index} of ${count}`,
  'shard.wrongSum': (name: string, runs: number) =>
    `${name}: its wins and draws do not add up to its ${runs} runs`,
  'shard.unfinished': (name: string, runs: number, due: number, { index, count }: Shard) =>
    `${name} has ${runs} of the ${due} matches of shard ${index}/${count}`,
  'shard.differs': (what: keyof typeof IN_EVERY_SHARD, names: string[], values: number[]) =>
    `${names[0]} has another ${IN_EVERY_SHARD[what]} (${values[0]}) than ${names[1]} (${values[1]})`,
  'shard.repeated': ({ index, count }: Shard, first: string, second: string) =>
    `shard ${index}/${count} is repeated: in ${first} and in ${second}`,
  'shard.missing': (count: number, listed: number[], more: number) =>
    `missing from the ${count} shards: ${listed.join(', ')}${more > 0 ? ` and ${more} more` : ''}`,

  // A roster that is wrong: where it came from, the fault, the fault's place, and kinds of value.
  'roster.wrong': (source: Phrase, fault: Phrase) => `${source}: ${fault}`,
  'roster.given': 'The roster',
  'roster.saved': "The saved battle's roster",
  'roster.tooMany': (total: number, limit: number) =>
    `the units' counts add up to ${total}, and the limit is ${limit}`,
  'roster.noRoom': (side: 'brothers' | 'demons', units: number, squares: number) =>
    `the ${side} are ${units}, and their half of the field has ${squares} squares`,
  'roster.unknownField': (place: Phrase) => `${place} is not a field of a roster`,
  'roster.missingField': (place: Phrase) => `${place} is missing`,
  'roster.wrongValue': (place: Phrase, wanted: Phrase, found: Phrase) =>
    `${place} must be ${wanted}, not ${found}`,
  'roster.whole': 'a roster',
  'roster.unit': (sideKey: string, nth: number, quotedName?: string, field?: string) =>
    `${sideKey}, unit ${nth}${quotedName ? ` (${quotedName})` : ''}${field ? `: ${field}` : ''}`,
  'roster.aNumber': ({ min, max, whole }: { min: number; max: number; whole: boolean }) =>
    `${whole ? 'a whole number' : 'a number'} from ${min} to ${max}`,
  'roster.aVersion': '1, the only version that this release reads',
  'roster.oneOf': (ids: readonly string[]) => `one of ${ids.join(', ')}`,
  'roster.aUnitList': (most: number) => `a list of 1 to ${most} units`,
  'roster.aName': 'one line of 1 to 40 characters',
  'roster.aBoolean': 'true or false',
  'roster.anObject': 'an object',
  'roster.aList': (length: number) => `a list of ${length}`,

  // The laboratory's controls and its table of numbers.
  'lab.title': 'Balance laboratory',
  'lab.runs': 'Matches',
  'lab.seed': 'Seed',
  'lab.stopAt': 'Stop above',
  'lab.wins': 'wins',
  'lab.runMatches': 'Run matches',
  'lab.compareFormations': 'Compare formations',
  'lab.fight': 'Fight with this roster',
  'lab.download': 'Download roster',
  'lab.standard': 'Standard roster',
  'lab.roster': 'Roster',
  'lab.inPercent': (attribute: Phrase) => `${attribute} %`,
  'lab.kind': (name: Phrase, count: number) => (count > 1 ? `${name} (${count})` : name),
  'lab.field': (unit: Phrase, attribute: Phrase) => `${unit}: ${attribute}`,

  // The numbers that it keeps.
  'lab.earlier': 'Earlier numbers',
  'lab.change': (unit: Phrase, attribute: Phrase, value: string) =>
    `${unit} ${attribute.toLowerCase()} ${value}`,
  'lab.changes': (changes: readonly Phrase[], more: number) => {
    if (changes.length === 0) return 'The standard units, in another setting';
    return more > 0 ? `${changes.join(', ')}, and ${more} more` : changes.join(', ');
  },
  'lab.ofSize': (name: Phrase, units: number) => `${name} (${countedInFigures(units, 'unit')})`,
  'lab.forget': 'Forget these numbers',
  'lab.keep': 'Keep these numbers',
  'lab.kept': (isStored: boolean) =>
    `Your numbers are kept in Balance, under Earlier numbers${isStored ? '' : ', but will not outlast a reload'}.`,
  'lab.notStored':
    'These numbers will not outlast a reload: this browser’s storage is full or switched off. Download the roster to keep them.',

  // Its results.
  'lab.winRate': 'Win rate',
  'lab.fair': 'fair: 47% to 53%',
  'lab.noMatches': 'No matches yet',
  'lab.explanation': 'The matches run after every change. Each unit’s figures are for one match.',
  'lab.details': (outcomes: Phrase, lengths: Phrase) => `${outcomes}. ${lengths}.`,
  'lab.oldDetails': (outcomes: Phrase) => `Before your change. ${outcomes}.`,
  'lab.formations': 'Formation against formation',
  'lab.axes': 'Brothers ↓ Demons →',
  'lab.notCompared': 'Not compared with these numbers',
  'lab.pairings': (runs: number) =>
    `The brothers’ wins in ${figure(runs)} ${plural(runs, 'match', 'matches')}, with 95% intervals`,
  'lab.oldPairings': 'The brothers’ wins before your change',

  // Its progress.
  'lab.played': 'Matches played',
  'lab.ready': 'Ready',
  'lab.notRun': 'The new numbers have not been run yet',
  'lab.playing': (done: number, total: number) =>
    `Playing: ${figure(done)} of ${figure(total)} matches`,
  'lab.playingStopped': (done: number, total: number) =>
    `Stopped after ${figure(done)} of ${figure(total)} matches`,
  'lab.done': (share: number, stopAt?: number) =>
    `Brothers ${percent(share)}${stopAt === undefined ? '' : `, stopped above ${figure(stopAt)} wins`}`,
  'lab.comparing': (done: number, total: number) => `Comparing: ${done} of ${total} pairings`,
  'lab.comparingStopped': (done: number, total: number) =>
    `Stopped after ${done} of ${total} pairings`,
  'lab.compared': 'Formations compared',
  'lab.threadStopped': 'A thread stopped before its matches were played.',
};
