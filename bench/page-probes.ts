/**
 * Measurements that run inside the page. Playwright sends each function there as text, so none may
 * use another. Node's types have no DOM, so the little that they need of it is declared here.
 */
interface PageNode extends EventTarget {
  textContent: string;
}
declare const document: PageNode & { body: PageNode };
declare const KeyboardEvent: new (type: string, init: EventInit & { key: string }) => Event;
declare const MutationObserver: new (onChange: () => void) => {
  observe(node: PageNode, options: Record<string, boolean>): void;
  disconnect(): void;
};

export interface Rates {
  /** Of the browser's animation frames, whether or not they bring a new picture. */
  framesPerSecond: number;
  /** How fast the number in the watched read-out rose. */
  risePerSecond: number;
  changesPerSecond: number;
  /** Between one change and the next, in ascending order. */
  waitsMs: number[];
}

/** Counts animation frames. With `pans`, each of them also moves the view, by an arrow key. */
export async function measureRates(
  readout: PageNode,
  options: { durationMs: number; pans: boolean },
): Promise<Rates> {
  const read = (): number => Number(readout.textContent);
  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  const startMs = await nextFrame();
  const changes = [{ value: read(), atMs: startMs }];
  let frames = 0;
  let nowMs = startMs;
  for (; nowMs - startMs < options.durationMs; frames++) {
    const key = frames % 2 === 0 ? 'ArrowLeft' : 'ArrowRight';
    if (options.pans) {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    }
    nowMs = await nextFrame();
    if (read() !== changes[changes.length - 1].value) changes.push({ value: read(), atMs: nowMs });
  }
  // From one change to another, so that slow ticks are not counted in part.
  const [first, last] = [changes[Math.min(1, changes.length - 1)], changes[changes.length - 1]];
  return {
    framesPerSecond: (1000 * frames) / (nowMs - startMs),
    changesPerSecond: (1000 * (changes.length - 1)) / (nowMs - startMs),
    risePerSecond: (1000 * (last.value - first.value)) / (last.atMs - first.atMs || 1),
    waitsMs: changes
      .slice(1)
      .map(({ atMs }, at) => atMs - changes[at].atMs)
      .sort((a, b) => a - b),
  };
}

/** Watches a read-out without asking for animation frames, which a busy machine would feel. */
export async function watchRise(
  readout: PageNode,
  durationMs: number,
): Promise<Pick<Rates, 'risePerSecond' | 'changesPerSecond'>> {
  const changes: { value: number; atMs: number }[] = [];
  const observer = new MutationObserver(() => {
    changes.push({ value: Number(readout.textContent), atMs: performance.now() });
  });
  observer.observe(readout, { childList: true, characterData: true, subtree: true });
  await new Promise((resolve) => setTimeout(resolve, durationMs));
  observer.disconnect();
  const [first, last] = [changes[0], changes[changes.length - 1]];
  return {
    changesPerSecond: (1000 * changes.length) / durationMs,
    risePerSecond: (1000 * (last.value - first.value)) / (last.atMs - first.atMs),
  };
}

/** Starts to time from the next release of the mouse until an element's text has changed. */
export function timeUntilChange(watched: PageNode): {
  elapsedMs: Promise<number>;
  shownText: Promise<string>;
} {
  const read = (): string => watched.textContent;
  const before = read();
  async function wait(): Promise<number> {
    const release = await new Promise<Event>((resolve) => {
      document.addEventListener('pointerup', resolve, { once: true, capture: true });
    });
    while (read() === before) await new Promise(requestAnimationFrame);
    return performance.now() - release.timeStamp;
  }
  const elapsedMs = wait();
  return { elapsedMs, shownText: elapsedMs.then(read) };
}

/** Starts to watch for the longest time that the page's thread goes without running a timer. */
export function watchForStalls(): { stop(): number } {
  let lastMs = performance.now();
  let longestMs = 0;
  const timer = setInterval(() => {
    longestMs = Math.max(longestMs, performance.now() - lastMs);
    lastMs = performance.now();
  }, 4);
  return {
    stop() {
      clearInterval(timer);
      return longestMs;
    },
  };
}
