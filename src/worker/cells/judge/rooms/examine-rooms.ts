/**
 * Asks the rooms, many on each sheet. A faulty index could make any room on a sheet go wrong, so a
 * fault counts only after one of its rooms has also failed alone. If the index is in doubt, the room
 * must fail in many other places too.
 */
import { message } from '#messages/message.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { Random } from '#shared/random.ts';
import { SHORT_TICKS } from '../clock.ts';
import { endedBadly, framesOf, type Reason, type Trial } from '../examinee.ts';
import { besideGiant } from '../layout.ts';
import type { ExamState, Exhibit } from '../marks.ts';
import { topicOf } from '../topics.ts';
import { Outcomes, testsAmong, type Fault } from './outcomes.ts';
import { MOST_CELLS, sheetOf, sheetsOf, type Place, type Room, type Sheet } from './room.ts';

const MOST_RETRIES = 40;
const MOST_SPLITS = 10;
const COPIES = 12;
/** Streams of the seed: one lays out every half of a sheet, and those after it each sheet of copies. */
const SPLIT_STREAM = 3;
/** A mistake that shows in this many rooms is named even if the index loses cells at random. */
const SURE_ROOMS = 4;
/** Stopping at the first obstacle found fails this test in some places, even with a right index. */
const ORDER_MATTERS = 'two-obstacles';

export class RoomExamination {
  readonly outcomes: Outcomes;
  readonly #state: ExamState;
  readonly #firstAsked = new Map<Room, { trial: Trial; place: Place }>();
  /** A doubtful room is asked again in copies, then beside a giant, and at last alone. */
  readonly #retries = new Map<Room, number>();
  readonly #alone = new Map<Room, Trial>();
  /** The rooms that were wrong in some copy, even with a giant cell to widen every search. */
  readonly #wrongInCopies = new Set<Room>();
  /** The first sheet on which a room's answer differed from its answer alone or elsewhere. */
  #displaced: { trial: Trial; place?: Place } | undefined;
  #copiesStream = SPLIT_STREAM;

  constructor(state: ExamState) {
    this.#state = state;
    this.outcomes = new Outcomes(state);
  }

