/**
 * Asks the rooms. On a sheet a faulty index could spoil any of them, so a fault counts only once one
 * of its rooms has failed by itself, and, if there is any doubt, in many other places too.
 */
import type { Pose } from '#shared/cells/explanation.ts';
import type { Random } from '#shared/random.ts';
import { framesOf, type Examinee, type Trial } from '../examinee.ts';
import { besideGiant } from '../layout.ts';
import type { Exhibit, Marks } from '../marks.ts';
import type { Outcomes } from './outcomes.ts';
import { MOST_CELLS, sheetOf, sheetsOf, type Place, type Room, type Sheet } from './room.ts';

const MOST_RETRIES = 40;
const MOST_SPLITS = 10;
const COPIES = 12;

export class RoomExamination {
  readonly #examinee: Examinee;
  readonly #outcomes: Outcomes;
  readonly #random: Random;
  readonly #firstAsked = new Map<Room, { trial: Trial; place: Place }>();
  readonly #copied = new Set<Room>();
  readonly #alone = new Map<Room, Trial>();
  /** A run in which rooms did otherwise than alone or elsewhere. That is the index's fault. */
  #displaced: { trial: Trial; place?: Place } | undefined;

  constructor(examinee: Examinee, outcomes: Outcomes, random: Random) {
    [this.#examinee, this.#outcomes, this.#random] = [examinee, outcomes, random];
  }

  async ask(rooms: readonly Room[]): Promise<void> {
    for (const sheet of sheetsOf(rooms, this.#random)) {
      await this.#askSheet(sheet, { splits: MOST_SPLITS });
    }
    for (let retries = 0; retries < MOST_RETRIES; retries++) {
      const faults = this.#outcomes.faults();
      const doubtful = faults.find((fault) => !fault.rooms.some((room) => this.#alone.has(room)));
      if (!doubtful) break;
      const [room] = doubtful.rooms;
      const mayBeIndex = !room.isFixed && (!doubtful.mistake || this.#displaced);
      await (mayBeIndex && !this.#copied.has(room) ? this.#askCopies(room) : this.#askAlone(room));
    }
  }

  async enterIn(marks: Marks): Promise<void> {
    for (const [{ test }, { trial }] of this.#firstAsked) {
      if (trial.reply.given) marks.enter(test, 'passed');
      else await marks.addTrouble(test, trial, this.#examinee);
    }
    for (const { mistake, detail, rooms, tests } of this.#outcomes.faults()) {
      const room = rooms.find((each) => this.#alone.has(each));
      const trial = room && this.#alone.get(room);
      if (!trial) continue;
      const exhibit = mistake ? exhibitOf(trial) : await this.#withFewerCells(room, trial);
      marks.add({ test: room.test, mistake, detail, exhibit });
      for (const test of tests) marks.enter(test, 'wrong-answer', mistake);
    }
  }

  /** After the crowds, which may have named the cause. */
  async enterDisplaced(marks: Marks): Promise<void> {
    const test = 'rooms-together';
    if (!this.#displaced) return marks.enter(test, 'passed');
    const { trial, place } = this.#displaced;
    if (!place) return marks.addTrouble(test, trial, this.#examinee);
    const cause = marks.indexFault();
    if (cause) return marks.enter(test, 'wrong-answer', cause);
    const exhibit = await this.#withFewerBystanders(place, trial);
    marks.add({ test, detail: 'These cells give another answer alone, or elsewhere.', exhibit });
  }

  /** A crash may be one room's doing, so the halves of that sheet are asked apart. */
  async #askSheet(sheet: Sheet, left: { splits: number }): Promise<void> {
    const trial = await this.#run(sheet);
    const rooms = sheet.places.map(({ room }) => room);
    for (const place of sheet.places) this.#firstAsked.set(place.room, { trial, place });
    for (const [room, outcome] of outcomesOf(sheet.places, trial))
      this.#outcomes.set(room, outcome);
    if (trial.reply.trouble?.verdict !== 'crash' || rooms.length === 1 || left.splits-- <= 0)
      return;
    for (const half of [rooms.slice(0, rooms.length >> 1), rooms.slice(rooms.length >> 1)]) {
      await this.#askSheet(sheetOf(sheet.name, half, this.#random), left);
    }
    const isAnswered = (room: Room): unknown => this.#firstAsked.get(room)?.trial.reply.given;
    if (rooms.every(isAnswered)) this.#displaced ??= { trial };
  }

  /** Asks one room in many places, with as many other wrong ones as fit. One right copy clears each. */
  async #askCopies(doubtful: Room): Promise<void> {
    this.#copied.add(doubtful);
    const others = this.#outcomes.wrongRooms().filter(({ isFixed }) => !isFixed);
    let cells = 0;
    const rooms = [...Array<Room>(COPIES).fill(doubtful), ...others].filter(
      (room) => (cells += room.cells.length) <= MOST_CELLS,
    );
    const sheet = sheetOf('copies', rooms, this.#random);
    const trial = await this.#run({ ...sheet, layout: besideGiant(sheet.layout) });
    const cleared = outcomesOf(sheet.places, trial).filter((each) =>
      this.#outcomes.isExplained(...each),
    );
    for (const [room, outcome] of cleared) this.#revise(room, outcome);
  }

  async #askAlone(room: Room): Promise<void> {
    const places = [placeAlone(room)];
    const trial = await this.#run({ name: room.test, layout: room, places });
    this.#alone.set(room, trial);
    for (const [, outcome] of outcomesOf(places, trial)) this.#revise(room, outcome);
  }

  #revise(room: Room, outcome: Pose[]): void {
    const isOtherwise = !room.isFixed && !this.#outcomes.isAsBefore(room, outcome);
    if (isOtherwise) this.#displaced ??= this.#firstAsked.get(room);
    this.#outcomes.set(room, outcome);
  }

  #run({ name, layout, places }: Sheet): Promise<Trial> {
    const questions = places.flatMap(({ room, firstId }) =>
      room.asked.map((id) => ({ tick: room.ticks, id: firstId + id })),
    );
    return this.#examinee.ask(name, layout, questions);
  }

  async #withFewerCells(room: Room, alone: Trial): Promise<Exhibit> {
    const isOdd = (trial: Trial): boolean => {
      const less = { ...room, ...trial.layout, asked: trial.queries.map(({ id }) => id) };
      return outcomesOf([placeAlone(less)], trial).some(
        (each) => !this.#outcomes.isExplained(...each),
      );
    };
    return exhibitOf(await this.#examinee.shrink(alone, isOdd));
  }

  async #withFewerBystanders({ room, firstId, offset }: Place, sheet: Trial): Promise<Exhibit> {
    const own = sheet.layout.cells.slice(firstId, firstId + room.cells.length);
    const idsIn = ({ layout }: Trial): number[] => own.map((cell) => layout.cells.indexOf(cell));
    const isOtherwise = (trial: Trial): boolean =>
      outcomesOf([{ room, firstId: idsIn(trial)[0], offset }], trial).some(
        (each) => !this.#outcomes.isAsBefore(...each),
      );
    const smallest = await this.#examinee.shrink(sheet, isOtherwise, own);
    return exhibitOf(smallest, idsIn(smallest));
  }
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
