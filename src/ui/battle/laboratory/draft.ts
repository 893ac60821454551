/** The laboratory's edits to a roster, which the tab keeps through reloads and other worlds. */
import { readRoster, writeRoster } from '#shared/battle/roster-file.ts';
import type { Roster } from '#shared/battle/roster.ts';
import { hashBytes } from '#shared/hash.ts';

const encoder = new TextEncoder();

/** Formations are left out, because a match may change them. */
export function draftKey(source: Roster): string {
  const numbers = { ...source, brothers: source.brothers.units, demons: source.demons.units };
  return `rgby-roster-draft/${hashBytes(encoder.encode(JSON.stringify(numbers)))}`;
}

export function readDraft(key: string): Roster | undefined {
  try {
    const text = sessionStorage.getItem(key);
    return text === null ? undefined : readRoster(encoder.encode(text), 'The draft');
  } catch {
    return undefined;
  }
}

export function writeDraft(key: string, draft: Roster): void {
  try {
    sessionStorage.setItem(key, writeRoster(draft));
  } catch {
    // Without storage, a draft lasts as long as the view.
  }
}

export function removeDraft(key: string): void {
  try {
    sessionStorage.removeItem(key);
  } catch {
    // Without storage, there is no draft to remove.
  }
}