  /** Asks them all, and then again until each fault has been seen in a room by itself. */
  async ask(rooms: readonly Room[]): Promise<void> {
    const { examinee, random } = this.#state;
    const shortenedIfNeeded = (room: Room): Room =>
      examinee.times.has(room.ticks) || room.ticks < SHORT_TICKS
        ? room
        : { ...room, ticks: SHORT_TICKS - 1 };
    for (const sheet of sheetsOf(rooms.map(shortenedIfNeeded), random)) {
      await this.#askSheet(sheet, 'question', { splits: MOST_SPLITS });
    }
    for (let retries = 0; retries < MOST_RETRIES; retries++) {
      const faults = this.outcomes.faults();
      const doubtful = faults.find((fault) => !fault.rooms.some((room) => this.#alone.has(room)));
      if (!doubtful) break;
      const [room] = doubtful.rooms;
      const isPuzzling = !doubtful.mistake && room.test !== ORDER_MATTERS;
      const mayBeIndex = !room.isFixed && (isPuzzling || examinee.dependsOnPlace);
      const tried = this.#retries.get(room) ?? 0;
      this.#retries.set(room, tried + 1);
      if (mayBeIndex && tried === 0) await this.#askCopies(room);
      else if (mayBeIndex && tried === 1) await this.#askBesideGiant(room);
      else await this.#askAlone(room, purposeAlone(doubtful));
    }
  }

  async enterMarks(): Promise<void> {
    const { marks } = this.#state;
    for (const [{ test }, { trial }] of this.#firstAsked) {
      if (trial.reply.given) marks.enter(test, 'passed');
      else await marks.addTrouble(test, trial);
    }
    const isErratic = this.#isErratic();
    for (const fault of this.outcomes.faults()) {
      if (isErratic && !isSure(fault)) continue;
      const { mistake, details, rooms, tests } = fault;
      const room = rooms.find((each) => this.#alone.has(each));
      const trial = room && this.#alone.get(room);
      if (!trial) continue;
      const exhibit = mistake ? exhibitOf(trial) : await this.#withFewerCells(room, trial);
      marks.add({ test: room.test, mistake, details, exhibit });
      for (const test of tests) marks.enter(test, 'wrong-answer', mistake);
    }
  }

  /** Call it after the crowds, which may have named the index's mistake. */
  async enterIndexMarks(): Promise<void> {
    await this.#enterTogether();
    const failure = this.#state.marks.faultsIn('index').at(0);
    if (!failure || !this.#isErratic()) return;
    failure.details = [...(failure.details ?? []), message('detail.hidesOthers')];
  }

  /** Whether the index loses cells at random, which can look like another mistake in a few rooms. */
  #isErratic(): boolean {
    return [...this.#wrongInCopies].some((room) => this.outcomes.isExplained(room));
  }

  /** Marks the test of whether rooms give the same answers on a sheet as alone. */
  async #enterTogether(): Promise<void> {
    const { marks } = this.#state;
    const test = 'rooms-together';
    const { trial, place } = this.#displaced ?? {};
    const cause = marks.indexFault();
    // An unknown mistake in the room's own topic may depend on the order in which cells are found.
    const hasOtherCause =
      place && marks.faultsIn(topicOf(place.room.test)).some(({ mistake }) => !mistake);
    if (!trial || (hasOtherCause && !cause)) marks.enter(test, 'passed');
    else if (!place) await marks.addTrouble(test, trial);
    else if (cause ?? marks.faultsIn('index').at(0)) marks.enter(test, 'wrong-answer', cause);
    else {
      const exhibit = await this.#withFewerBystanders(place, trial);
      marks.add({ test, details: [message('detail.dependsOnPlace')], exhibit });
    }
  }

  /** One test may cause a crash or a NaN, so a sheet without answers is split and asked again. */
  async #askSheet(
    sheet: Sheet,
    purpose: Reason['purpose'],
    left: { splits: number },
  ): Promise<void> {
    const trial = await this.#run(sheet, purpose);
    for (const place of sheet.places) this.#firstAsked.set(place.room, { trial, place });
    for (const each of outcomesOf(sheet.places, trial)) this.outcomes.set(...each);
    const rooms = sheet.places.map(({ room }) => room);
    const tests = testsAmong(rooms);
    if (!endedBadly(trial) || tests.length === 1 || left.splits-- <= 0) return;
    for (const half of [tests.slice(0, tests.length >> 1), tests.slice(tests.length >> 1)]) {
      const own = rooms.filter(({ test }) => half.includes(test));
      const random = Random.fromSeed(this.#state.seed, SPLIT_STREAM);
      await this.#askSheet(sheetOf(sheet.name, own, random), 'split', left);
    }
    const isAnswered = (room: Room): unknown => this.#firstAsked.get(room)?.trial.reply.given;
    if (rooms.every(isAnswered)) this.#displaced ??= { trial };
  }

  /** Asks one room in many places, with other wrong ones. A room is right if any copy of it is. */
  async #askCopies(doubtful: Room): Promise<void> {
    const others = this.outcomes.wrongRooms().filter(({ isFixed }) => !isFixed);
    let cells = 0;
    const rooms = [...Array<Room>(COPIES).fill(doubtful), ...others].filter(
      (room) => (cells += room.cells.length) <= MOST_CELLS,
    );
    const sheet = sheetOf('copies', rooms, Random.fromSeed(this.#state.seed, ++this.#copiesStream));
    const trial = await this.#run({ ...sheet, layout: besideGiant(sheet.layout) }, 'doubt');
    const outcomes = outcomesOf(sheet.places, trial);
    const cleared = outcomes.filter((each) => this.outcomes.isExplained(...each));
    for (const each of outcomes) {
      if (cleared.includes(each)) this.#revise(...each);
      else this.#wrongInCopies.add(each[0]);
    }
  }

  /** A wrong outcome beside a giant is not kept, since the giant may be its cause. */
  async #askBesideGiant(room: Room): Promise<void> {
    const places = [placeAlone(room)];
    const trial = await this.#run({ name: room.test, layout: besideGiant(room), places }, 'doubt');
    for (const each of outcomesOf(places, trial)) {
      if (this.outcomes.isExplained(...each)) this.#revise(...each);
    }
  }

  async #askAlone(room: Room, purpose: Reason['purpose']): Promise<void> {
    const places = [placeAlone(room)];
    const trial = await this.#run({ name: room.test, layout: room, places }, purpose);
    this.#alone.set(room, trial);
    for (const each of outcomesOf(places, trial)) this.#revise(...each);
  }

  /** Records a new outcome. One that differs from the last casts doubt on the index. */
  #revise(room: Room, outcome: Pose[]): void {
    if (!room.isFixed && !this.outcomes.isAsBefore(room, outcome)) {
      this.#displaced ??= this.#firstAsked.get(room);
      this.#state.examinee.dependsOnPlace ||= room.test !== ORDER_MATTERS;
    }
    this.outcomes.set(room, outcome);
  }

  #run({ name, layout, places }: Sheet, purpose: Reason['purpose']): Promise<Trial> {
    const questions = places.flatMap(({ room, firstId }) =>
      room.asked.map((id) => ({ tick: room.ticks, id: firstId + id })),
    );
    const guess = (blamesIndex: boolean): Pose[] => this.#likelyPoses(places, blamesIndex);
    return this.#state.examinee.ask(name, layout, questions, { purpose, guess });
  }

