import { InputError } from '#shared/input-error.ts';
import { unpackLinkContent } from '#shared/link.ts';
import { isMeantAsSession } from '#shared/session/envelope.ts';
import type { Shelf } from '#ui/autosave/autosave-store.ts';
import { isPrecious, type Entry, type Work } from '#ui/autosave/entry.ts';
import type { Messages } from '#ui/chrome/messages.ts';
import { rememberWork, type Address } from './address.ts';
import type { Desk } from './desk.ts';
import { describeError } from './errors.ts';
import { fetchServedFile, readFile } from './incoming-files.ts';
import { takeTurns } from './turns.ts';
import type { ListedWorld } from './view.ts';

interface ReadFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Decides what to open: for an address, a file, a change of world, or a piece of earlier work. */
export class Navigation {
  readonly #worlds: readonly ListedWorld[];
  readonly #desk: Desk;
  readonly #shelf: Shelf;
  readonly #messages: Messages;
  /** The work that this tab last had open in each world. */
  readonly #lastWorkIds = new Map<string, string>();
  /** How the address stands to whatever opens next. */
  #addressRole: 'names the work' | 'to be tried again' | 'outdated' = 'outdated';
  readonly #inTurn = takeTurns();

  constructor(worlds: readonly ListedWorld[], desk: Desk, shelf: Shelf, messages: Messages) {
    this.#worlds = worlds;
    this.#desk = desk;
    this.#shelf = shelf;
    this.#messages = messages;
  }

  /** An address that cannot be followed gets an alert, and a world to look at all the same. */
  follow(address: Address): Promise<'followed' | 'failed'> {
    return this.#act(async () => {
      const before = this.#desk.open;
      this.#addressRole = 'names the work';
      await this.#openAddress(address).catch(this.#report);
      const hasFailed = this.#desk.open === before;
      try {
        this.#addressRole = 'to be tried again';
        const named = this.#worlds.find(({ name }) => name === address.parameters.get('world'));
        if (!this.#desk.open) await this.#start(named?.name);
      } finally {
        this.#addressRole = 'outdated';
      }
      return hasFailed ? 'failed' : 'followed';
    });
  }

  switchTo(world: string): Promise<void> {
    return this.#act(async () => {
      if (this.#desk.open?.work.world === world) return;
      const entries = await this.#shelf.list();
      const last = entries.find(({ id }) => id === this.#lastWorkIds.get(world));
      const earlier = last ?? unfinished(entries, world);
      if (!earlier || !(await this.#restore(earlier))) await this.#start(world);
    });
  }

  restore(work: Work): Promise<boolean> {
    return this.#act(() => this.#restore(work));
  }

  openFiles(files: readonly File[]): Promise<void> {
    return this.#act(async () => {
      const kinds = await Promise.all(this.#worlds.map(({ name }) => this.#desk.kindOf(name)));
      const before = this.#desk.open;
      const last: ReadFile[] = [];
      for (const file of files) {
        const read = await this.#read(file).catch(this.#report);
        if (!read) continue;
        if (kinds.some((kind) => kind.opensLast?.(read.bytes))) last.push(read);
        else await this.#openFile(read).catch(this.#report);
      }
      // What they came with was refused, and they are not about the world that is still open.
      if (last.length < files.length && this.#desk.open === before) return;
      for (const read of last) await this.#openFile(read).catch(this.#report);
    });
  }

  /** Lets a reload, or a return from another world, find the work that has just opened. */
  noteOpened({ id, world }: Work): void {
    this.#lastWorkIds.set(world, id);
    if (this.#addressRole === 'names the work') rememberWork(id);
    else if (this.#addressRole === 'outdated') rememberWork(id, world);
  }

  #act<Value>(action: () => Promise<Value>): Promise<Value> {
    return this.#inTurn(() => this.#messages.gather(action));
  }

  readonly #report = (error: unknown): undefined => {
    this.#messages.alert(describeError(error));
  };

  /** A reload's work comes first, then what the address names, then unfinished work. */
  async #openAddress({ parameters, fragment, namesWorld, workId }: Address): Promise<void> {
    const world = parameters.get('world') ?? undefined;
    const entries = await this.#shelf.list();
    const reloaded = entries.find(({ id }) => id === workId);
    const earlier = reloaded ?? (namesWorld ? undefined : unfinished(entries, world));
    if (earlier && (await this.#restore(earlier))) {
      this.#messages.notify('Restored from the autosave.');
      return;
    }
    const file = parameters.get('file');
    if (file !== null) await this.#openFile(await this.#read(await fetchServedFile(file)));
    else await this.#start(world, parameters, fragment ? unpackLinkContent(fragment) : undefined);
  }

  /** Opens what the link names in this world, or else the world's default. */
  async #start(
    world = this.#worlds[0].name,
    link = new URLSearchParams(),
    content?: Uint8Array<ArrayBuffer>,
  ): Promise<void> {
    await this.#desk.offer(await this.#desk.kindOf(world), (view) => view.start(link, content));
  }

  async #restore({ id, world, title, edited, fromFile }: Work): Promise<boolean> {
    // If the view cannot be fetched, that must come out before the worker drops the open world.
    await this.#desk.kindOf(world);
    const session = await this.#shelf.read(id).catch(() => undefined);
    if (session) return this.#desk.load(session, { id, title, edited, fromFile });
    this.#messages.alert(`The autosave of “${title}” is no longer in this browser's storage.`);
    return false;
  }

  async #read(file: File): Promise<ReadFile> {
    const { name } = file;
    return { name, bytes: await this.#messages.during(`Reading ${name}`, () => readFile(file)) };
  }

  async #openFile({ name, bytes }: ReadFile): Promise<void> {
    if (isMeantAsSession(name, bytes)) {
      await this.#desk.load(bytes, { title: name, edited: false, fromFile: true });
      return;
    }
    const names = [this.#desk.open?.work.world ?? [], this.#worlds.map((world) => world.name)];
    for (const world of new Set(names.flat())) {
      const kind = await this.#desk.kindOf(world);
      if (!kind.takesFile?.(name, bytes)) continue;
      await this.#desk.offer(kind, (view) => view.openFile?.(name, bytes), { isFile: true });
      return;
    }
    throw new InputError(`${name} is not a kind of file that this page opens.`);
  }
}

/** The latest work, in one world or any, if it is worth coming back to unasked. */
function unfinished(entries: readonly Entry[], world?: string): Entry | undefined {
  const latest = entries.find((entry) => world === undefined || entry.world === world);
  return latest && isPrecious(latest) && !latest.over ? latest : undefined;
}
