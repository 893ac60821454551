/**
 * Movement, sight and the colour rule. Rooms are asked many to a sheet, where a faulty index could
 * spoil any of them, so a failure counts only once it has been seen in a room by itself.
 */
import type { Pose } from '#shared/cells/explanation.ts';
import { COLOUR_NAMES, STEP, type Rule } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import type { Random } from '#shared/random.ts';
import { detailOf, type Mistake } from '../catalogue.ts';
import { framesOf, type Examinee, type Trial } from '../examinee.ts';
import { COLOURS, ELSEWHERE, besideGiant } from '../layout.ts';
import type { Exhibit, Marks } from '../marks.ts';
import { WIDEST_MATCH } from '../plain/reproduce.ts';
import { TOPICS, topicOf, type TestName, type Topic } from '../topics.ts';
import type { CountRoom } from './counts.ts';
import { Matcher, NO_HABITS, without, type Habits, type Match } from './match-rooms.ts';
import { sheetOf, sheetsOf, type Room, type Sheet } from './room.ts';
import type { Trusted } from './sights.ts';

/** These rooms also need other topics to be right, so an unknown fault there excuses them. */
const NEEDS: Partial<Record<TestName, Topic[]>> = {
  turning: ['sight', 'rule'],
  itself: ['rule'],
  'large-obstacle': ['movement'],
  'large-neighbour': ['sight'],
};

const MOST_RUNS_ALONE = 60;
const MOST_SPLITS = 10;

export class RoomExamination {
  /** A room that came out otherwise on its sheet than alone or elsewhere. That is the index's fault. */
  displaced: Exhibit | undefined;
  readonly #examinee: Examinee;
  readonly #random: Random;
  readonly #matcher: Matcher;
  /** For verdicts, under a tolerance that is tighter than a match. */
  readonly #strict: Matcher;
  readonly #outcomes = new Map<Room, Pose[]>();
  readonly #unanswered = new Map<Room, Trial>();
  readonly #onSheet = new Map<Room, Exhibit>();
  readonly #alone = new Map<Room, Trial>();
  readonly #matches = new Map<number, Match>();

