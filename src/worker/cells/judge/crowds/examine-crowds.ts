/**
 * Tests the index: whatever depends on where cells are, on which others are there, or on how far they
 * have moved. The index is blamed for a wrong answer in a crowd if the program then gets the same cells
 * right in a control scene, which "cures" the mismatch.
 */
import { message, type Message, type Values } from '#messages/message.ts';
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import type { Cell } from '#shared/cells/scene.ts';
import { everyCell, type Trial } from '../examinee.ts';
import {
  COLOURS,
  besideGiant,
  enclosed,
  rounded,
  roundedCell,
  shifted,
  type Layout,
} from '../layout.ts';
import type { ExamState, Exhibit, Failure } from '../marks.ts';
import type { Outcomes } from '../rooms/outcomes.ts';
import type { TestName, Topic } from '../topics.ts';
import type { Crowd } from './crowds.ts';
import {
  mayBeDoubled,
  missedIn,
  ticksOf,
  type Checker,
  type Mismatch,
  type Part,
} from './mismatches.ts';

/** The ways of running a mismatch's tick again. */
type Control = Values<'detail.rightIn'>[0];

const SMALL_CONTROLS = ['alone', 'scaled', 'beside-giant'] as const;

/** If only some of the cells are kept, `ids` lists them in their new order. */
function controlScene(control: Control, mismatch: Mismatch): { layout: Layout; ids?: number[] } {
  const { before, blur } = mismatch.tick;
  if (control === 'restarted') {
    // Cells that touched may overlap, once their places have been rounded for printing.
    const shrunk = (cell: Cell): Cell =>
      roundedCell({ ...cell, radius: cell.radius - blur / 3 }, 6);
    return { layout: { ...before, cells: before.cells.map(shrunk) } };
  }
  if (control === 'moved') {
    const cells = before.cells.map((cell) => shifted(cell, { x: 3.25, y: 1.75 }));
    return { layout: besideGiant({ width: before.width + 4, height: before.height + 2, cells }) };
  }
  const { layout, ids } = alone(mismatch, control === 'scaled');
  return { layout: control === 'beside-giant' ? besideGiant(layout) : layout, ids };
}

/** The mismatch's cell and its neighbours. They are never enlarged: that would hide a wrong step. */
function alone({ tick, id, part }: Mismatch, isScaled: boolean): { layout: Layout; ids: number[] } {
  const { cells } = tick.before;
  const ids = [id, ...tick.near(id, part)].sort((a, b) => a - b);
  const reach = Math.max(...ids.map((each) => cells[each].radius));
  const scale = isScaled ? Math.min(part === 'place' ? 0.5 / reach : 4 / cells[id].range, 1) : 1;
  const kept = ids.map((each) => {
    const { x, y, radius, range, colour } = cells[each];
    const lengths = [x - cells[id].x, y - cells[id].y, radius, each === id ? range : 0.01];
    const [dx, dy, own, sight] = lengths.map((length) => rounded(scale * length, 6));
    return { x: dx, y: dy, radius: own, range: sight, colour };
  });
  return { layout: enclosed(kept), ids };
}

/** A fault in one of these topics would also explain a mismatch in that part of an answer. */
const TOPICS_OF: Record<Part, Topic[]> = { place: ['movement'], colour: ['sight', 'rule'] };
const PARTS: Part[] = ['place', 'colour'];
const MOST_TRIES = 3;
const MOST_WEIGHED = 50;

