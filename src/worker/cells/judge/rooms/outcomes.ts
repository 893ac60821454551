/**
 * Works out which mistakes explain a program's answers in the rooms. For each colour in turn, the
 * plain program is given whichever mistakes bring its answers nearer to those. A mistake is named only
 * if every room in one of its tests then matches: those that show it, and the controls that do not.
 */
import { message, type Message } from '#messages/message.ts';
import { poseAt } from '#shared/cells/answers.ts';
import { STEP } from '#shared/cells/constants.ts';
import { describeMiscount, type MistakeId } from '#shared/cells/diagnosis.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { colourName, type Rule } from '#shared/cells/scene.ts';
import { COLOURS, toArena } from '../layout.ts';
import type { ExamState } from '../marks.ts';
import { MISTAKES, unnamedVariants, type Mistake } from '../mistakes.ts';
import { WIDEST_MATCH, afterTicks } from '../plain/program.ts';
import { Quirks, type Variant } from '../plain/quirks.ts';
import { TOPICS, topicOf, type TestName, type Topic } from '../topics.ts';
import type { Room } from './room.ts';

/** A mistake, or a topic's failures that have no name. */
export interface Fault {
  mistake?: MistakeId;
  details?: Message[];
  /** The rooms that show it, from the smallest. */
  rooms: Room[];
  /** Every test of its topic that it fails. */
  tests: TestName[];
}

/** The way in which a program makes a mistake, and the rooms that prove it. */
interface Habit {
  mistake: Mistake;
  variant: Variant;
  proof: Room[];
}

/** These tests depend on other topics, so they are not blamed if one of those has an unknown fault. */
const NEEDS: Partial<Record<TestName, Topic[]>> = {
  turning: ['sight', 'rule'],
  itself: ['rule'],
  'near-wall': ['movement'],
  'large-obstacle': ['movement'],
  'large-neighbour': ['sight'],
};

const MOST_PASSES = 4;

export class Outcomes {
  readonly #rule: Rule;
  readonly #printError: number;
  /** It decides which rooms are wrong. Mistakes are always fitted within `WIDEST_MATCH`. */
  readonly #tolerance: number;
  readonly #given = new Map<Room, Pose[]>();
  readonly #wrong = new Set<Room>();
  readonly #habits = new Map<number, Habit[]>();
  /** A cache, by quirks. Each new outcome starts the fit again, and that needs mostly the same ones. */
  readonly #predictions = new Map<string, Map<Room, Pose[]>>();

  constructor({ rule, examinee, tolerance }: ExamState) {
    [this.#rule, this.#printError] = [rule, examinee.printError()];
    this.#tolerance = Math.min(
      'absolute' in tolerance ? tolerance.absolute : Infinity,
      WIDEST_MATCH,
    );
  }

