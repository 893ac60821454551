import type { TickAccount } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import type { Steps } from '#shared/steps.ts';
import type { CellEngine } from './engine/engine.ts';

type Explained = Extract<TickAccount, { kind: 'explained' }>;

const UNKNOWN: TickAccount = { kind: 'unknown', retraced: null };

/** A second engine, and the steps that replay it through the last tick. */
interface Replay {
  engine: CellEngine;
  catchUp: Steps<void>;
}

/**
 * What cells did in the tick that has just ended. An engine forgets that when it is edited, loaded
 * or indexed anew. So the inspected cell's explanation is kept, and any other is found by a replay
 * on a copy.
 */
export class LastTick {
  readonly #engine: CellEngine;
  #isEditedSince = false;
  #kept: Explained | undefined;
  #copy: CellEngine | undefined;
  /** What there is to say until the copy has caught up, and null from then on. */
  #meanwhile: TickAccount | null = UNKNOWN;

  constructor(engine: CellEngine) {
    this.#engine = engine;
  }

  /** Call when the engine goes to another tick, or out of use. */
  forget(): void {
    this.#copy?.dispose();
    this.#kept = this.#copy = undefined;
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
    return this.#meanwhile ?? (this.#copy && this.#explainBy(this.#copy, id)) ?? { kind: 'new' };
  }

  /** If there is too little memory for a copy of the world, that is given as the account. */
  *retrace(startReplay: () => Replay): Steps<void> {
    try {
      const { engine, catchUp } = startReplay();
      this.#copy = engine;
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
