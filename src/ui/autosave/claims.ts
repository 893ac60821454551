/**
 * A tab writes only to an entry that it has claimed, so two tabs never overwrite each other.
 *
 * An entry that already exists can be claimed only with a Web Lock, which the browser releases when
 * the tab closes or crashes. Over plain HTTP there are none, and every claim is to a new entry. Tabs
 * then ask one another what they have open. No edit depends on the answer: a tab whose entry is
 * removed, for whatever reason, stores it again.
 */

const PREFIX = 'rgby-work:';
const CHANNEL = 'rgby-claims';
const QUESTION = null;
const ANSWER_WAIT_MS = 200;

export interface Claim {
  id: string;
  /** The entry that was wanted is open in another tab. */
  wasTaken: boolean;
  release(): void;
}

/** Claims the entry if it can, and otherwise a new one. */
export async function claim(wantedId?: string): Promise<Claim> {
  const wanted = wantedId === undefined ? undefined : await lock(wantedId);
  if (wanted) return { ...wanted, wasTaken: false };
  const id = newWorkId();
  const own = await lock(id);
  const wasTaken =
    wantedId !== undefined && (own !== undefined || (await askTabs()).includes(wantedId));
  return { ...(own ?? answerWith(id)), wasTaken };
}

export function newWorkId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Without them, `claimedIds` misses a tab that is busy or asleep. */
export function hasLocks(): boolean {
  return 'locks' in navigator;
}

/** The entries that are open in any tab. */
export async function claimedIds(): Promise<string[]> {
  if (!hasLocks()) return askTabs();
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
}

/** Undefined if the lock is taken, or cannot be had at all. */
function lock(id: string): Promise<Omit<Claim, 'wasTaken'> | undefined> {
  if (!hasLocks()) return Promise.resolve(undefined);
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

function answerWith(id: string): Omit<Claim, 'wasTaken'> {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => {
    if (data === QUESTION) channel.postMessage(id);
  };
  return { id, release: () => channel.close() };
}

async function askTabs(): Promise<string[]> {
  const ids: string[] = [];
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => {
    if (typeof data === 'string') ids.push(data);
  };
  channel.postMessage(QUESTION);
  await new Promise((resolve) => setTimeout(resolve, ANSWER_WAIT_MS));
  channel.close();
  return ids;
}
