import { InputError } from '#shared/input-error.ts';
import { namesWorld, requireWhole, type LinkAddress } from '#shared/link-address.ts';
import { readRun } from '#shared/link-run.ts';
import { unpackLinkContent } from '#shared/link.ts';
import { isMeantAsSession } from '#shared/session/envelope.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { AutosaveStore } from '#ui/autosave/autosave-store.ts';
import type { Claim } from '#ui/autosave/claims.ts';
import { holdsUserInput, type Entry, type Work } from '#ui/autosave/entry.ts';
import type { Messages } from '#ui/chrome/messages.ts';
import { journalOf } from '#ui/connection/journal.ts';
import type { Address } from '../address.ts';
import { describeError } from '../errors.ts';
import type { ListedWorld, NewWorld, ViewKind } from '../view.ts';
import { describeForeignFile } from './foreign-file.ts';
import { imageTypeOf } from './image-type.ts';
import { loadView } from './load-view.ts';
import { fetchServedFile, readFile } from './read-file.ts';
import { VisitedWork, type UnclaimedRequest } from './visited-work.ts';
import type { WorldOpener } from './world-opener.ts';

export interface NavigationParts {
  worlds: readonly ListedWorld[];
  opener: Pick<WorldOpener, 'open' | 'current'>;
  store: Pick<AutosaveStore, 'list' | 'read' | 'readAttachment'>;
  claim(workId?: string): Promise<Claim>;
  messages: Pick<Messages, 'gather' | 'during' | 'alert'>;
  /** Shows a notice once the world that has just opened has run to its last change. */
  notifyOnArrival(message: string): void;
  /**
   * Lets a reload, Back and Forward find this work, in the present step of the tab's history or in a
   * new one. With `world`, the address is rewritten to name only that.
   */
  rememberWork(workId: string, world?: string, isNewStep?: boolean): void;
  /** The same, for work that is open under an address that failed. */
  rememberFallback(workId: string): void;
  isGameOver(): boolean;
}

interface ReadFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/**
 * Decides what to open: for an address, files, a change of world, earlier work or a view's button.
 * Actions run one at a time, so the last one asked for is the one left open. Each reports its own
 * failures in an alert, and resolves to whether it opened a world.
 */
export class Navigation {
  readonly #parts: NavigationParts;
  readonly #visited = new VisitedWork();
  /** The address that the history has moved to, until it has been followed. */
  #unfollowed: Address | undefined;
  #lastAction: Promise<unknown> = Promise.resolve();

  constructor(parts: NavigationParts) {
    this.#parts = parts;
  }

  /** If the address fails to open, it stays in the address bar, and the user keeps their work. */
  follow(address: Address): Promise<boolean> {
    const { opener } = this.#parts;
    this.#unfollowed = address;
    return this.#enqueue(async () => {
      if (this.#unfollowed !== address) return false;
      const hasOpened = await this.#openAddress(address).catch(this.#report);
      if (!opener.current) await this.#openFallback(address);
      // Once the history has moved on, its step is another world's.
      if (this.#unfollowed !== address) return false;
      this.#unfollowed = undefined;
      const workId = opener.current?.work.id;
      if (workId !== undefined && hasOpened) this.#parts.rememberWork(workId);
      else if (workId !== undefined) this.#parts.rememberFallback(workId);
      return hasOpened;
    });
  }

  openPastedLink(address: LinkAddress): Promise<boolean> {
    return this.#enqueue(() => this.#openNamed(address));
  }

