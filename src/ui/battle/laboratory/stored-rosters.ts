/**
 * The numbers that the browser keeps for the laboratory: a draft for each roster that has been
 * edited, and all that have left the table. Each is stored as a roster file, under a key of its own,
 * and is either on the table or among `earlier` until its owner forgets it.
 */
import { readRoster, writeRoster } from '#shared/battle/roster-file.ts';
import type { Roster } from '#shared/battle/roster.ts';
import { hashBytes } from '#shared/hash.ts';
import { ifAllowed } from '#ui/kit/browser.ts';
import { haveSameArmies, haveSameNumbers, isTuned, numbersAsText } from './tuning.ts';

const DRAFT = 'rgby-roster-draft/';
/** A negative number follows: -1 for the first roster that was kept, -2 for the next, and so on. */
const EARLIER = 'rgby-earlier-roster/';

const encoder = new TextEncoder();

const draftKey = (source: Roster): string =>
  `${DRAFT}${hashBytes(encoder.encode(numbersAsText(source)))}`;
const placeOf = (key: string): number => Number(key.slice(EARLIER.length));

interface Stored {
  key: string;
  roster: Roster;
}

export class StoredRosters {
  /** The writes that the browser has refused so far, in order. Null removes a key. */
  readonly #waiting = new Map<string, string | null>();
  /** The draft as this tab last showed it. Another tab may since have stored its own there. */
  #onTable: Stored | undefined;

  get isAllStored(): boolean {
    return [...this.#waiting.values()].every((text) => text === null);
  }

  /** The edits that have been made to this roster, or else the roster itself. */
  openDraft(source: Roster): Roster {
    const key = draftKey(source);
    const draft = this.#read(key);
    this.#onTable = { key, roster: draft && haveSameArmies(draft, source) ? draft : source };
    return this.#onTable.roster;
  }

  setDraft(source: Roster, draft: Roster): void {
    const key = draftKey(source);
    const stored = this.#read(key);
    if (stored && !this.#isOnTable({ key, roster: stored })) this.addEarlier(stored);
    this.#onTable = { key, roster: structuredClone(draft) };
    this.#write(key, haveSameNumbers(draft, source) ? undefined : draft);
  }

  /** Moves any draft of this roster to the earlier numbers, so that the table next shows the roster. */
  retireDraft(source: Roster): void {
    const key = draftKey(source);
    const draft = this.#read(key);
    if (!draft) return;
    this.addEarlier(draft);
    this.#write(key, undefined);
  }

  /** Each set of numbers once: the drafts of other rosters, and then the rest, the latest first. */
  earlier(): Roster[] {
    const rosters = this.#offTable().map(({ roster }) => roster);
    const distinct = new Map(rosters.map((roster) => [numbersAsText(roster), roster]));
    return [...distinct.values()].filter(isTuned);
  }

  addEarlier(roster: Roster): void {
    if (!isTuned(roster)) return;
    const repeats = this.#list(EARLIER).filter((other) => haveSameNumbers(other.roster, roster));
    const place = Math.min(0, ...this.#keys(EARLIER).map(placeOf)) - 1;
    this.#write(`${EARLIER}${place}`, roster);
    for (const { key } of repeats) this.#write(key, undefined);
  }

  /** Removes the roster at once, ahead of any waiting writes, which may need the room that it frees. */
  forget(roster: Roster): void {
    for (const { key, roster: other } of this.#offTable()) {
      if (!haveSameNumbers(other, roster)) continue;
      this.#waiting.delete(key);
      tryToStore(key, null);
    }
    this.#flush();
  }

  #isOnTable({ key, roster }: Stored): boolean {
    return key === this.#onTable?.key && haveSameNumbers(roster, this.#onTable.roster);
  }

  #offTable(): Stored[] {
    const earlier = this.#list(EARLIER).sort((a, b) => placeOf(a.key) - placeOf(b.key));
    return [...this.#list(DRAFT).filter((draft) => !this.#isOnTable(draft)), ...earlier];
  }

  #list(prefix: string): Stored[] {
    return this.#keys(prefix).flatMap((key) => {
      const roster = this.#read(key);
      return roster ? [{ key, roster }] : [];
    });
  }

  #keys(prefix: string): string[] {
    const stored = ifAllowed(() => [...Object.keys(sessionStorage), ...Object.keys(localStorage)]);
    const keys = new Set([...this.#waiting.keys(), ...(stored ?? [])]);
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  /** Session storage is read too, because a released version kept its drafts there. */
  #read(key: string): Roster | undefined {
    try {
      const text = this.#waiting.has(key)
        ? this.#waiting.get(key)
        : (sessionStorage.getItem(key) ?? localStorage.getItem(key));
      return text ? readRoster(encoder.encode(text), key) : undefined;
    } catch {
      return undefined;
    }
  }

  #write(key: string, roster: Roster | undefined): void {
    this.#waiting.delete(key);
    this.#waiting.set(key, roster ? writeRoster(roster) : null);
    this.#flush();
  }

  /** Stops at the first refusal, so that nothing stored is replaced before its copy is stored. */
  #flush(): void {
    for (const [key, text] of this.#waiting) {
      if (!tryToStore(key, text)) return;
      this.#waiting.delete(key);
    }
  }
}

function tryToStore(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    sessionStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}
