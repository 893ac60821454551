/**
 * The index: whatever depends on where cells are, on who else is there, or on how far they have come.
 * A slip in a crowd is put down to it when a control, with the same cells, finds the missed one.
 */
import type { Rule } from '#shared/cells/scene.ts';
import { mistakeOf, type Mistake, type MistakeId } from '../catalogue.ts';
import { everyCell, type Examinee, type Trial } from '../examinee.ts';
import { COLOURS, besideGiant, enclosed, roundedCell, shifted, type Layout } from '../layout.ts';
import type { Exhibit, Finding, Marks } from '../marks.ts';
import { quirksOf } from '../plain/quirks.ts';
import type { Outcomes } from '../rooms/outcomes.ts';
import type { Topic } from '../topics.ts';
import type { Crowd } from './crowds.ts';
import { missedIn, ticksOf, type Leeway, type Part, type Slip } from './slips.ts';

/** Another way to run a slip's tick. The cells that `ids` lists are kept, in that order. */
interface Control {
  /** Ends "The same cells are right". */
  where: string;
  arrange: (slip: Slip) => { layout: Layout; ids?: number[] };
}

const RESTARTED: Control = {
  where: 'when a run starts from where they stood before that tick',
  arrange({ tick: { before, blur } }) {
    // Cells that touched may overlap, once their places have been rounded for printing.
    const cells = before.cells.map((cell) =>
      roundedCell({ ...cell, radius: cell.radius - blur / 3 }, 6),
    );
    return { layout: { ...before, cells } };
  },
};

const MOVED: Control = {
  where: 'elsewhere, in a larger world that also has one huge cell',
  arrange({ tick: { before } }) {
    const cells = before.cells.map((cell) => shifted(cell, { x: 3.25, y: 1.75 }));
    return { layout: besideGiant({ width: before.width + 4, height: before.height + 2, cells }) };
  },
};

function alone(where: string, scaleFor: (size: number) => number): Control {
  return {
    where,
    arrange({ tick, id, part }) {
      const { cells } = tick.before;
      const ids = [id, ...tick.near(id, part)].sort((a, b) => a - b);
      const scale = scaleFor(
        part === 'place' ? Math.max(...ids.map((each) => cells[each].radius)) : cells[id].range,
      );
      const kept = ids.map((each) => {
        const { x, y, radius, range, colour } = cells[each];
        const [dx, dy] = [x - cells[id].x, y - cells[id].y];
        const sight = each === id ? range : 0.01;
        return roundedCell(
          { x: scale * dx, y: scale * dy, radius: scale * radius, range: scale * sight, colour },
          6,
        );
      });
      return { layout: enclosed(kept), ids };
    },
  };
}

const ALONE = [alone('by themselves', () => 1), alone('at another scale', (size) => 0.5 / size)];

/** The topics that must be right for a slip in that part of an answer to be news. */
const TOPICS_OF: Record<Part, Topic[]> = { place: ['movement'], colour: ['sight', 'rule'] };
const PARTS: Part[] = ['place', 'colour'];
const MOST_TRIES = 3;
const MOST_WEIGHED = 20;

