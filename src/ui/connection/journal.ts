import type { LogChange, Origin } from '#shared/protocol.ts';
import type { Edit } from '#shared/session/session.ts';

/** All that has happened to the log since some moment, as one change. */
class ChangeSince {
  total: { kept: number; added: Edit[] } | null = null;

  note({ kept, added }: LogChange): void {
    if (!this.total || kept < this.total.kept) this.total = { kept, added: [] };
    this.total.added.length = kept - this.total.kept;
    for (const edit of added) this.total.added.push(edit);
  }
}

/** What the page keeps of the open world, so that a worker's death loses none of it. */
export class Journal {
  origin: Origin;
  #sinceOrigin = new ChangeSince();
  /** Edits go on while a save is being written, and are not in it. */
  readonly #sinceSaves = new Set<ChangeSince>();

  constructor(origin: Origin) {
    this.origin = origin;
  }

  get change(): LogChange | null {
    return this.#sinceOrigin.total;
  }

  note(change: LogChange): void {
    for (const since of [this.#sinceOrigin, ...this.#sinceSaves]) since.note(change);
  }

  /** Takes the save of this very moment as the new origin, if and when it arrives. */
  async restartFrom(save: Promise<Uint8Array>): Promise<void> {
    const since = new ChangeSince();
    this.#sinceSaves.add(since);
    const bytes = await save.catch(() => undefined);
    this.#sinceSaves.delete(since);
    if (!bytes) return;
    this.origin = { fileName: 'The last save', bytes };
    this.#sinceOrigin = since;
  }
}
