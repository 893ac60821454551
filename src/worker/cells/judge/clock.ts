/**
 * The first two topics: reading and printing, and time and order. Two cells travel alone in lanes of
 * their own, so an answer's lane says which cell it is about, and its distance says which tick. What
 * is learnt here lets the later scenes use only times and orders that the program gets right.
 */
import { message, type Message } from '#messages/message.ts';
import { allowedError, poseAt } from '#shared/cells/answers.ts';
import { STEP, TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { RED } from '#shared/cells/patterns/layout.ts';
import { roundingOf } from '#shared/cells/rounding.ts';
import { tickAt } from '#shared/cells/scene.ts';
import {
  everyCell,
  ticksFrom,
  timeInTick,
  type Question,
  type TimedQuestion,
  type Trial,
} from './examinee.ts';
import { COLOURS, SHORT_RANGE, rounded, type Layout } from './layout.ts';
import type { ExamState } from './marks.ts';
import type { TestName } from './topics.ts';

/** Most scenes end by this tick, so that a program that keeps to real time can finish them. */
export const SHORT_TICKS = 100;
/** The course's scenes end at 50 s. */
export const LONG_TICKS = 50 * TICKS_PER_SECOND;
/** With coarser printing than two decimals, one tick cannot be told from the next. */
const WIDEST_PRINT_ERROR = 0.006;
const LANE_WIDTH = 0.06;

/** The time of a tick, and a little more, so that rounding cannot put it in the tick before. */
function timeOnTick(tick: number): number {
  return rounded(tick / TICKS_PER_SECOND + 2e-8, 8);
}

function queryAt(seconds: number): TimedQuestion {
  return { seconds, id: 0, tick: tickAt(seconds) };
}

/** Returns why no more can be examined, if that is so. */
export async function examineOutput(state: ExamState): Promise<Message | undefined> {
  const { examinee, marks, tolerance, random } = state;
  // Coordinates of several sizes show whether it prints a fixed number of decimals, or of digits.
  const cells = COLOURS.map((colour) => {
    const [x, y] = [20 + 60 * colour, 180 - 50 * colour].map((whole) =>
      rounded(whole + random.between(0.3, 0.7), 10),
    );
    return { x, y, radius: 5, range: 1, colour };
  });
  const queries = cells.map((_, id) => ({ ...queryAt(timeOnTick(2 + id)), id }));
  const trial = await examinee.askAt('answers', { width: 220, height: 200, cells }, queries);
  const { given } = trial.reply;
  if (!given) {
    await marks.addTrouble('answers', trial);
    return message('obstacle.noAnswer');
  }
  marks.enter('answers', 'passed');

  // A cell moves along one axis, so its other coordinate is right whatever else is wrong.
  const errors = cells.map(({ x, y }, row) => [given.x[row] - x, given.y[row] - y].map(Math.abs));
  const wrongBy = (test: TestName, isWrong: (x: number, y: number) => boolean): boolean => {
    const rows = [...errors.keys()].filter((row) => isWrong(errors[row][0], errors[row][1]));
    if (rows.length > 0) marks.add({ test, exhibit: { trial, rows } });
    else marks.enter(test, 'passed');
    return rows.length > 0;
  };
  if (wrongBy('cells', (x, y) => Math.min(x, y) > LANE_WIDTH && Math.max(x, y) > 0.25)) {
    return message('obstacle.otherCells');
  }
  const allowed = allowedError(cells[0].x, tolerance);
  wrongBy('digits', (x, y) => Math.min(x, y) > allowed && Math.max(x, y) > STEP);
  examinee.rounding = roundingOf(given);
  return examinee.printError() > WIDEST_PRINT_ERROR ? message('obstacle.fewDigits') : undefined;
}

interface Clock extends ExamState {
  layout: Layout;
  /** The step that the program takes, so that a wrong speed is not taken for a wrong time. */
  step: number;
}

/** A run, with the cell and the tick that each answer shows. Either is NaN if there is none. */
interface Readings {
  test: TestName;
  trial: Trial;
  shown: Question[];
}

/** Returns why no more can be examined, if that is so. */
export async function examineTime(state: ExamState): Promise<Message | undefined> {
  const cells = [55, 63].map((start) => {
    const [x, y] = [start, start].map((whole) => rounded(whole + state.random.between(1, 4), 1));
    return { x, y, radius: 2, range: SHORT_RANGE, colour: RED };
  });
  const clock = { ...state, layout: { width: 120, height: 120, cells }, step: STEP };
  if (!(await examineTicks(clock))) return message('obstacle.noClock');
  await examineOrder(clock);
  return (await examineManyAnswers(clock)) ? undefined : message('obstacle.manyQueries');
}

/** False if the program's answers do not show which tick they come from. */
async function examineTicks(clock: Clock): Promise<boolean> {
  const { examinee, marks } = clock;
  const askAt = (test: TestName, times: number[]): Promise<Readings> =>
    ask(clock, test, times.map(queryAt));
  const short = ticksFrom(1, SHORT_TICKS);
  const whole = await askAt('whole-ticks', short.map(timeOnTick));
  if (!showsTicks(whole)) {
    const { trial } = whole;
    const turned = trial.reply.given?.colour.findIndex((colour) => colour !== RED) ?? -1;
    const details = [message('detail.turnedAlone')];
    if (turned < 0) await enter(clock, whole);
    else marks.add({ test: 'own-count', details, exhibit: { trial, rows: [turned] } });
    return false;
  }
  const between = await askAt('between-ticks', short.map(timeInTick));
  const lateIn = (tick: number): number => rounded((tick + 0.8) / TICKS_PER_SECOND, 3);
  const fifths = ticksFrom(1, 41).map((fifth) => fifth / 5);
  const isWholeOnly = !showsTicks(between) && (await skipsBetweenTicks(clock));
  const runs = isWholeOnly
    ? [whole]
    : [between, whole, await askAt('end-of-tick', ticksFrom(1, 20).map(lateIn))];
  runs.push(await askAt('round-times', fifths));
  if (!isWholeOnly) runs.push(await askAt('time-zero', [0, timeInTick(0), timeInTick(2)]));
  const timeOf = showsTicks(between) ? timeInTick : timeOnTick;
  const long = await askAt('long-wait', ticksFrom(1, LONG_TICKS + 1).map(timeOf));

  // It is `wrong-tick` only if no answer is over a tick out. A fast or slow clock drifts further.
  const isNearly = ({ trial, shown }: Readings): boolean =>
    shown.every(({ id, tick }, row) => id === 0 && Math.abs(tick - trial.queries[row].tick) <= 1);
  for (const run of [...runs, long]) {
    await enter(clock, run, runs.every(isNearly) && isNearly(run) ? 'wrong-tick' : undefined);
    run.shown.forEach(({ tick }, row) => {
      if (!examinee.times.has(tick)) examinee.times.set(tick, run.trial.queries[row].seconds);
    });
  }
  return true;
}

/** Enters `whole-ticks-only` if a query between two ticks gets no answer, even before another. */
async function skipsBetweenTicks(clock: Clock): Promise<boolean> {
  const queries = [timeInTick(5), timeOnTick(9)].map(queryAt);
  const { trial, shown } = await ask(clock, 'between-ticks', queries);
  if (Math.abs(shown.at(0)?.tick ?? NaN) > 2 && shown[0].tick < 8) return false;
  if (!trial.reply.given && !trial.reply.trouble) return false;
  const exhibit = { trial, rows: trial.reply.given ? [0, 1] : [] };
  const details = [message('detail.betweenTicks', timeInTick(5), 5)];
  for (const test of ['between-ticks', 'end-of-tick', 'time-zero'] as const) {
    clock.marks.add({ test, mistake: 'whole-ticks-only', details, exhibit });
  }
  return true;
}

async function examineOrder(clock: Clock): Promise<void> {
  const timed = (tick: number, id: number): TimedQuestion => {
    return { tick, id, seconds: clock.examinee.times.get(tick) ?? timeOnTick(tick) };
  };
  const queries = [12, 3, 18, 9, 6, 15].map((tick, row) => timed(tick, row % 2));
  const order = await ask(clock, 'order', queries);
  const inTime = queries.toSorted((a, b) => a.tick - b.tick);
  const withoutIds = inTime.map(({ tick }, row) => ({ tick, id: queries[row].id }));
  const sorts = shows(order, inTime) ? 'query-order' : undefined;
  await enter(clock, order, shows(order, withoutIds) ? 'times-without-ids' : sorts);

  const atOneTime = [1, 0, 0, 1, 1, 1, 0, 1, 0, 0, 0, 1].map((id) => timed(4, id));
  const ties = await ask(clock, 'same-time', atOneTime);
  await enter(clock, ties, ties.shown.every(({ tick }) => tick === 4) ? sorts : undefined);
  clock.examinee.needsDistinctTimes = !shows(ties);
}

/** Whether it can answer as the later scenes ask: thousands of queries, and several in a tick. */
async function examineManyAnswers(clock: Clock): Promise<boolean> {
  const { examinee, layout } = clock;
  const questions = Array.from({ length: 250 }, () => everyCell(layout, ticksFrom(1, 10))).flat();
  const askAll = async (): Promise<Readings> =>
    read(clock, 'many-answers', await examinee.ask('many', layout, questions));
  let run = await askAll();
  if (run.shown.length > 0 && !shows(run)) {
    examinee.needsOrderById = true;
    run = await askAll();
  }
  await enter(clock, run);
  return run.shown.length > 0 && shows(run);
}

async function enter({ marks }: Clock, run: Readings, mistake?: MistakeId): Promise<void> {
  const { test, trial, shown } = run;
  const wrong = firstWrongRow(shown, trial.queries);
  if (!trial.reply.given) await marks.addTrouble(test, trial);
  else if (wrong < 0) marks.enter(test, 'passed');
  else {
    const isShort = shown.length <= 6;
    const { tick } = shown[wrong];
    const details = isShort || Number.isNaN(tick) ? [] : [message('detail.fromTick', tick)];
    const rows = isShort ? [...shown.keys()] : [wrong];
    marks.add({ test, mistake, details, exhibit: { trial, rows } });
  }
}

async function ask(clock: Clock, test: TestName, queries: TimedQuestion[]): Promise<Readings> {
  return read(clock, test, await clock.examinee.askAt(test, clock.layout, queries));
}

/** A run that asks about every tick also measures the step. */
function read(clock: Clock, test: TestName, trial: Trial): Readings {
  const { given } = trial.reply;
  const places = given ? trial.queries.map((_, row) => placeOf(clock, poseAt(given, row))) : [];
  const isEveryTick = test === 'whole-ticks' || test === 'long-wait';
  if (isEveryTick) clock.step = stepOf(places.map(({ distance }) => distance)) ?? clock.step;
  const shown = places.map(({ id, distance }) => {
    const tick = Math.round(distance / clock.step);
    return { id, tick: Math.abs(distance - tick * clock.step) <= STEP / 8 ? tick : NaN };
  });
  return { test, trial, shown };
}

/** Which cell an answer is about, and how far it has gone. Any direction will do. */
function placeOf({ layout }: Clock, pose: Pose): { id: number; distance: number } {
  for (const [id, { x, y }] of layout.cells.entries()) {
    const apart = [Math.abs(pose.x - x), Math.abs(pose.y - y)];
    if (Math.min(...apart) < LANE_WIDTH) return { id, distance: Math.max(...apart) };
  }
  return { id: NaN, distance: NaN };
}

/** The program's step: the median move in one tick, made more exact by each distance travelled. */
function stepOf(distances: number[]): number | undefined {
  const strides = distances.slice(1).map((distance, row) => distance - distances[row]);
  const usual = Float64Array.from(strides.slice(0, SHORT_TICKS)).filter((stride) => stride > 0);
  let step = usual.sort().at(usual.length >> 1);
  if (step === undefined) return undefined;
  for (const distance of distances) {
    const ticks = Math.round(distance / step);
    if (ticks > 0 && Math.abs(distance / ticks - step) < step / 4) step = distance / ticks;
  }
  return Math.abs(step - STEP) * distances.length < STEP / 10 ? STEP : step;
}

/** Whether the answers come from many different ticks. */
function showsTicks({ shown }: Readings): boolean {
  return new Set(shown.map(({ tick }) => tick)).size > SHORT_TICKS / 4;
}

function shows({ shown, trial }: Readings, wanted: Question[] = trial.queries): boolean {
  return firstWrongRow(shown, wanted) < 0;
}

/** The first row that does not show the cell and the tick that are wanted, or -1. */
function firstWrongRow(shown: Question[], wanted: Question[]): number {
  return wanted.findIndex(
    ({ id, tick }, row) => shown.at(row)?.id !== id || shown[row].tick !== tick,
  );
}