export async function examineCrowds(
  crowds: Crowd[],
  outcomes: Outcomes,
  { examinee, marks, rule }: { examinee: Examinee; marks: Marks; rule: Rule },
): Promise<void> {
  const leeway: Leeway = {
    quirks: COLOURS.map((colour) => outcomes.waysOf(colour).map((way) => quirksOf(rule, way))),
    blurIn: ({ width, height }) => 0.0015 + 3 * examinee.printError(Math.max(width, height)),
  };
  const faults = (part: Part): (Mistake | undefined)[] =>
    marks.faultsIn(...TOPICS_OF[part]).map(({ mistake }) => mistake);
  // Beside an unknown mistake, any slip may be that. Beside a named one, it may be a rare form of it.
  const understood = PARTS.filter((part) => faults(part).every(Boolean));
  const clean = PARTS.filter((part) => faults(part).length === 0);
  const index = new IndexExamination(examinee, leeway, understood.length > 0 ? understood : PARTS);

  const slipsIn = new Map<Crowd, Slip[]>();
  for (const crowd of crowds) {
    const ticks = crowd.ticks.filter((tick) => examinee.times.has(tick));
    const trial = await examinee.ask(crowd.test, crowd, everyCell(crowd, ticks));
    if (trial.reply.given) slipsIn.set(crowd, index.slipsIn(trial));
    else await marks.addTrouble(crowd.test, trial, examinee);
  }
  const [short, long] = [true, false].map((isShort) =>
    [...slipsIn].filter(
      ([{ ticks }, slips]) => slips.length > 0 && (ticks.length === 1) === isShort,
    ),
  );
  const stale = await index.findStale(long, short.length > 0);
  const missing = await index.findMissing(short, clean);
  for (const finding of [stale, missing]) if (finding) marks.add(finding);

  for (const [{ test, ticks }, slips] of slipsIn) {
    const cause = (ticks.length > 1 ? (stale ?? missing) : missing)?.mistake;
    const news = slips.find(({ part }) => clean.includes(part));
    if (slips.length > 0 && cause) marks.enter(test, 'wrong-answer', cause);
    else if (!news) marks.enter(test, 'passed');
    else if (marks.faultsIn('index').length > 0) marks.enter(test, 'wrong-answer');
    else marks.add({ test, exhibit: exhibitOf(await index.shrink(news, () => true)) });
  }
}

class IndexExamination {
  readonly #examinee: Examinee;
  readonly #leeway: Leeway;
  readonly #parts: Part[];

