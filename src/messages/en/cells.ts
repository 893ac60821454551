import type { Phrase } from '../phrase.ts';
import { counted, countedInFigures, figure } from './grammar.ts';

type Colour = 'red' | 'green' | 'blue' | 'yellow';
export type Heading = 'up' | 'down' | 'left' | 'right';
/** A cell's id, or the wall ahead. */
export type Obstacle = number | 'wall';

/** Half of the rule: the colour that it counts, its two numbers, and how many the cell saw. */
export interface Clause {
  colour: Colour;
  atLeast: number;
  percent: number;
  seen: number;
  /** Null if the cell saw no other. */
  seenPercent: number | null;
}

/** How many cells are misplaced, and the first few. */
export interface Examples<Example> {
  count: number;
  first: Example[];
  hasMore: boolean;
}

/** Cell Life itself: edits, rules, explanations, patterns and the gallery. */
export const cells = {
  'index.kd': 'kd-tree',
  'index.quad': 'Quadtree',
  'index.brute': 'Brute force',

  'explain.fullStep': (heading: Heading) =>
    `It moved a full step ${heading}, with nothing in its way.`,
  'explain.blocked': (heading: Heading, by: Obstacle) =>
    `It could not move ${heading}: ${obstacle(heading, by)} was in its way.`,
  'explain.stopped': (heading: Heading, by: Obstacle, distance: number) =>
    `It moved ${distance} ${heading} and stopped against ${obstacle(heading, by)}.`,
  'explain.sawNone': 'It saw no other cell.',
  'explain.saw': (total: number, [red, green, blue, yellow]: number[]) =>
    `It saw ${counted(total, 'cell')}: ${red} red, ${green} green, ${blue} blue, ${yellow} yellow.`,
  'explain.rule1': (own: Clause, next: Colour) =>
    `Rule 1 turned it ${next}: ${sight(own)} is ${needs(own, 'over')}.`,
  'explain.rule2': (previous: Clause) =>
    `Rule 2 turned it ${previous.colour}: ${sight(previous)} is ${needs(previous, 'under')}.`,
  'explain.stayed': (own: Clause, next: Colour, previous: Clause) =>
    `It stayed ${own.colour}: rule 1 needs ${needs(own, 'over')} ${own.colour} to turn it ${next}, ` +
    `and it saw ${sight(own)}; rule 2 needs ${needs(previous, 'under')} ${previous.colour} to ` +
    `turn it ${previous.colour}, and it saw ${sight(previous)}.`,

  'cells.reading': (file: string) => `Reading ${file}`,
  'cells.placing': 'Placing cells',
  'cells.indexing': 'Indexing cells',
  'cells.badSides': (most: number) => `A world's sides must be above 0 and at most ${most}.`,
  'cells.misplaced': (overlapping: Examples<[number, number]>, outside: Examples<number>) => {
    const pairs = listed(overlapping, ([id, otherId]) => `cell ${id} with ${otherId}`);
    const crossing = outside.count === 1 ? '1 cell crosses' : `${outside.count} cells cross`;
    const faults = [
      overlapping.count > 0 && `${overlapping.count} cells overlap (${pairs})`,
      outside.count > 0 && `${crossing} the wall (${listed(outside, (id) => `cell ${id}`)})`,
    ];
    return `At the start, ${faults.filter(Boolean).join(' and ')}. The scene runs as given.`;
  },
  'cells.goneAtTick': (id: number) => `There is no cell ${id} at this tick.`,
  'cells.noneToTryRules': 'There are no cells to try rules on.',

  'edit.noSuchCell': (id: number) => `There is no cell ${id}.`,
  'edit.noCells': 'There are no cells there.',
  'edit.emptySelection': 'There are no cells in the selection.',
  'edit.selectionTooLarge': (count: number, most: number) =>
    `The selection has ${count} cells, and at most ${most} can be copied.`,
  'edit.crossesWall': 'No room: that would cross the wall.',
  'edit.overlapsCell': (id: number) => `No room: that would overlap cell ${id}.`,
  'edit.overlapsItself': 'No room: these cells overlap each other.',
  'edit.brushTooDense': 'No room: brushed cells would overlap each other.',
  'edit.brushTooLarge': 'The brush is too large for cells this small.',
  'edit.noRoomToBrush': 'No room for new cells there.',
  'edit.tooManyCells': (most: number) => `A world can have ${most} cells at a time.`,
  'edit.tooManyIds': (most: number) => `A world can give out ${most} ids in all.`,

  // Causes, which follow a place in a scene, or "is damaged:".
  'cell.badCentre': (x: number, y: number, most: number) =>
    `expected x and y from ${-most} to ${most}, found ${x} and ${y}`,
  'cell.badRadius': (radius: number, most: number) =>
    `expected a radius from 0 to ${most}, found ${radius}`,
  'cell.badRange': (range: number) => `expected a finite range of 0 or more, found ${range}`,
  'savedCells.subject': 'The saved world',
  'savedCells.unevenCells': 'its columns of cells differ in length',
  'savedCells.unevenQueries': 'its columns of queries differ in length',
  'savedCells.badIds': 'its ids do not fit its cells',
  'savedCells.tooManyIds': (most: number) => `it has more than ${most} ids`,
  'savedCells.badCell': (id: number, cause: Phrase) => `for cell ${id}, ${cause}`,
  'savedCells.badColour': (id: number) => `cell ${id} has an unknown colour`,
  'savedCells.badQuery': (query: number) => `query ${query} has an impossible time or id`,

  'rates.noCells': 'This world has no cells to measure. Add some first.',
  'rates.tooFewCells': 'With so few cells, an index has little to save. Try a world of thousands.',
  'rates.lead': (count: number, ratio: number, isEstimate: boolean) =>
    `With ${cellCount(count)}, the kd-tree is ${isEstimate ? 'an estimated ' : ''}${times(ratio)} as fast as brute force.`,
  'rates.growth': (from: number, to: number, kdRatio: number, bruteRatio: number) =>
    `From ${figure(from)} to ${cellCount(to)}, a tick takes ${times(kdRatio)} as long with the ` +
    `kd-tree, which passes over far cells, and ${times(bruteRatio)} as long by brute force, ` +
    'which tests every pair.',
  'rates.sameTicks': (most: number, shortRuns: Phrase[]) =>
    `Each index ran the same ticks, up to ${most}${shortRuns.length > 0 ? `, but time allowed only ${shortRuns.join(', ')}` : ''}.`,
  'rates.shortRun': (ticks: number, index: Phrase, count: number) =>
    `${counted(ticks, 'tick')} (${index}, ${cellCount(count)})`,
  'rates.frozen': (runs: { ticks: number; cells: number }[]) => {
    const when = runs.map(
      (run) => `after ${counted(run.ticks, 'tick')} with ${cellCount(run.cells)}`,
    );
    return `The world was frozen ${when.join(', ')}. Later ticks are free, and were not counted.`;
  },
  'rates.estimates':
    '~ marks an estimate: a whole tick would have taken too long, so the time of a sample of the cells was scaled up.',

  'link.fromStart': 'From the start',
  'link.fromTick': (tick: number) => `From tick ${tick}`,
  'link.holdsRun': (hasEdits: boolean, tick: number) =>
    `The link holds the world as it began${hasEdits ? ', and every edit at its tick' : ''}. ` +
    (tick === 0 ? 'It opens at tick 0.' : `It runs to tick ${tick} as it opens.`),
  'link.holdsCells': (tick: number, isStartTooLarge: boolean) =>
    `The link holds the rule, and the cells as they are at tick ${tick}, without their history.` +
    (isStartTooLarge ? ' No link can hold it from the start.' : ''),
  'link.sharedScene': 'Shared scene',
  'link.unknownSample': (found: string, names: string[]) =>
    `The link's sample is ${found}, but it should be one of ${names.join(', ')}.`,
  'link.badRule': (found: string) =>
    `The link's rule is ${found}, but it should be a count, a percentage, a count and a percentage, like 3-70-1-10.`,

  'recipe.unknownPattern': (found: string, names: readonly string[]) =>
    `There is no pattern ${found}. Choose from: ${names.join(', ')}.`,
  'recipe.unknownVersion': (found: number, known: number) =>
    `This release has version ${known} of the patterns, not version ${found}.`,
  'recipe.badCount': (what: 'seed' | 'cells' | 'queries', found: number, most: number) =>
    `The ${what === 'seed' ? 'seed' : `number of ${what}`} must be a whole number from 0 to ${figure(most)}, not ${found}.`,
  'recipe.queriesWithoutCells':
    'A query asks about a cell, so a scene with no cells can have none.',
  'recipe.takesNoCrowding': (pattern: string) =>
    `Only the pattern random takes a density and a sight; ${pattern} does not.`,
  'recipe.badCrowding': (what: 'density' | 'sight', found: number, min: number, max: number) =>
    `The ${what} must be from ${min} to ${max}, not ${found}.`,

  'namedRule.standard': 'Standard',
  'namedRule.standard.effect': 'In a random world, cells collide, and soon settle into clumps.',
  'namedRule.coral': 'Coral',
  'namedRule.coral.effect':
    'In a random world, red and blue part from green and yellow, and slowly set into branches.',
  'namedRule.swarms': 'Swarms',
  'namedRule.swarms.effect':
    'In a random world, flocks roam, and minutes later gather into rippling swarms.',
  'namedRule.boil': 'Boil',
  'namedRule.boil.effect': 'In a random world, small blobs of colour well up, drift and burst.',
  'namedRule.gas': 'Gas',
  'namedRule.gas.effect':
    'In a random world, cells wander on and on, and the colours stay evenly mixed.',
  'namedRule.continents': 'Continents',
  'namedRule.continents.effect': 'In a random world, specks slowly merge into a few great patches.',
  'namedRule.ice': 'Ice',
  'namedRule.ice.effect': 'In a random world, blocks of one colour slowly grow in from the walls.',

  'sample.loom': 'Loom',
  'sample.loom.watch': 'Watch four streams cross and never touch. Recolour a cell to start a jam.',
  'sample.swarms': 'Swarms',
  'sample.swarms.watch': 'Watch flocks set off, wheel round and scatter into swarms.',
  'sample.coral': 'Coral',
  'sample.coral.watch': 'Watch forking branches bud, and spread into a reef.',
  'sample.boil': 'Boil',
  'sample.boil.watch': 'Watch ringed bubbles boil, as blobs of colour well up and burst.',
  'sample.four': 'Four cells',
  'sample.four.watch': 'Watch one cell at a time: choose it, and step.',
  'sample.crowd': 'Crowd',
  'sample.crowd.watch': 'Watch cells of every size drift, collide and settle into clumps.',
  'sample.stripes': 'Stripes',
  'sample.stripes.watch': 'Watch stripes grow in from the walls of an all-red lattice.',
  'sample.word': 'Word',
  'sample.word.watch': 'Watch four letters come apart into their colours, and slowly fray.',
  'sample.frost': 'Frost',
  'sample.frost.watch': 'Watch two odd cells in a chequer grow into branching crystals.',
  'sample.whirlpools': 'Whirlpools',
  'sample.whirlpools.watch': 'Watch inner rings lap outer ones, and wind their rays into spirals.',
  'sample.million': 'A million',
  'sample.million.watch': 'Watch a loom as fine as silk, then zoom in to its single cells.',
  'sample.galaxy': 'Galaxy',
  'sample.galaxy.watch': 'Watch storms spread along its arms, then zoom in on one.',
};

function obstacle(heading: Heading, by: Obstacle): string {
  const walls = { up: 'top', down: 'bottom', left: 'left', right: 'right' };
  return by === 'wall' ? `the ${walls[heading]} wall` : `cell ${by}`;
}

function sight({ seen, colour, seenPercent }: Clause): string {
  return `${seen} ${colour}${seenPercent === null ? '' : ` (${seenPercent}%)`}`;
}

function needs({ atLeast, percent }: Clause, side: 'over' | 'under'): string {
  return `at least ${atLeast} and ${side} ${percent}%`;
}

function listed<Each>({ first, hasMore }: Examples<Each>, name: (each: Each) => string): string {
  return `${first.map(name).join(', ')}${hasMore ? ', and more' : ''}`;
}

function cellCount(count: number): string {
  return countedInFigures(count, 'cell');
}

function times(ratio: number): string {
  return `${ratio.toLocaleString('en', { maximumSignificantDigits: 2 })} times`;
}
