import type { TickAccount } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import type { Steps } from '#shared/steps.ts';
import type { CellEngine } from './engine/engine.ts';

type Explained = Extract<TickAccount, { kind: 'explained' }>;

const UNKNOWN: TickAccount = { kind: 'unknown', retraced: null };

/** A second engine, and the work that brings it through the last tick. */
export interface Twin {
  engine: CellEngine;
  catchUp: Steps<void>;
}

/**
 * What cells did in the tick that has just ended. An engine knows that only until it is edited,
 * loaded or indexed anew. One cell's explanation can be kept through that, and a twin explains any.
 */
export class LastTick {
  readonly #engine: CellEngine;
  #isEditedSince = false;
  #kept: Explained | undefined;
  #twin: CellEngine | undefined;
  /** What there is to say until the twin has caught up, and null from then on. */
  #meanwhile: TickAccount | null = UNKNOWN;

  constructor(engine: CellEngine) {
    this.#engine = engine;
  }

  /** Call when the engine goes to another tick, or out of use. */
  forget(): void {
    this.#twin?.dispose();
    this.#kept = this.#twin = undefined;
    this.#isEditedSince = false;
    this.#meanwhile = UNKNOWN;
  }

  /** Call before whatever may make the engine forget the tick. */
  keep(id: number | null): void {
    if (id !== null) this.#kept = this.#explainBy(this.#engine, id) ?? this.#kept;
  }

  noteEdit(): void {
    this.#isEditedSince = true;
  }

  /** The cell must be alive. */
  accountOf(id: number): TickAccount {
    const own = this.#explainBy(this.#engine, id);
    if (own) return own;
    if (this.#kept?.explanation.id === id) {
      return { ...this.#kept, isEditedSince: this.#isEditedSince };
    }
    return this.#meanwhile ?? (this.#twin && this.#explainBy(this.#twin, id)) ?? { kind: 'new' };
  }

  /** A twin takes as much memory as the world, which may not be there. */
  *retrace(makeTwin: () => Twin): Steps<void> {
    try {
      const { engine, catchUp } = makeTwin();
      this.#twin = engine;
      for (const retraced of catchUp) {
        this.#meanwhile = { kind: 'unknown', retraced: retraced ?? null };
        yield;
      }
      this.#meanwhile = null;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#meanwhile = { kind: 'failed', reason: error.reason };
    }
  }

  #explainBy(engine: CellEngine, id: number): Explained | undefined {
    const explanation = engine.explain(id);
    const isEditedSince = this.#isEditedSince;
    return explanation && { kind: 'explained', explanation, rule: engine.rule, isEditedSince };
  }
}
