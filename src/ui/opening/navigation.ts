/** Brings back the user's work: on a visit, a reload, Back and Forward, or a change of world. */
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { namesWorld } from '#shared/link.ts';
import type { Autosave } from '#ui/autosave/autosave.ts';
import { holdsUserInput, type Entry, type Work } from '#ui/autosave/entry.ts';
import { rememberStep, type Address } from '#ui/shell/address.ts';
import { IS_ONE_FILE } from '#ui/shell/one-file.ts';
import { linkTo, openDefault, openLink } from './links-and-files.ts';
import type { OpenRequest, Opened, WorldOpener } from './world-opener.ts';

/** Each action reports its own failures in an alert, and resolves to whether it opened a world. */
export class Navigation {
  readonly #opener: WorldOpener;
  readonly #autosave: Autosave;
  readonly #notify: (news: Message) => void;
  /** The address that the history has moved to, until it has been followed. */
  #unfollowed: Address | undefined;
  /** By kind of world, the work that was open last. */
  readonly #lastIds = new Map<string, string>();
  /** Work gets a new id when it is opened while another tab may have it. By the old id. */
  readonly #newIds = new Map<string, string>();
  /** How to make untouched work again, since the store may drop it. By its id. */
  readonly #remakes = new Map<string, OpenRequest>();

  /** `notify` takes news of the world that has just opened. */
  constructor(opener: WorldOpener, autosave: Autosave, notify: (news: Message) => void) {
    this.#opener = opener;
    this.#autosave = autosave;
    this.#notify = notify;
  }

  /** Call as a world opens, before `document.title` changes: the step that is left keeps its title. */
  noteOpened({ open: { work }, request, replaced }: Opened, wasGameOver: boolean): void {
    this.#lastIds.set(work.world, work.id);
    this.#newIds.delete(work.id);
    const oldId = request.work.id ?? work.id;
    if (oldId !== work.id) this.#newIds.set(oldId, work.id);
    const canBeRemade = request.newWorld !== undefined || request.isOwnWorld;
    if (canBeRemade && !holdsUserInput(work)) this.#remakes.set(work.id, request);

    // The next game takes a finished one's step, so that Back does not pass through every game.
    const isNewStep =
      replaced !== undefined && !(wasGameOver && replaced.open.work.world === work.world);
    if (!this.#unfollowed) rememberStep({ workId: work.id }, work.world, isNewStep);
  }

  /** If the address fails to open, it stays in the address bar, and the user keeps their work. */
  follow(address: Address): Promise<boolean> {
    const opener = this.#opener;
    this.#unfollowed = address;
    return opener.enqueue(async () => {
      if (this.#unfollowed !== address) return false;
      const hasOpened = await this.#openAddress(address).catch(opener.report);
      if (!opener.current) await this.#openFallback(address);
      // If Back or Forward was pressed meanwhile, the present step belongs to another world.
      if (this.#unfollowed !== address) return false;
      this.#unfollowed = undefined;
      if (opener.current) rememberStep({ workId: opener.current.work.id, isFallback: !hasOpened });
      return hasOpened;
    });
  }

  switchTo(world: string): Promise<boolean> {
    return this.#opener.enqueue(async () => {
      if (this.#opener.current?.work.world === world) return false;
      const entries = await this.#autosave.store.list();
      const last = entries.find(({ id }) => id === this.#lastIds.get(world));
      return (
        (await this.#resume(last ?? unfinished(entries, world))) ||
        openLink(this.#opener, linkTo(world))
      );
    });
  }

  restore(work: Work): Promise<boolean> {
    return this.#opener.enqueue(() => this.#restore(work));
  }

  /** Tries the work of this step of the history, then what the address names, then unfinished work. */
  async #openAddress(address: Address): Promise<boolean> {
    const opener = this.#opener;
    const { parameters, isFallback } = address;
    const workId = address.workId && this.#presentId(address.workId);
    const openId = opener.current?.work.id;
    // Back and Forward can lead to another address of the work that is open.
    if (openId !== undefined && workId === openId) return !isFallback;

    const entries = await this.#autosave.store.list();
    const stored = entries.find((one) => one.id === workId && (!isFallback || isOwn(one)));
    // If it does not open, a world that is open already stays.
    if (stored) return (await this.#resume(stored)) || (!openId && openLink(opener, address));
    const remake = workId && !isFallback && this.#remakes.get(workId);
    if (remake) return opener.open(remake);
    if (namesWorld(address)) return openLink(opener, address);

    const latest = unfinished(entries, parameters.get('world') ?? undefined);
    const isOpen = latest !== undefined && latest.id === openId;
    const hasOpened = isOpen || (await this.#resume(latest)) || (await openLink(opener, address));
    if (workId) this.#notify(message('open.stepGone'));
    return hasOpened;
  }

  /** Opens what the tab had open before, if that is the user's own, and otherwise any default world. */
  async #openFallback({ parameters, workId, tabWorkId }: Address): Promise<void> {
    const opener = this.#opener;
    const entries = await this.#autosave.store.list();
    const before = entries.find(({ id }) => id === tabWorkId) ?? unfinished(entries);
    // Skip the work of this history step, which has just failed to open.
    if (before && before.id !== workId && isOwn(before)) await this.#resume(before);

    const named = opener.worlds.filter(({ name }) => name === parameters.get('world'));
    for (const { name } of [...named, ...opener.worlds]) {
      if (!opener.current) await openDefault(opener, name).catch(opener.report);
    }
  }

  /** Restores work that the user has not asked for by name, and says so if the page has just loaded. */
  async #resume(work: Work | undefined): Promise<boolean> {
    const isFirst = !this.#opener.current;
    const hasOpened = work !== undefined && (await this.#restore(work).catch(this.#opener.report));
    if (hasOpened && isFirst) this.#notify(message('open.restored'));
    return hasOpened;
  }

  /** The lock comes first, since until then another tab may still add to the work. */
  async #restore(wanted: Work): Promise<boolean> {
    const { store } = this.#autosave;
    const lock = await this.#autosave.lock(wanted.id);
    try {
      const entry = (await store.list()).find(({ id }) => id === wanted.id);
      const journal = entry && (await store.read(entry));
      if (!entry || !journal) throw new InputError(message('open.autosaveGone', wanted.title));
      const { id, title, titleMessage, edited, fromFile, isNamed, isCopy } = entry;
      const work = { id, title, titleMessage, edited, fromFile, isNamed, isCopy };
      const attachment = await store.readAttachment(id).catch(() => {
        this.#opener.tray.alert(message('open.attachmentUnreadable', title));
        return undefined;
      });
      return await this.#opener.open({ journal, work, lock, attachment });
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  #presentId(id: string): string {
    const newId = this.#newIds.get(id);
    return newId === undefined ? id : this.#presentId(newId);
  }
}

/** Whether it is, or is a copy of, something that the user made or brought. */
function isOwn(work: Work): boolean {
  return holdsUserInput(work) || work.isCopy === true;
}

/** The latest work, in one world or any, if it is worth coming back to unasked. */
function unfinished(entries: readonly Entry[], world?: string): Entry | undefined {
  // Files may all share one storage, so the latest work may be another's.
  if (IS_ONE_FILE) return undefined;
  const latest = entries.find((entry) => !entry.isCopy && (world ?? entry.world) === entry.world);
  return latest && holdsUserInput(latest) && !latest.over ? latest : undefined;
}