  constructor(examinee: Examinee, rule: Rule, tolerance: Tolerance, random: Random) {
    [this.#examinee, this.#random] = [examinee, random];
    const within = (error: number): Matcher =>
      new Matcher(rule, error + examinee.printError + 1e-9);
    this.#matcher = within(WIDEST_MATCH);
    this.#strict = within(Math.min(WIDEST_MATCH, 'absolute' in tolerance ? tolerance.absolute : 1));
  }

  async ask(rooms: readonly Room[]): Promise<void> {
    const sheets = sheetsOf(rooms, this.#random);
    for (const sheet of sheets) await this.#askSheet(sheet, { splits: MOST_SPLITS });
    const unexplained = new Set(this.#unexplained());
    for (const sheet of sheets) {
      const isOdd = sheet.places.some(({ room }) => !room.isFixed && unexplained.has(room));
      if (isOdd) await this.#askBesideGiant(sheet);
    }
    for (let runs = 0; runs < MOST_RUNS_ALONE; runs++) {
      const room = this.#doubtful();
      if (!room) break;
      await this.#askAlone(room);
    }
  }

  habitsOf(colour: number): Habits {
    return this.#match(colour).habits;
  }

  /** Those that came out right, and not by one mistake undoing another. */
  trusted(rooms: readonly CountRoom[]): Trusted[] {
    return rooms
      .filter((room) => this.#fits(room, NO_HABITS) && this.#fits(room, this.habitsOf(room.colour)))
      .map((room) => [room, this.#matcher.predict(room, NO_HABITS)[0].colour]);
  }

  /** The colours whose cells go about a step the right way, with nothing near. */
  straightColours(): number[] {
    return [...this.#outcomes]
      .filter(([{ test, cells, ticks }]) => test === 'free' && cells.length === 1 && ticks === 1)
      .filter(([room, [{ x, y }]]) => {
        const [right] = this.#matcher.predict(room, NO_HABITS);
        return Math.abs(x - right.x) + Math.abs(y - right.y) < STEP / 5;
      })
      .map(([{ colour }]) => colour);
  }

  async enterIn(marks: Marks): Promise<void> {
    const isSure = (room: Room): boolean => !this.displaced || this.#alone.has(room);
    for (const room of this.#outcomes.keys()) marks.enter(room.test, 'passed');
    for (const [mistake, rooms] of this.#evidence()) {
      const shown = rooms.find((room) => this.#alone.has(room));
      const trial = shown && this.#alone.get(shown);
      const evidenceIn = (colour: number): Room[] | undefined => this.#match(colour).evidence.get(mistake);
      if (!trial || !COLOURS.some((colour) => evidenceIn(colour)?.every(isSure))) continue;
      const detail = this.#detailOf(mistake, rooms);
      marks.add({ test: shown.test, mistake, detail, exhibit: exhibitOf(trial) });
      for (const room of this.#wrong().filter(({ test }) => topicOf(test) === mistake.topic)) {
        const habits = this.habitsOf(room.colour);
        const isCause = this.#fits(room, habits) && !this.#fits(room, without(habits, mistake));
        if (isCause) marks.enter(room.test, 'wrong-answer', mistake);
      }
    }
    for (const room of this.#unexplained(this.#strict).filter(isSure)) {
      const isShown = marks.faultsIn(topicOf(room.test)).some(({ mistake }) => !mistake);
      if (isShown) marks.enter(room.test, 'wrong-answer');
      else marks.add({ test: room.test, exhibit: await this.#smallestFailure(room) });
    }
    for (const [{ test }, trial] of this.#unanswered) {
      await marks.addTrouble(test, trial, this.#examinee);
    }
  }

  /** A crash may be one room's doing, so the halves of that sheet are asked apart. */
  async #askSheet(sheet: Sheet, left: { splits: number }): Promise<void> {
    const trial = await this.#run(sheet);
    const rooms = sheet.places.map(({ room }) => room);
    if (trial.reply.given) {
      for (const [room, outcome] of outcomesOf(sheet, trial)) this.#record(room, outcome);
      for (const { room, firstId } of sheet.places) {
        this.#onSheet.set(
          room,
          exhibitOf(
            trial,
            room.cells.map((_, id) => firstId + id),
          ),
        );
      }
    } else if (trial.reply.trouble?.verdict === 'crash' && rooms.length > 1 && left.splits-- > 0) {
      const half = rooms.length >> 1;
      for (const part of [rooms.slice(0, half), rooms.slice(half)]) {
        await this.#askSheet(sheetOf(sheet.name, part, this.#random), left);
      }
      if (rooms.every((room) => this.#outcomes.has(room))) this.displaced ??= { trial, rows: [] };
    } else {
      for (const room of rooms) this.#unanswered.set(room, trial);
    }
  }

  async #askBesideGiant(sheet: Sheet): Promise<void> {
    const places = sheet.places.map(({ offset: { x, y }, ...place }) => {
      return { ...place, offset: { x: x + ELSEWHERE.x, y: y + ELSEWHERE.y } };
    });
    const moved = { ...sheet, layout: besideGiant(sheet.layout), places };
    const outcomes = outcomesOf(moved, await this.#run(moved));
    const isRight = ([room, outcome]: [Room, Pose[]]): boolean =>
      this.#matcher.fits(room, outcome, NO_HABITS);
    const cured = outcomes.filter((each) => isRight(each) && !this.#fits(each[0], NO_HABITS));
    const spoilt = outcomes.filter((each) => !isRight(each) && this.#fits(each[0], NO_HABITS));
    if (cured.length <= spoilt.length) return;
    this.displaced ??= this.#onSheet.get(cured[0][0]);
    for (const [room, outcome] of outcomes) this.#record(room, outcome);
  }

  async #askAlone(room: Room): Promise<Trial> {
    const places = [{ room, firstId: 0, offset: { x: 0, y: 0 } }];
    const sheet = { name: room.test, layout: room, places };
    const trial = await this.#run(sheet);
    this.#alone.set(room, trial);
    const outcome = outcomesOf(sheet, trial).at(0)?.[1];
    if (!outcome || this.#matcher.isSame(room, outcome, this.#outcomes.get(room) ?? []))
      return trial;
    if (!room.isFixed) this.displaced ??= this.#onSheet.get(room);
    this.#record(room, outcome);
    return trial;
  }

  #run({ name, layout, places }: Sheet): Promise<Trial> {
    const questions = places.flatMap(({ room, firstId }) =>
      room.asked.map((id) => ({ tick: room.ticks, id: firstId + id })),
    );
    return this.#examinee.ask(name, layout, questions);
  }

  #record(room: Room, outcome: Pose[]): void {
    this.#outcomes.set(room, outcome);
    this.#matches.delete(room.colour);
  }

  /** The next room to ask alone: one for each finding, or every wrong one if the index is faulty. */
  #doubtful(): Room | undefined {
    const isNew = (room: Room): boolean => !this.#alone.has(room);
    if (this.displaced)
      return this.#wrong()
        .sort((a, b) => a.colour - b.colour)
        .find(isNew);
    const unexplained = this.#unexplained();
    const byTopic = TOPICS.map((topic) =>
      unexplained.filter(({ test }) => topicOf(test) === topic),
    );
    return [...this.#evidence().values(), ...byTopic].find(
      (rooms) => rooms.length > 0 && rooms.every(isNew),
    )?.[0];
  }

  #match(colour: number): Match {
    const own = (): Map<Room, Pose[]> =>
      new Map([...this.#outcomes].filter(([room]) => room.colour === colour));
    const match = this.#matches.get(colour) ?? this.#matcher.match(own());
    this.#matches.set(colour, match);
    return match;
  }

  /** For each mistake that is named, the rooms of any colour that show it, from the smallest. */
  #evidence(): Map<Mistake, Room[]> {
    const evidence = new Map<Mistake, Room[]>();
    for (const [mistake, rooms] of COLOURS.flatMap((colour) => [...this.#match(colour).evidence])) {
      evidence.set(mistake, [...(evidence.get(mistake) ?? []), ...rooms].sort(bySize));
    }
    return evidence;
  }

  #fits(room: Room, habits: Habits, matcher = this.#matcher): boolean {
    const outcome = this.#outcomes.get(room);
    return outcome !== undefined && matcher.fits(room, outcome, habits);
  }

  #wrong(matcher = this.#matcher): Room[] {
    return [...this.#outcomes.keys()].filter((room) => !this.#fits(room, NO_HABITS, matcher));
  }

  /** The wrong rooms that no named mistake accounts for, from the smallest. */
  #unexplained(matcher = this.#matcher): Room[] {
    const rooms = this.#wrong(matcher).filter(
      (room) => !this.#fits(room, this.habitsOf(room.colour), matcher),
    );
    const faulty = rooms.filter(({ test }) => !NEEDS[test]).map(({ test }) => topicOf(test));
    return rooms
      .filter(({ test }) => !NEEDS[test]?.some((topic) => faulty.includes(topic)))
      .sort(bySize);
  }

  async #smallestFailure(room: Room): Promise<Exhibit> {
    const isUnexplained = (trial: Trial): boolean => {
      const less = { ...room, ...trial.layout, asked: trial.queries.map(({ id }) => id) };
      const outcome = less.asked.flatMap((id) => framesOf(trial).get(room.ticks)?.[id] ?? []);
      return [NO_HABITS, this.habitsOf(room.colour)].every(
        (habits) => !this.#strict.fits(less, outcome, habits),
      );
    };
    const alone = this.#alone.get(room) ?? (await this.#askAlone(room));
    return exhibitOf(await this.#examinee.shrink(alone, isUnexplained));
  }

  #detailOf(mistake: Mistake, evidence: Room[]): string | undefined {
    const colours = COLOURS.filter((colour) => this.habitsOf(colour).has(mistake));
    const details = colours.flatMap(
      (colour) => detailOf(this.habitsOf(colour).get(mistake) ?? {}) ?? [],
    );
    if (details.length > 0) return [...new Set(details)].join(' ');
    const others = [...this.#outcomes.keys()].filter(
      ({ test, colour }) =>
        !colours.includes(colour) && evidence.some((room) => room.test === test),
    );
    if (others.length === 0 || !others.every((room) => this.#fits(room, NO_HABITS)))
      return undefined;
    return `It shows only in ${colours.map((colour) => COLOUR_NAMES[colour]).join(' and ')} cells.`;
  }
}

function bySize(a: Room, b: Room): number {
  return a.cells.length - b.cells.length || a.ticks - b.ticks;
}

/** In each room's own coordinates. None if the program gave no answers. */
function outcomesOf({ places }: Sheet, trial: Trial): [Room, Pose[]][] {
  const frames = framesOf(trial);
  return places.flatMap(({ room, firstId, offset }): [Room, Pose[]][] => {
    const poses = room.asked.flatMap((id) => frames.get(room.ticks)?.[firstId + id] ?? []);
    const outcome = poses.map(({ x, y, colour }) => ({ x: x - offset.x, y: y - offset.y, colour }));
    return outcome.length > 0 ? [[room, outcome]] : [];
  });
}

function exhibitOf(trial: Trial, ids?: number[]): Exhibit {
  const rows = [...trial.queries.keys()].filter(
    (row) => ids?.includes(trial.queries[row].id) ?? true,
  );
  return { trial, rows: trial.reply.given ? rows : [], ids };
}
