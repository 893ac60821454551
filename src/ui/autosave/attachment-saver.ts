import type { Messages } from '#ui/chrome/messages.ts';
import { MAX_ATTACHMENT_BYTES, type Attachment } from './attachment.ts';
import { describeStoreFailure, type AutosaveStore } from './autosave-store.ts';

type Store = Pick<AutosaveStore, 'writeAttachment'>;
type Alerts = Pick<Messages, 'alert' | 'withdraw'>;

/** Keeps each piece of work's attachment in the store, and says so when that fails. */
export class AttachmentSaver {
  readonly #store: Store;
  readonly #alerts: Alerts;
  #lastSave = Promise.resolve();
  #failure: string | undefined;

  constructor(store: Store, alerts: Alerts) {
    this.#store = store;
    this.#alerts = alerts;
  }

  /** Without an attachment, it removes the stored one. Saves are made in order, and never reject. */
  save(workId: string, attachment: Attachment | undefined): Promise<void> {
    this.#lastSave = this.#lastSave.then(async () => {
      const failure = await (attachment ? this.#write(workId, attachment) : this.#remove(workId));
      if (this.#failure !== undefined) this.#alerts.withdraw(this.#failure);
      if (failure !== undefined) this.#alerts.alert(failure);
      this.#failure = failure;
    });
    return this.#lastSave;
  }

  /** Resolves to what went wrong, if anything did. */
  async #write(workId: string, attachment: Attachment): Promise<string | undefined> {
    const isTooLarge = attachment.bytes.length > MAX_ATTACHMENT_BYTES;
    // Otherwise a reload would bring back the file before this one, perhaps under the same name.
    if (isTooLarge) await this.#remove(workId);
    const cause = isTooLarge
      ? `the file is larger than ${MAX_ATTACHMENT_BYTES / 1e6} MB`
      : await this.#store.writeAttachment(workId, attachment).catch(describeStoreFailure);
    if (!cause) return undefined;
    return `${attachment.name} and its results will not outlast a reload: ${cause}.`;
  }

  async #remove(workId: string): Promise<string | undefined> {
    try {
      await this.#store.writeAttachment(workId, undefined);
      return undefined;
    } catch (error) {
      return `What was forgotten may come back after a reload: ${describeStoreFailure(error)}.`;
    }
  }
}