  switchTo(world: string): Promise<boolean> {
    return this.#enqueue(async () => {
      if (this.#parts.opener.current?.work.world === world) return false;
      const entries = await this.#parts.store.list();
      const last = entries.find(({ id }) => id === this.#visited.lastIdIn(world));
      return (
        (await this.#tryToRestore(last ?? unfinished(entries, world))) || this.#openLink(world)
      );
    });
  }

  restore(work: Work): Promise<boolean> {
    return this.#enqueue(() => this.#restore(work));
  }

  openNew(world: string, newWorld: NewWorld): Promise<boolean> {
    return this.#enqueue(() => this.#open(requestToMake(world, newWorld, false)));
  }

  openSession(title: string, bytes: Uint8Array): Promise<boolean> {
    return this.#enqueue(() => this.#open(requestToLoad(title, bytes)));
  }

  /** Attachments open last, so that answers may come together with their scene. */
  openFiles(files: readonly File[]): Promise<boolean> {
    return this.#enqueue(async () => {
      const attachments: ReadFile[] = [];
      const openOrPutOff = async (file: File): Promise<boolean> => {
        const read = await this.#read(file);
        if (!(await this.#isAttachment(read))) return this.#openFile(read);
        attachments.push(read);
        return false;
      };
      let hasOpened = false;
      for (const file of files) if (await openOrPutOff(file).catch(this.#report)) hasOpened = true;

      // Skip the answers if their scene failed to open: they are not about the world that stayed.
      if (attachments.length < files.length && !hasOpened) return false;
      for (const read of attachments)
        if (await this.#attach(read).catch(this.#report)) hasOpened = true;
      return hasOpened;
    });
  }

  #enqueue(action: () => Promise<boolean>): Promise<boolean> {
    const run = (): Promise<boolean> =>
      this.#parts.messages.gather(() => action().catch(this.#report));
    const outcome = this.#lastAction.then(run);
    this.#lastAction = outcome;
    return outcome;
  }

  readonly #report = (error: unknown): false => {
    this.#parts.messages.alert(describeError(error));
    return false;
  };

  async #open(request: UnclaimedRequest, heldClaim?: Claim): Promise<boolean> {
    const { opener, messages } = this.#parts;
    const claim = heldClaim ?? (await this.#parts.claim());
    const before = opener.current?.work;
    const wasOver = this.#parts.isGameOver();
    const hasOpened = await messages.during(`Opening ${request.work.title}`, () =>
      opener.open({ ...request, claim }),
    );
    const work = opener.current?.work;
    if (!hasOpened || !work) return false;
    this.#visited.note(work, request);
    // The next game takes a finished one's step, so that Back does not pass through every game.
    const isNewStep = before !== undefined && !(wasOver && before.world === work.world);
    // Wait for nothing before this: the world is on show, and Back or a reload may come at once.
    if (!this.#unfollowed) this.#parts.rememberWork(work.id, work.world, isNewStep);
    return true;
  }

  /** The work of this step of the history comes first, then what it names, then unfinished work. */
  async #openAddress(address: Address): Promise<boolean> {
    const { parameters, isFallback } = address;
    const workId = address.workId && this.#visited.presentId(address.workId);
    const openId = this.#parts.opener.current?.work.id;
    // Back and Forward can lead to another address of the work that is open.
    if (openId !== undefined && workId === openId) return !isFallback;

    const entries = await this.#parts.store.list();
    const stored = entries.find((one) => one.id === workId && (!isFallback || isOwn(one)));
    // If it does not open, a world that is open already stays.
    if (stored) return (await this.#resume(stored)) || (!openId && this.#openNamed(address));
    const remake = workId && !isFallback && this.#visited.remake(workId);
    if (remake) return this.#open(remake);
    if (namesWorld(address)) return this.#openNamed(address);

    const latest = unfinished(entries, parameters.get('world') ?? undefined);
    const isOpen = latest !== undefined && latest.id === openId;
    const hasOpened = isOpen || (await this.#resume(latest)) || (await this.#openNamed(address));
    if (workId) this.#parts.notifyOnArrival('The world that was open here is no longer stored.');
    return hasOpened;
  }

  /** What the tab had open before, if that is the user's own, and otherwise any default world. */
  async #openFallback({ parameters, workId, tabWorkId }: Address): Promise<void> {
    const { worlds, opener, store } = this.#parts;
    const entries = await store.list();
    const before = entries.find(({ id }) => id === tabWorkId) ?? unfinished(entries);
    // If it is the reload's own work, that has just been tried.
    if (before && before.id !== workId && isOwn(before)) await this.#resume(before);

    const named = worlds.filter(({ name }) => name === parameters.get('world'));
    for (const { name } of [...named, ...worlds]) {
      if (!opener.current) await this.#openLink(name).catch(this.#report);
    }
  }

  async #resume(work: Work | undefined): Promise<boolean> {
    const isFirst = !this.#parts.opener.current;
    const hasOpened = await this.#tryToRestore(work);
    if (hasOpened && isFirst) this.#parts.notifyOnArrival('Restored from the autosave.');
    return hasOpened;
  }

  async #openNamed(address: LinkAddress): Promise<boolean> {
    requireWhole(address);
    const { parameters, fragment } = address;
    const world = parameters.get('world') ?? undefined;
    const file = parameters.get('file');
    if (file !== null) return this.#openFile(await this.#read(await fetchServedFile(file)));
    return this.#openLink(world, parameters, fragment ? unpackLinkContent(fragment) : undefined);
  }

  /** Opens what the link names in this world, or else the world's default. */
  async #openLink(
    world = this.#parts.worlds[0].name,
    parameters = new URLSearchParams(),
    content?: Uint8Array<ArrayBuffer>,
  ): Promise<boolean> {
    const kind = await loadView(this.#parts.worlds, world);
    const made = kind.fromLink(parameters, content);
    const title = parameters.get('title')?.trim() ?? '';
    const { changes, tick } = readRun(parameters);
    const request = requestToMake(world, { ...made, title: title || made.title, tick }, false);
    return this.#open({ ...request, journal: { ...request.journal, changes } });
  }

  async #tryToRestore(work: Work | undefined): Promise<boolean> {
    return work !== undefined && this.#restore(work).catch(this.#report);
  }

