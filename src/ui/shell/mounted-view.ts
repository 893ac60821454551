import type { WorldTypes } from '#shared/world-types.ts';
import { createSlots } from '#ui/chrome/layout.ts';
import { showLink } from '#ui/chrome/share-dialog.ts';
import { linkTo } from './address.ts';
import { download } from './download.ts';
import type { Shell, Slots, View, ViewKind } from './view.ts';

/** The part of `Shell` that the page supplies. */
export type PageServices = Omit<Shell<WorldTypes>, keyof Slots | 'signal' | 'download' | 'share'>;

/** A view with its own slots, which may or may not be on the page. */
export class MountedView {
  readonly kind: ViewKind<WorldTypes>;
  readonly slots = createSlots();
  readonly view: View<WorldTypes>;
  readonly #lifetime = new AbortController();

  constructor(kind: ViewKind<WorldTypes>, services: PageServices) {
    this.kind = kind;
    this.view = kind.mount({
      ...this.slots,
      ...services,
      signal: this.#lifetime.signal,
      download,
      share: (parameters, content, description) =>
        showLink(linkTo({ world: kind.name, ...parameters }, content), description),
    });
  }

  dispose(): void {
    this.#lifetime.abort();
    this.view.dispose();
  }
}