  /** Records the program's answers for a room's asked cells, in place of any earlier ones. */
  set(room: Room, outcome: Pose[]): void {
    this.#given.set(room, outcome);
    this.#habits.delete(room.colour);
    if (this.#fits(room, [], this.#tolerance)) this.#wrong.delete(room);
    else this.#wrong.add(room);
  }

  /** The colours that the program moves about a step the right way, when nothing blocks them. */
  straightColours(): number[] {
    const strays = [...this.#given].filter(([room, [{ x, y, colour }]]) => {
      const isFree = room.shows === 'colour' || (room.test === 'free' && room.cells.length === 1);
      if (!isFree || room.ticks > 1 || colour !== room.colour) return false;
      const [right] = predict(room, this.#rule);
      return Math.abs(x - right.x) + Math.abs(y - right.y) > STEP / 5;
    });
    return COLOURS.filter((colour) => !strays.some(([room]) => room.colour === colour));
  }

  /** The smallest come first. */
  wrongRooms(): Room[] {
    return [...this.#wrong].sort((a, b) => a.cells.length - b.cells.length || a.ticks - b.ticks);
  }

  /** Whether an outcome is the same as the one recorded for the room. */
  isAsBefore(room: Room, outcome: Pose[]): boolean {
    return this.#isSame(room, outcome, this.#given.get(room));
  }

  /** Whether an outcome is right, or what the named mistakes would give. */
  isExplained(room: Room, outcome = this.#given.get(room)): boolean {
    return this.waysOf(room.colour).some((variants) =>
      this.#isSame(room, this.#predictor(variants)(room), outcome, this.#tolerance),
    );
  }

  /** What a room will do elsewhere: the same, unless the index is to blame for what is unexplained. */
  likelyOutcome(room: Room, blamesIndex: boolean): Pose[] {
    const given = blamesIndex && !this.isExplained(room) ? undefined : this.#given.get(room);
    return given ?? this.#predictor(variantsOf(this.#habitsOf(room.colour)))(room);
  }

  /** Whether a room is right, and not just because one mistake undoes another. */
  isSound(room: Room): boolean {
    return this.#fits(room, []) && this.#fits(room, variantsOf(this.#habitsOf(room.colour)));
  }

  /** How cells of a colour may behave: rightly, with their own mistakes, or with any colour's. */
  waysOf(colour: number): Variant[][] {
    const own = this.#habitsOf(colour);
    return [[], variantsOf(own), variantsOf([...this.#allHabits(), ...own])];
  }

  faults(): Fault[] {
    const wrong = this.wrongRooms();
    const named = MISTAKES.flatMap((mistake): Fault[] => {
      const habits = this.#allHabits().filter((habit) => habit.mistake === mistake);
      const rooms = wrong.filter((room) => habits.some(({ proof }) => proof.includes(room)));
      if (rooms.length === 0) return [];
      const isCause = (room: Room): boolean => {
        const own = this.#habitsOf(room.colour);
        const others = own.filter((habit) => habit.mistake !== mistake);
        return this.#fits(room, variantsOf(own)) && !this.#fits(room, variantsOf(others));
      };
      const failed = wrong.filter((room) => topicOf(room.test) === mistake.topic && isCause(room));
      const details = this.#detailsOf(habits);
      return [{ mistake: mistake.id, details, rooms, tests: testsAmong(failed) }];
    });

    const odd = wrong.filter((room) => !this.isExplained(room));
    const faulty = odd.filter(({ test }) => !NEEDS[test]).map(({ test }) => topicOf(test));
    const unnamed = TOPICS.flatMap((topic): Fault[] => {
      const rooms = odd.filter(({ test }) => {
        // A limit on the number of neighbours also fails `large-shares`. The crowds find that one.
        const isExcused =
          test === 'large-shares' || NEEDS[test]?.some((each) => faulty.includes(each));
        return topicOf(test) === topic && !isExcused;
      });
      return rooms.length > 0 ? [{ rooms, tests: testsAmong(rooms) }] : [];
    });
    return [...named, ...unnamed];
  }

  #allHabits(): Habit[] {
    return COLOURS.flatMap((colour) => this.#habitsOf(colour));
  }

  #habitsOf(colour: number): Habit[] {
    const rooms = (): Room[] => [...this.#given.keys()].filter((room) => room.colour === colour);
    const habits = this.#habits.get(colour) ?? this.#findHabits(rooms());
    this.#habits.set(colour, habits);
    return habits;
  }

  /** The proven mistakes that best explain these rooms, which are all about one colour. */
  #findHabits(rooms: Room[]): Habit[] {
    let suspects = MISTAKES.filter((each) =>
      ownRooms(each, rooms).some((room) => this.#wrong.has(room)),
    );
    for (;;) {
      // Two mistakes may fit only together, so after a near fit, start again with all assumed.
      const all = suspects.map((mistake) => ({ mistake, variant: mistake.variants[0], proof: [] }));
      const misfitsOf = (fit: Habit[]): number => this.#misfits(rooms, variantsOf(fit)).length;
      const first = this.#bestFit([], suspects, rooms);
      const misfits = misfitsOf(first);
      const isNear = misfits > 0 && misfits < rooms.length / 10;
      const second = isNear ? this.#bestFit(all, suspects, rooms) : undefined;
      const fitted = second && misfitsOf(second) < misfits ? second : first;
      const habits = fitted.map((each) => ({ ...each, proof: this.#proofOf(each, fitted, rooms) }));
      // A false suspect can hide the proof of a true one, so drop only the worst, and fit again.
      const misfitShare = ({ mistake }: Habit): number => {
        const own = ownRooms(mistake, rooms);
        return this.#misfits(own, variantsOf(habits)).length / own.length;
      };
      const unproven = habits.filter(({ proof }) => proof.length === 0);
      const worst = unproven.sort((a, b) => misfitShare(b) - misfitShare(a)).at(0);
      if (!worst) return habits;
      suspects = suspects.filter((each) => each !== worst.mistake);
    }
  }

  /** Each suspect in turn takes its best variant or none, given the others, until nothing changes. */
  #bestFit(start: Habit[], suspects: Mistake[], rooms: Room[]): Habit[] {
    let habits = start;
    for (let pass = 0, hasChanged = true; hasChanged && pass < MOST_PASSES; pass++) {
      hasChanged = false;
      for (const mistake of suspects) {
        const others = habits.filter((habit) => habit.mistake !== mistake);
        const fewest = (options: Variant[], among: Room[]): Variant[] => {
          let least = Infinity;
          const counts = options.map((each) => {
            const { length } = this.#misfits(among, [...variantsOf(others), each], least + 1);
            least = Math.min(least, length);
            return length;
          });
          return options.filter((_, at) => counts[at] === least);
        };
        const [none, own] = [{}, ownRooms(mistake, rooms)];
        const isNeeded = this.#misfits(own, variantsOf(others)).length > 0;
        const tied = isNeeded ? fewest([none, ...mistake.variants], own) : [none];
        // After the first pass, a tie in the mistake's own rooms is settled by all the rooms.
        const [variant] = tied[0] === none || pass === 0 ? tied : fewest(tied, rooms);
        hasChanged ||=
          variant !== (habits.find((habit) => habit.mistake === mistake)?.variant ?? none);
        habits = variant === none ? others : [...others, { mistake, variant, proof: [] }];
      }
    }
    return habits;
  }

  /**
   * The wrong rooms that only this habit explains. A test gives such proof if the habit fits every
   * room in it, and no rival fits as well. The rivals are the unnamed mistakes, and those of sight,
   * since seeing the wrong cells can change any colour.
   */
  #proofOf(habit: Habit, habits: Habit[], rooms: Room[]): Room[] {
    const others = variantsOf(habits.filter((each) => each !== habit));
    const absent = MISTAKES.filter(
      (each) => each.topic === 'sight' && !habits.some(({ mistake }) => mistake === each),
    );
    const rivals = [...unnamedVariants(this.#rule), ...absent.flatMap(({ variants }) => variants)];
    const misfitsOf = (variant: Variant, among: Room[], most?: number): number =>
      this.#misfits(among, [...others, variant], most).length;
    const overall = misfitsOf(habit.variant, rooms);
    return habit.mistake.tests.flatMap((test) => {
      const own = rooms.filter((room) => room.test === test);
      const isRival = (rival: Variant): boolean =>
        misfitsOf(rival, own, 1) === 0 && misfitsOf(rival, rooms, overall + 1) <= overall;
      if (misfitsOf(habit.variant, own, 1) > 0 || rivals.some(isRival)) return [];
      return this.#misfits(own, others).filter((room) => !this.#fits(room, []));
    });
  }

  /** Which colours are miscounted, or else which colours make the mistake, if only some do. */
  #detailsOf(habits: Habit[]): Message[] {
    const miscounts = [...new Set(variantsOf(habits))].flatMap(
      (each) => each.miscount ?? each.mistally ?? [],
    );
    if (miscounts.length > 0) return miscounts.map(describeMiscount);
    const colours = habits.map(({ proof }) => proof[0].colour);
    const tests = testsAmong(habits.flatMap(({ proof }) => proof));
    const rest = [...this.#given.keys()].filter(
      (room) => tests.includes(room.test) && !colours.includes(room.colour),
    );
    if (rest.length === 0 || rest.some((room) => this.#wrong.has(room))) return [];
    return [message('detail.onlyColours', colours.map(colourName))];
  }

  /** The rooms in which these variants do not give the program's answers. It stops after `most`. */
  #misfits(rooms: Room[], variants: Variant[], most = Infinity): Room[] {
    const predicted = this.#predictor(variants);
    const found: Room[] = [];
    for (const room of rooms) {
      if (found.length === most) break;
      if (!this.#isSame(room, predicted(room), this.#given.get(room))) found.push(room);
    }
    return found;
  }

  #fits(room: Room, variants: Variant[], within = WIDEST_MATCH): boolean {
    return this.#isSame(room, this.#predictor(variants)(room), this.#given.get(room), within);
  }

  #predictor(variants: Variant[]): (room: Room) => Pose[] {
    const key = JSON.stringify(new Quirks(this.#rule, variants));
    const known = this.#predictions.get(key) ?? new Map<Room, Pose[]>();
    this.#predictions.set(key, known);
    return (room) => {
      const poses = known.get(room) ?? predict(room, this.#rule, variants);
      known.set(room, poses);
      return poses;
    };
  }

  #isSame({ shows }: Room, a: Pose[], b: Pose[] | undefined, within = WIDEST_MATCH): boolean {
    const error = within + this.#printError + 1e-9;
    return !!b?.every(({ x, y, colour }, at) =>
      shows === 'colour'
        ? colour === a[at].colour
        : Math.max(Math.abs(x - a[at].x), Math.abs(y - a[at].y)) <= error,
    );
  }
}

/** The asked cells of a room, as the plain program leaves them. */
export function predict(room: Room, rule: Rule, variants: Variant[] = []): Pose[] {
  const cells = afterTicks(toArena(room), room.ticks, new Quirks(rule, variants));
  return room.asked.map((id) => poseAt(cells, id));
}

function variantsOf(habits: Habit[]): Variant[] {
  return habits.map(({ variant }) => variant);
}

function ownRooms({ tests }: Mistake, rooms: Room[]): Room[] {
  return rooms.filter(({ test }) => tests.includes(test));
}

export function testsAmong(rooms: Room[]): TestName[] {
  return [...new Set(rooms.map(({ test }) => test))];
}