  constructor(examinee: Examinee, leeway: Leeway, parts: Part[]) {
    [this.#examinee, this.#leeway, this.#parts] = [examinee, leeway, parts];
  }

  slipsIn(trial: Trial): Slip[] {
    return ticksOf(trial, this.#leeway).flatMap((tick) => tick.slips(this.#parts));
  }

  /** An index that loses cells at random also loses others in a restart, and a stale one does not. */
  async findStale(failures: [Crowd, Slip[]][], failsFresh: boolean): Promise<Finding | undefined> {
    for (const [{ test }, slips] of failures) {
      const inTick = ({ tick }: Slip): Slip[] => slips.filter((each) => each.tick === tick);
      const worst = [
        ...new Map(
          slips.filter(({ tick }) => tick.number > 1).map((slip) => [slip.tick, inTick(slip)]),
        ).values(),
      ]
        .sort((a, b) => b.length - a.length)
        .slice(0, MOST_TRIES);
      const cured: Slip[] = [];
      let fresh = 0;
      for (const group of worst) {
        const result = await this.#control(RESTARTED, group);
        cured.push(...result.cured);
        fresh += result.slips.filter(({ id }) => !group.some((slip) => slip.id === id)).length;
        const isEnough = cured.length >= (failsFresh ? 4 : 1) + 3 * fresh;
        if (isEnough) return { test, ...(await this.#finding('stale-index', cured, [RESTARTED])) };
      }
    }
    return undefined;
  }

  /** Only slips in a `clean` part are tried alone, where a rare form of a mistake might not show. */
  async findMissing(failures: [Crowd, Slip[]][], clean: Part[]): Promise<Finding | undefined> {
    const worst = failures.toSorted(([, a], [, b]) => b.length - a.length).slice(0, MOST_TRIES);
    for (const [{ test }, slips] of worst) {
      const { cured } = await this.#control(MOVED, slips);
      if (cured.length > 0)
        return { test, ...(await this.#finding('index-misses-cells', cured, [MOVED, ...ALONE])) };
    }
    for (const [{ test }, slips] of worst) {
      const slip = plainest(slips.filter(({ part }) => clean.includes(part)));
      if (!slip) continue;
      for (const control of ALONE) {
        const { cured } = await this.#control(control, [slip]);
        if (cured.length > 0)
          return {
            test,
            ...(await this.#finding('index-misses-cells', cured, [control, ...ALONE])),
          };
      }
    }
    return undefined;
  }

  /** The smallest scene found in which the program still makes a slip of this kind. */
  async shrink(slip: Slip, isAlike: (slip: Slip) => boolean): Promise<Slip> {
    const { tick, id, part } = slip;
    const firstIn = (trial: Trial): Slip | undefined =>
      this.slipsIn(trial).find((each) => each.part === part && isAlike(each));
    const whole = {
      ...tick.trial,
      queries: tick.trial.queries.filter((query) => query.tick <= tick.number),
    };
    const near = await this.#examinee.askWithOnly(whole, [id, ...tick.near(id, part)]);
    const smallest = await this.#examinee.shrink(
      firstIn(near) ? near : whole,
      (trial) => firstIn(trial) !== undefined,
    );
    return (smallest === whole ? undefined : firstIn(smallest)) ?? slip;
  }

  /** The slips are all in one tick. One is cured if the answer now proves that a missed cell was found. */
  async #control(control: Control, slips: Slip[]): Promise<{ cured: Slip[]; slips: Slip[] }> {
    const { layout, ids } = control.arrange(slips[0]);
    const idOf = (id: number): number => ids?.indexOf(id) ?? id;
    const trial = await this.#examinee.ask('control', layout, everyCell(layout, [1]));
    const tick = ticksOf(trial, this.#leeway).at(0);
    if (!tick) return { cured: [], slips: [] };
    const cured = slips
      .filter(({ id, part }) => tick.allows(idOf(id), part))
      .sort(byCrowding)
      .slice(0, MOST_WEIGHED)
      .filter((slip) =>
        missedIn(slip).some((other) => !tick.allowsWithout(idOf(slip.id), slip.part, idOf(other))),
      );
    return { cured, slips: tick.slips(this.#parts) };
  }

  /** The first of the controls has cured the slips. What is said of a smaller scene is tried again. */
  async #finding(
    id: MistakeId,
    cured: Slip[],
    controls: Control[],
  ): Promise<Omit<Finding, 'test'>> {
    const found = cured.toSorted(byCrowding)[0];
    const isLate = found.tick.number > 1;
    const small = await this.shrink(
      found,
      (slip) => slip.tick.number > 1 === isLate && missedIn(slip).length > 0,
    );
    let [slip, control] = [found, controls[0]];
    for (const each of small === found ? [] : controls.toReversed()) {
      if ((await this.#control(each, [small])).cured.length === 0) continue;
      [slip, control] = [small, each];
      break;
    }
    const missed = missedIn(slip);
    const which =
      missed.length === 1
        ? `cell ${missed[0]}`
        : `one of the cells ${missed.slice(0, 6).join(', ')}${missed.length > 6 ? ' and more' : ''}`;
    const detail = `In tick ${slip.tick.number}, cell ${slip.id} missed ${which}. The same cells are right ${control.where}.`;
    return { mistake: mistakeOf(id), detail, exhibit: exhibitOf(slip) };
  }
}

/** Of the slips that one missed cell explains, that with the fewest cells around it. */
function plainest(slips: Slip[]): Slip | undefined {
  return slips
    .toSorted(byCrowding)
    .slice(0, MOST_WEIGHED)
    .find((slip) => missedIn(slip).length > 0);
}

function byCrowding(a: Slip, b: Slip): number {
  return a.crowding - b.crowding;
}

function exhibitOf(slip: Slip): Exhibit {
  const {
    tick: { trial, number },
    id,
  } = slip;
  const row = trial.queries.findIndex((query) => query.tick === number && query.id === id);
  return { trial, rows: [row], ids: [id, ...missedIn(slip)] };
}
