/**
 * A tab writes only to an entry that it has locked, so two tabs never overwrite each other.
 *
 * An entry that already exists can be locked only with a Web Lock, which the browser releases when
 * the tab closes or crashes. Over plain HTTP there are none, and a tab always gets a new entry. Tabs
 * then ask one another what they have open. No edit depends on the answer: a tab whose entry is
 * removed, for whatever reason, stores it again.
 */
import { ifAllowed } from '#ui/kit/browser.ts';

const PREFIX = 'rgby-work:';
const CHANNEL = 'rgby-claims';
const QUESTION = null;
const ANSWER_WAIT_MS = 200;

export interface WorkLock {
  id: string;
  /** The entry that was wanted is open in another tab. */
  wasTaken?: boolean;
  release(): void;
}

/** Locks the entry if it can, and otherwise a new one. */
export async function lockWork(wantedId?: string): Promise<WorkLock> {
  const wanted = wantedId === undefined ? undefined : await webLock(wantedId);
  if (wanted) return wanted;
  const id = newWorkId();
  const own = await webLock(id);
  const wasTaken =
    wantedId !== undefined && (own !== undefined || (await askTabs()).includes(wantedId));
  return { ...(own ?? answerWith(id)), wasTaken };
}

export function newWorkId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Without them, `lockedIds` misses a tab that is busy or asleep. */
export async function hasLocks(): Promise<boolean> {
  return (await queryLocks()) !== undefined;
}

/** The entries that are open in any tab. */
export async function lockedIds(): Promise<string[]> {
  const held = await queryLocks();
  if (!held) return askTabs();
  return held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
}

/** Undefined if the browser has no locks, or refuses them, as it does when it blocks all cookies. */
async function queryLocks(): Promise<LockInfo[] | undefined> {
  try {
    return (await navigator.locks.query()).held;
  } catch {
    return undefined;
  }
}

/** Undefined if the lock is taken, or cannot be had at all. */
function webLock(id: string): Promise<WorkLock | undefined> {
  if (!('locks' in navigator)) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const hold = (granted: Lock | null): Promise<void> =>
      new Promise((release) => {
        resolve(granted ? { id, release } : undefined);
        if (!granted) release();
      });
    navigator.locks
      .request(PREFIX + id, { ifAvailable: true }, hold)
      .catch(() => resolve(undefined));
  });
}

/** Firefox refuses the channel if it blocks all cookies. It then stores nothing for tabs to share. */
function listenToTabs(onMessage: (data: unknown) => void): BroadcastChannel | undefined {
  const channel = ifAllowed(() => new BroadcastChannel(CHANNEL));
  channel?.addEventListener('message', ({ data }) => onMessage(data));
  return channel;
}

/** Stands in for a Web Lock: tells any tab that asks that this one has the entry open. */
function answerWith(id: string): WorkLock {
  const channel = listenToTabs((data) => {
    if (data === QUESTION) channel?.postMessage(id);
  });
  return { id, release: () => channel?.close() };
}

async function askTabs(): Promise<string[]> {
  const ids: string[] = [];
  const channel = listenToTabs((data) => {
    if (typeof data === 'string') ids.push(data);
  });
  channel?.postMessage(QUESTION);
  await new Promise((resolve) => setTimeout(resolve, ANSWER_WAIT_MS));
  channel?.close();
  return ids;
}