export async function examineCrowds(
  { examinee, marks, rule }: ExamState,
  crowds: Crowd[],
  outcomes: Outcomes,
): Promise<void> {
  const faults = (part: Part): (MistakeId | undefined)[] =>
    marks.faultsIn(...TOPICS_OF[part]).map(({ mistake }) => mistake);
  // A part is understood if all its faults are named mistakes, which the checker can imitate. It may
  // do so inexactly, so a mismatch that no control cures counts only in a part with no faults at all.
  const understood = PARTS.filter((part) => faults(part).every(Boolean));
  const clean = PARTS.filter((part) => faults(part).length === 0);
  const ways = COLOURS.map((colour) => outcomes.waysOf(colour));
  const checker = { examinee, rule, ways, parts: understood.length > 0 ? understood : PARTS };

  const mismatchesIn = new Map<TestName, Mismatch[][]>();
  for (const crowd of crowds) {
    const ticks = crowd.ticks.filter((tick) => examinee.times.has(tick));
    const trial = await examinee.ask(crowd.test, crowd, everyCell(crowd, ticks));
    if (trial.reply.given) mismatchesIn.set(crowd.test, mismatchesByTick(checker, trial));
    else await marks.addTrouble(crowd.test, trial);
  }
  const ticks = [...mismatchesIn.values()].flat();
  const first = ticks.filter(([mismatch]) => !isLate(mismatch));
  const later = [...mismatchesIn.values()].flatMap((own) =>
    worstOf(own.filter(([mismatch]) => isLate(mismatch))),
  );
  const failureBy = async (proof?: Proof): Promise<Found | undefined> =>
    proof && failureOf(checker, proof, ticks.flat());
  const stale = await failureBy(await findStale(checker, later, first.length > 0));
  const missing = await failureBy(await findMissing(checker, first, understood));

  for (const { test } of crowds) {
    for (const each of [stale, missing]) {
      if (each?.exhibit.trial.name === test) marks.add({ ...each, test });
    }
  }
  for (const [test, own] of mismatchesIn) {
    const mismatches = own.flat();
    const cause = (mismatches.some(isLate) ? (stale ?? missing) : missing)?.mistake;
    const unproven = mismatches.filter(({ part }) => clean.includes(part)).sort(byCrowding);
    if (mismatches.length > 0 && cause) marks.enter(test, 'wrong-answer', cause);
    else if (unproven.length === 0) marks.enter(test, 'passed');
    else if (marks.faultsIn('index').length > 0) marks.enter(test, 'wrong-answer');
    else {
      const small = await shrink(checker, unproven.toSorted(byCautions)[0], () => true);
      marks.add({ test, details: cautionsOn(small), exhibit: exhibitOf(small) });
    }
  }
}

/** Each list has the mismatches of one tick, from the least crowded. None is empty. */
function mismatchesByTick(checker: Checker, trial: Trial): Mismatch[][] {
  const lists = ticksOf(trial, checker).map((tick) => tick.mismatches(checker.parts));
  return lists.filter(({ length }) => length > 0).map((mismatches) => mismatches.sort(byCrowding));
}

type Found = Omit<Failure, 'test'>;

/** Mismatches that the first of the `controls` cured. */
interface Proof {
  cured: Mismatch[];
  controls: Control[];
}

/** A restart cures a stale index. One that loses cells at random loses others after a restart. */
async function findStale(
  checker: Checker,
  ticks: Mismatch[][],
  failsFresh: boolean,
): Promise<Proof | undefined> {
  const withMisses = ticks.filter((each) => misses(each).length > 0);
  const cured: Mismatch[] = [];
  let fresh = 0;
  for (const mismatches of withMisses.slice(0, 2 * MOST_TRIES)) {
    const again = await rerun(checker, 'restarted', mismatches);
    cured.push(...again.cured);
    fresh += again.mismatches.filter(({ id }) => !mismatches.some((old) => old.id === id)).length;
    // An index that fails at random is cured by chance too, so each sign of one needs more cures.
    const isEnough = cured.length >= (failsFresh ? 4 : 1) + 3 * fresh;
    if (isEnough) return { cured, controls: ['restarted'] };
  }
  return undefined;
}

/** A tiny scene could hide an unknown mistake, so only an `understood` part is tried in one. */
async function findMissing(
  checker: Checker,
  ticks: Mismatch[][],
  understood: Part[],
): Promise<Proof | undefined> {
  const worst = worstOf(ticks.map(misses));
  const plainest = worst.flatMap((all) => all.find(({ part }) => understood.includes(part)) ?? []);
  const tries = [
    ...worst.map((mismatches) => ({ control: 'moved' as const, mismatches })),
    ...plainest.flatMap((one) => SMALL_CONTROLS.map((control) => ({ control, mismatches: [one] }))),
  ];
  for (const { control, mismatches } of tries) {
    const { cured } = await rerun(checker, control, mismatches);
    if (cured.length > 0) return { cured, controls: [control, ...SMALL_CONTROLS] };
  }
  return undefined;
}

/** Runs their tick again. A mismatch is cured if the new answer shows that the cell was found. */
async function rerun(
  checker: Checker,
  control: Control,
  mismatches: Mismatch[],
): Promise<{ cured: Mismatch[]; mismatches: Mismatch[] }> {
  const { layout, ids } = controlScene(control, mismatches[0]);
  const idOf = (id: number): number => ids?.indexOf(id) ?? id;
  const trial = await checker.examinee.ask('control', layout, everyCell(layout, [1]), {
    purpose: 'control',
  });
  const tick = ticksOf(trial, checker).at(0);
  if (!tick) return { cured: [], mismatches: [] };
  const right = mismatches.filter(({ id, part }) => tick.allows(idOf(id), part));
  const cured = misses(right).filter((each) =>
    missedIn(each).some((other) => !tick.allowsWithout(idOf(each.id), each.part, idOf(other))),
  );
  return { cured, mismatches: tick.mismatches(checker.parts) };
}

