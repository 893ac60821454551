import { compareMoments, type Moment } from '#shared/session/session.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { Keyframe } from './keyframes.ts';
import type { Difference, WorldKind } from './world.ts';

type SnapshotKind = Pick<WorldKind<WorldTypes>, 'arraysOf' | 'difference'>;

interface Link {
  later: Moment;
  earlier: Moment;
  difference: Difference<unknown>;
}

const MAX_LINKS = 64;

/** Ways back from the state at one tick to that at the tick before, within a budget. */
export class Differences {
  readonly #kind: SnapshotKind;
  readonly #budgetBytes: number;
  /** The latest first. */
  #links: Link[] = [];

  constructor(kind: SnapshotKind, budgetBytes: number) {
    this.#kind = kind;
    this.#budgetBytes = budgetBytes;
  }

  get byteLength(): number {
    return this.#links.reduce((sum, { difference }) => sum + difference.byteLength, 0);
  }

  /** Room is made among those after `presentTick`, and then among the earliest. */
  add(later: Keyframe, earlier: Keyframe, presentTick: number): void {
    if (this.#linkFrom(later)) return;
    const difference =
      this.#kind.difference?.(later.snapshot, earlier.snapshot) ?? this.#whole(earlier.snapshot);
    const links = this.#links;
    links.push({ later: momentOf(later), earlier: momentOf(earlier), difference });
    links.sort((a, b) => compareMoments(b.later, a.later));
    while (links.length > MAX_LINKS || this.byteLength > this.#budgetBytes) {
      links.splice(links[0].later.tick > presentTick ? 0 : -1, 1);
    }
  }

  /** The earliest moment to which they lead from this one. */
  earliestFrom(moment: Moment): Moment {
    const link = this.#linkFrom(moment);
    return link ? this.earliestFrom(link.earlier) : moment;
  }

  /** Goes back from a state to `tick`, or as near to it as they lead. */
  follow(from: Keyframe, tick: number): Keyframe {
    const link = from.tick > tick && this.#linkFrom(from);
    if (!link) return from;
    return this.follow({ ...link.earlier, snapshot: link.difference.applyTo(from.snapshot) }, tick);
  }

  keepOnly(isValid: (moment: Moment) => boolean): void {
    this.#links = this.#links.filter(({ later }) => isValid(later));
  }

  #linkFrom(moment: Moment): Link | undefined {
    return this.#links.find(({ later }) => compareMoments(later, moment) === 0);
  }

  #whole(snapshot: unknown): Difference<unknown> {
    const arrays = this.#kind.arraysOf(snapshot);
    const byteLength = arrays.reduce((sum, array) => sum + array.byteLength, 0);
    return { byteLength, applyTo: () => snapshot };
  }
}

function momentOf({ tick, edits }: Moment): Moment {
  return { tick, edits };
}
