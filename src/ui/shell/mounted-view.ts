import type { Frame } from '#shared/protocol.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { createSlots } from '#ui/chrome/layout.ts';
import { download } from './download.ts';
import type { Shell, Slots, View, ViewKind } from './view.ts';
import { WorldPause } from './world-pause.ts';

/** The part of `Shell` that the page supplies. */
export type PageServices = Omit<Shell<WorldTypes>, keyof Slots | 'pause' | 'signal' | 'download'>;

/** A view with its own slots, which may or may not be on the page. */
export class MountedView {
  readonly kind: ViewKind<WorldTypes>;
  readonly slots = createSlots();
  readonly view: View<WorldTypes>;
  readonly #simulation: PageServices['simulation'];
  readonly #pause: WorldPause;
  readonly #lifetime = new AbortController();

  constructor(kind: ViewKind<WorldTypes>, services: PageServices) {
    this.kind = kind;
    this.#simulation = services.simulation;
    this.#pause = new WorldPause(services.simulation);
    this.view = kind.mount({
      ...this.slots,
      ...services,
      pause: this.#pause,
      signal: this.#lifetime.signal,
      download,
    });
  }

  opened(...news: Parameters<Required<View<WorldTypes>>['opened']>): void {
    this.#pause.reset();
    this.view.opened?.(...news);
    const [newWorld] = news;
    if (newWorld?.tick !== undefined) void this.#simulation.seek(newWorld.tick);
  }

  /** Returns whether the view drew the world. */
  update(frame: Frame, isNew: boolean, nowMs: number): boolean {
    if (isNew) this.#pause.note(frame.status);
    return this.view.update(frame, isNew, nowMs);
  }

  play(): void {
    if (this.view.play) this.view.play();
    else void this.#simulation.play();
  }

  dispose(): void {
    this.#pause.reset();
    this.#lifetime.abort();
    this.view.dispose();
  }
}