/** Cuts down a mismatch that was cured, or a plainer one of `all`, and finds a control that cures it. */
async function failureOf(
  checker: Checker,
  { cured, controls }: Proof,
  all: Mismatch[],
): Promise<Found> {
  const [proof] = controls;
  const doubtOf = (mismatch: Mismatch): number => missedIn(mismatch).length;
  const [found] = cured.toSorted((a, b) => doubtOf(a) - doubtOf(b) || byCrowding(a, b));
  const isAlike = (mismatch: Mismatch): boolean =>
    isLate(mismatch) === isLate(found) && isMiss(mismatch);
  const shrunk = (start: Mismatch): Promise<Mismatch> =>
    shrink(checker, start, (each) => each.part === start.part && isAlike(each));
  const first = await shrunk(found);
  // Other mistakes may still upset the cells around it.
  const others = cautionsOn(first).length > 0 ? all : [];
  const plainer = others.find((each) => cautionsOn(each).length === 0 && isAlike(each));
  const small = plainer ? await shrunk(plainer) : first;
  let curedBy = small === found ? proof : undefined;
  for (const control of new Set(controls)) {
    if (!curedBy && (await rerun(checker, control, [small])).cured.length > 0) curedBy = control;
  }
  const details = [
    message('detail.missed', small.tick.number, small.id, missedIn(small), mayBeDoubled(small)),
    curedBy ? message('detail.rightIn', curedBy) : message('detail.crowdRightIn', proof),
    ...cautionsOn(small),
  ];
  const mistake = proof === 'restarted' ? 'stale-index' : 'index-misses-cells';
  return { mistake, details, exhibit: exhibitOf(small) };
}

/** The smallest scene found in which the program still makes a mismatch of this kind, with no more cautions. */
async function shrink(
  checker: Checker,
  mismatch: Mismatch,
  isAlike: (mismatch: Mismatch) => boolean,
): Promise<Mismatch> {
  const { tick, id, part } = mismatch;
  const queries = tick.trial.queries.filter((query) => query.tick <= tick.number);
  const whole = { ...tick.trial, queries };
  let smallest = mismatch;
  const culpritsIn = (trial: Trial): number[] | undefined => {
    const mismatches = trial === whole ? [mismatch] : mismatchesByTick(checker, trial).flat();
    const found = mismatches.find((each) => isAlike(each) && byCautions(each, mismatch) <= 0);
    smallest = found ?? smallest;
    return found && [found.id];
  };
  const near = await checker.examinee.askWithOnly(whole, [id, ...tick.near(id, part)], 'crop');
  await checker.examinee.shrink(culpritsIn(near) ? near : whole, culpritsIn);
  return smallest;
}

/** Why setting the program's answer beside the right one may not show the mismatch. */
function cautionsOn({ tick, id, part }: Mismatch): Message[] {
  return [
    ...(tick.startsRight(id, part) ? [] : [message('detail.drifted', tick.number - 1)]),
    ...(tick.endsRight(id, part) ? [message('detail.madeUpFor')] : []),
  ];
}

/** Whether a missed cell explains it. In tick 1, a cell counted twice must not explain it too. */
function isMiss(mismatch: Mismatch): boolean {
  return (isLate(mismatch) || !mayBeDoubled(mismatch)) && missedIn(mismatch).length > 0;
}

function misses(mismatches: Mismatch[]): Mismatch[] {
  return mismatches.slice(0, MOST_WEIGHED).filter(isMiss);
}

function worstOf(ticks: Mismatch[][]): Mismatch[][] {
  const sorted = ticks.filter(({ length }) => length > 0).sort((a, b) => b.length - a.length);
  return sorted.slice(0, MOST_TRIES);
}

function isLate({ tick }: Mismatch): boolean {
  return tick.number > 1;
}

function byCautions(a: Mismatch, b: Mismatch): number {
  return cautionsOn(a).length - cautionsOn(b).length;
}

function byCrowding(a: Mismatch, b: Mismatch): number {
  return a.crowding - b.crowding;
}

function exhibitOf(mismatch: Mismatch): Exhibit {
  const { id, part } = mismatch;
  const { trial, number } = mismatch.tick;
  const row = trial.queries.findIndex((query) => query.tick === number && query.id === id);
  return { trial, rows: [row], ids: [id, ...missedIn(mismatch)], isMove: part === 'place' };
}