  /** The claim comes first, since until then another tab may still add to the work. */
  async #restore(wanted: Work): Promise<boolean> {
    const { store } = this.#parts;
    const claim = await this.#parts.claim(wanted.id);
    try {
      const entry = (await store.list()).find(({ id }) => id === wanted.id);
      const journal = entry && (await store.read(entry));
      if (!entry || !journal) {
        throw new InputError(
          `The autosave of “${wanted.title}” is no longer in this browser's storage.`,
        );
      }
      const { id, title, edited, fromFile, isNamed, isCopy } = entry;
      const work = { id, title, edited, fromFile, isNamed, isCopy };
      const attachment = await store.readAttachment(id).catch(() => {
        this.#parts.messages.alert(`Any answers that were stored with “${title}” cannot be read.`);
        return undefined;
      });
      return await this.#open({ journal, work, attachment }, claim);
    } catch (error) {
      claim.release();
      throw error;
    }
  }

  async #read(file: File): Promise<ReadFile> {
    const { name } = file;
    const bytes = await this.#parts.messages.during(`Reading ${name}`, () => readFile(file));
    return { name, bytes };
  }

  async #openFile(file: ReadFile): Promise<boolean> {
    const type = imageTypeOf(file.bytes);
    if (type !== undefined) return this.#offerImage(new File([file.bytes], file.name, { type }));
    try {
      return await this.#openAsWorld(file);
    } catch (error) {
      const foreign = error instanceof InputError && describeForeignFile(file.name, file.bytes);
      throw foreign ? new InputError(foreign) : error;
    }
  }

  /** No world opens yet: the dialog shows a preview, and the user decides. */
  async #offerImage(image: File): Promise<false> {
    const { worlds, opener, messages } = this.#parts;
    const listed = worlds.find((world) => world.loadImageDialog !== undefined);
    const dialog = await listed?.loadImageDialog?.();
    if (!listed || !dialog) throw unknownKind(image.name);
    await messages.during(`Reading ${image.name}`, () =>
      dialog.offerImage(image, (newWorld) => this.openNew(listed.name, newWorld)),
    );
    opener.current?.mounted.view.lookAway?.();
    return false;
  }

  async #openAsWorld({ name, bytes }: ReadFile): Promise<boolean> {
    if (isMeantAsSession(name, bytes)) return this.#open(requestToLoad(name, bytes));
    const kind = await this.#viewForFile(name);
    const newWorld = kind?.fromFile?.(name, bytes);
    if (!kind || !newWorld) throw unknownKind(name);
    return this.#open(requestToMake(kind.name, newWorld, true));
  }

  async #isAttachment({ name, bytes }: ReadFile): Promise<boolean> {
    if (isMeantAsSession(name, bytes) || imageTypeOf(bytes) !== undefined) return false;
    return (await this.#viewForFile(name))?.isAttachment?.(bytes) ?? false;
  }

  /** If no world of its kind is open, it is tried as a world, so that the error says what it is. */
  async #attach(file: ReadFile): Promise<boolean> {
    const kind = await this.#viewForFile(file.name);
    const mounted = this.#parts.opener.current?.mounted;
    if (!mounted || mounted.kind !== kind) return this.#openFile(file);
    await mounted.view.attach?.(file.name, file.bytes);
    return false;
  }

  async #viewForFile(name: string): Promise<ViewKind<WorldTypes> | undefined> {
    const listed = this.#parts.worlds.find((world) => world.opensFile?.(name));
    return (await listed?.load())?.view;
  }
}

function unknownKind(name: string): InputError {
  return new InputError(`${name} is not a kind of file that this page opens.`);
}

function requestToMake(world: string, newWorld: NewWorld, fromFile: boolean): UnclaimedRequest {
  const work = { title: newWorld.title, edited: newWorld.isCustom ?? false, fromFile };
  return { journal: journalOf({ world, setup: newWorld.setup }), work, newWorld };
}

function requestToLoad(title: string, bytes: Uint8Array): UnclaimedRequest {
  return {
    journal: journalOf({ fileName: title, bytes }),
    work: { title, edited: false, fromFile: true },
  };
}

/** Whether it is, or is a copy of, something that the user made or brought. */
function isOwn(work: Work): boolean {
  return holdsUserInput(work) || work.isCopy === true;
}

/** The latest work, in one world or any, if it is worth coming back to unasked. */
function unfinished(entries: readonly Entry[], world?: string): Entry | undefined {
  const latest = entries.find((entry) => !entry.isCopy && (world ?? entry.world) === entry.world);
  return latest && holdsUserInput(latest) && !latest.over ? latest : undefined;
}