  /** By id, in the sheet's coordinates. */
  #likelyPoses(places: Place[], blamesIndex: boolean): Pose[] {
    const poses: Pose[] = [];
    for (const { room, firstId, offset } of places) {
      this.outcomes.likelyOutcome(room, blamesIndex).forEach(({ x, y, colour }, at) => {
        poses[firstId + room.asked[at]] = { x: x + offset.x, y: y + offset.y, colour };
      });
    }
    return poses;
  }

  async #withFewerCells(room: Room, alone: Trial): Promise<Exhibit> {
    const culpritsIn = (trial: Trial): number[] | undefined => {
      const less = { ...room, ...trial.layout, asked: trial.queries.map(({ id }) => id) };
      const outcomes = outcomesOf([placeAlone(less)], trial);
      return outcomes.every((each) => this.outcomes.isExplained(...each)) ? undefined : [];
    };
    return exhibitOf(await this.#state.examinee.shrink(alone, culpritsIn));
  }

  async #withFewerBystanders({ room, firstId, offset }: Place, sheet: Trial): Promise<Exhibit> {
    const own = sheet.layout.cells.slice(firstId, firstId + room.cells.length);
    const culpritsIn = (trial: Trial): number[] | undefined => {
      const ids = own.map((cell) => trial.layout.cells.indexOf(cell));
      const outcomes = outcomesOf([{ room, firstId: ids[0], offset }], trial);
      return outcomes.every((each) => this.outcomes.isAsBefore(...each)) ? undefined : ids;
    };
    const smallest = await this.#state.examinee.shrink(sheet, culpritsIn);
    return exhibitOf(smallest, culpritsIn(smallest));
  }
}

/** Whether an index that loses cells at random could not have caused it. */
function isSure({ mistake, rooms }: Fault): boolean {
  return rooms.some(({ isFixed }) => isFixed) || (!!mistake && rooms.length >= SURE_ROOMS);
}

function purposeAlone(fault: Fault): Reason['purpose'] {
  if (!fault.mistake) return 'doubt';
  return isSure(fault) ? 'illustrate' : 'confirm';
}

function placeAlone(room: Room): Place {
  return { room, firstId: 0, offset: { x: 0, y: 0 } };
}

/** In each room's own coordinates. None if the program gave no answers. */
function outcomesOf(places: Place[], trial: Trial): [Room, Pose[]][] {
  const frames = framesOf(trial);
  return places.flatMap(({ room, firstId, offset }): [Room, Pose[]][] => {
    const poses = room.asked.flatMap((id) => frames.get(room.ticks)?.[firstId + id] ?? []);
    const outcome = poses.map(({ x, y, colour }) => ({ x: x - offset.x, y: y - offset.y, colour }));
    return outcome.length > 0 ? [[room, outcome]] : [];
  });
}

function exhibitOf(trial: Trial, ids?: number[]): Exhibit {
  const rows = trial.queries.flatMap(({ id }, row) => (!ids || ids.includes(id) ? [row] : []));
  return { trial, rows: trial.reply.given ? rows : [], ids };
}
