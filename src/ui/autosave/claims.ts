/**
 * A tab writes only to the entry that it has claimed, so two tabs never overwrite each other.
 * A claim is a Web Lock, which the browser releases when the tab closes or crashes.
 */

const PREFIX = 'rgby-work:';

export interface Claim {
  id: string;
  /** The entry that was wanted is open in another tab. Without locks, that cannot be known. */
  wasTaken: boolean;
  release(): void;
}

/** Claims the entry if no other tab has, and otherwise a new one. */
export async function claim(wantedId?: string): Promise<Claim> {
  const wanted = wantedId === undefined ? undefined : await lock(wantedId);
  if (wanted) return { ...wanted, wasTaken: false };
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const own = await lock(id);
  if (own) return { ...own, wasTaken: wantedId !== undefined };
  return { id, wasTaken: false, release: () => undefined };
}

/** False over plain HTTP. Every opening then takes a new entry, and no tab knows of another. */
export function hasClaims(): boolean {
  return 'locks' in navigator;
}

/** The entries that are open in any tab. */
export async function claimedIds(): Promise<string[]> {
  if (!hasClaims()) return [];
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
}

/** Undefined if the lock is taken, or cannot be had at all, as over plain HTTP. */
function lock(id: string): Promise<Omit<Claim, 'wasTaken'> | undefined> {
  if (!hasClaims()) return Promise.resolve(undefined);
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
