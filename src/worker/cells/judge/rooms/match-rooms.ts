/**
 * The verdict on rooms, from their outcomes alone. For each colour apart, the plain program takes on
 * whichever mistakes bring it nearer to the program's answers, each judged by its own rooms. A
 * mistake is named only if one of its tests then fits room for room, evidence and controls alike.
 */
import { poseAt } from '#shared/cells/answers.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { MISTAKES, type Mistake } from '../catalogue.ts';
import { toArena } from '../layout.ts';
import { afterTicks } from '../plain/program.ts';
import { quirksOf, type Variant } from '../plain/quirks.ts';
import type { Room } from './room.ts';

/** The asked cells of each room that was answered. */
export type Outcomes = ReadonlyMap<Room, Pose[]>;

/** The ways in which a program departs from the rules. */
export type Habits = ReadonlyMap<Mistake, Variant>;

export const NO_HABITS: Habits = new Map();

export interface Match {
  habits: Habits;
  /** For each mistake, the rooms that show it, from the smallest. */
  evidence: Map<Mistake, Room[]>;
}

const MOST_PASSES = 4;

export class Matcher {
  readonly #rule: Rule;
  readonly #error: number;

  /** `error` is how far a coordinate may be from the one that it stands for. */
  constructor(rule: Rule, error: number) {
    [this.#rule, this.#error] = [rule, error];
  }

  predict(room: Room, habits: Habits): Pose[] {
    const cells = afterTicks(toArena(room), room.ticks, quirksOf(this.#rule, habits.values()));
    return room.asked.map((id) => poseAt(cells, id));
  }

  isSame({ shows }: Room, a: Pose[], b: Pose[]): boolean {
    return a.every(({ x, y, colour }, at) =>
      shows === 'colour'
        ? colour === b[at].colour
        : Math.max(Math.abs(x - b[at].x), Math.abs(y - b[at].y)) <= this.#error,
    );
  }

  fits(room: Room, outcome: Pose[], habits: Habits): boolean {
    return this.isSame(room, outcome, this.predict(room, habits));
  }

  /** The rooms are all of one colour. */
  match(outcomes: Outcomes): Match {
    const misfits = (rooms: Room[], habits: Habits): Room[] =>
      rooms.filter((room) => !this.fits(room, outcomes.get(room) ?? [], habits));
    const all = [...outcomes.keys()];
    const wrong = new Set(misfits(all, NO_HABITS));
    const roomsOf = ({ tests }: Mistake): Room[] => all.filter(({ test }) => tests.includes(test));
    let suspects = MISTAKES.filter((mistake) => roomsOf(mistake).some((room) => wrong.has(room)));

    const proofOf = (mistake: Mistake, habits: Habits): Room[] =>
      mistake.tests.flatMap((test) => {
        const rooms = all.filter((room) => room.test === test);
        if (misfits(rooms, habits).length > 0) return [];
        return misfits(rooms, without(habits, mistake)).filter((room) => wrong.has(room));
      });
    for (;;) {
      const habits = bestHabits(
        suspects,
        (mistake, tried, isTie) => misfits(isTie ? all : roomsOf(mistake), tried).length,
      );
      const evidence = new Map([...habits.keys()].map((each) => [each, proofOf(each, habits)]));
      // A false suspect can spoil the rooms of a true one, so the worst goes first, and alone.
      const share = (each: Mistake): number =>
        misfits(roomsOf(each), habits).length / roomsOf(each).length;
      const unproven = [...habits.keys()].filter((each) => evidence.get(each)?.length === 0);
      const worst = unproven.sort((a, b) => share(b) - share(a)).at(0);
      if (!worst) return { habits, evidence };
      suspects = suspects.filter((each) => each !== worst);
    }
  }
}

export function without(habits: Habits, mistake: Mistake): Habits {
  return new Map([...habits].filter(([each]) => each !== mistake));
}

/** Lets each suspect in turn take its best variant or none, given the others, until none changes. */
function bestHabits(
  suspects: Mistake[],
  countMisfits: (mistake: Mistake, habits: Habits, isTie: boolean) => number,
): Habits {
  let habits = NO_HABITS;
  for (let pass = 0, hasChanged = true; hasChanged && pass < MOST_PASSES; pass++) {
    hasChanged = false;
    for (const mistake of suspects) {
      const others = without(habits, mistake);
      const fewest = (options: Habits[], isTie: boolean): Habits[] => {
        const counts = options.map((option) => countMisfits(mistake, option, isTie));
        return options.filter((_, at) => counts[at] === Math.min(...counts));
      };
      const variants = mistake.variants.map((variant) => new Map([...others, [mistake, variant]]));
      const misfitless = countMisfits(mistake, others, false) === 0;
      const tied = misfitless ? [others] : fewest([others, ...variants], false);
      // Variants that their own rooms cannot tell apart may differ in others.
      const [best] = tied[0] === others || tied.length === 1 ? tied : fewest(tied, true);
      hasChanged ||= best.get(mistake) !== habits.get(mistake);
      habits = best;
    }
  }
  return habits;
}
