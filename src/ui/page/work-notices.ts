import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { RunStatus } from '#shared/protocol.ts';
import type { AutosaveStore } from '#ui/autosave/autosave-store.ts';
import type { Work } from '#ui/autosave/entry.ts';
import type { Navigation } from '#ui/opening/navigation.ts';
import type { Opened, WorldOpener } from '#ui/opening/world-opener.ts';

/** Tells what became of the user's edits when another world opens, and offers them back. */
export class WorkNotices {
  readonly #opener: WorldOpener;
  readonly #store: AutosaveStore;
  readonly #navigation: Navigation;

  constructor(opener: WorldOpener, store: AutosaveStore, navigation: Navigation) {
    this.#opener = opener;
    this.#store = store;
    this.#navigation = navigation;
  }

  /** `left` is the last status of the world that was replaced. */
  noteOpened({ open, request, replaced }: Opened, left: RunStatus | undefined): void {
    if (request.isOwnWorld) void this.#offerEarlierEdits(open.work);
    if (!replaced?.isSaved || !replaced.open.work.edited) return;
    void this.#offerBack(replaced.open.work, replaced.open.mounted === open.mounted, left);
  }

  /** An exported file always opens as it was made, also for someone who has edited its world before. */
  async #offerEarlierEdits({ world, title }: Work): Promise<void> {
    const entries = await this.#store.list();
    const earlier = entries.find((one) => one.edited && one.world === world && one.title === title);
    if (earlier) await this.#offerBack(earlier, true);
  }

  /** Waits until the store has answered, so as to say only what is true. */
  async #offerBack(work: Work, isSameKind: boolean, last?: RunStatus): Promise<void> {
    const { tray } = this.#opener;
    const isStored = await this.#store.whenWritten(work.id);
    if (this.#opener.current?.work.id === work.id) return;
    const onClick = (): void => void this.#navigation.restore(work);
    const offer = { label: say('recent.getBack'), onClick };
    if (!isStored) {
      tray.notify(message('recent.notKept', work.title, this.#store.isFull), { offer });
    } else if (isSameKind && last?.activity !== 'over') {
      // A picture's world is the user's own work without a single edit.
      const code = last?.canUndo === false ? 'recent.kept' : 'recent.editsKept';
      tray.notify(message(code, work.title), { offer });
    }
  }
}
