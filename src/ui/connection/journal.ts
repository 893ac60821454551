import type { LogChange, Origin } from '../../shared/protocol.ts';
import type { Edit } from '../../shared/session/session.ts';

/** What the page keeps of the open world, so that a worker's death loses none of it. */
export class Journal {
  readonly origin: Origin;
  #change: { kept: number; added: Edit[] } | null = null;

  constructor(origin: Origin) {
    this.origin = origin;
  }

  /** All that has happened to the log since the origin, as one change. */
  get change(): LogChange | null {
    return this.#change;
  }

  note({ kept, added }: LogChange): void {
    if (!this.#change || kept < this.#change.kept) this.#change = { kept, added: [] };
    this.#change.added.length = kept - this.#change.kept;
    for (const edit of added) this.#change.added.push(edit);
  }
}
