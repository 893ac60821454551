/**
 * The numbers that the browser keeps for the laboratory: a draft for each roster that has been
 * edited, and the latest few that have left the table. Each is stored as a roster file.
 */
import { readRoster, writeRoster } from '#shared/battle/roster-file.ts';
import type { Roster } from '#shared/battle/roster.ts';
import { hashBytes } from '#shared/hash.ts';
import { haveSameNumbers, isTuned, numbersAsText } from '../tuning.ts';

const MOST_EARLIER = 8;

const encoder = new TextEncoder();

const draftKey = (source: Roster): string =>
  `rgby-roster-draft/${hashBytes(encoder.encode(numbersAsText(source)))}`;
const earlierKey = (place: number): string => `rgby-earlier-roster/${place}`;

export class StoredRosters {
  /** What the browser refused to store, which then lasts as long as the view. */
  readonly #refused = new Map<string, Roster | undefined>();

  get isAllStored(): boolean {
    return [...this.#refused.values()].every((roster) => roster === undefined);
  }

  /** The edits that have been made to this roster, or else the roster itself. */
  draftOf(source: Roster): Roster {
    return this.#read(draftKey(source)) ?? source;
  }

  setDraft(source: Roster, draft: Roster): void {
    this.#write(draftKey(source), haveSameNumbers(draft, source) ? undefined : draft);
  }

  /** Moves any draft of this roster to the earlier numbers. */
  retireDraft(source: Roster): void {
    const draft = this.draftOf(source);
    if (draft !== source) this.addEarlier(draft);
    this.setDraft(source, source);
  }

  /** The latest first. */
  earlier(): Roster[] {
    return Array.from({ length: MOST_EARLIER }, (_, place) => this.#read(earlierKey(place))).filter(
      (roster) => roster !== undefined,
    );
  }

  addEarlier(roster: Roster): void {
    if (!isTuned(roster)) return;
    const others = this.earlier().filter((other) => !haveSameNumbers(other, roster));
    [roster, ...others]
      .slice(0, MOST_EARLIER)
      .forEach((kept, place) => this.#write(earlierKey(place), kept));
  }

  /** A tab may still hold a draft that an older page left in its session storage. */
  #read(key: string): Roster | undefined {
    if (this.#refused.has(key)) return this.#refused.get(key);
    try {
      const text = sessionStorage.getItem(key) ?? localStorage.getItem(key);
      return text === null ? undefined : readRoster(encoder.encode(text), 'The stored roster');
    } catch {
      return undefined;
    }
  }

  #write(key: string, roster: Roster | undefined): void {
    try {
      if (roster) localStorage.setItem(key, writeRoster(roster));
      else localStorage.removeItem(key);
      sessionStorage.removeItem(key);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, structuredClone(roster));
    }
  }
}
