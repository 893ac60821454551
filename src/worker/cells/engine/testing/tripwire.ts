/**
 * Worlds in which a missed edit must show. One still watcher is a single cell away from turning, and
 * that cell, the target, lies on the very edge of its view. Far from both, other cells set the sizes
 * of the leaves, and so the engine's thresholds and the ticks of its upkeep.
 */
import { Random } from '#shared/random.ts';

const [RED, GREEN, BLUE, YELLOW] = [0, 1, 2, 3];
const STEP = 1 / 15;
const [WIDTH, HEIGHT, ROOM_Y, RADIUS] = [200, 60, 30, 0.25];

/** The watcher sees 3 of its own among 8. One more, or one stranger fewer, is over 40%. */
const RULE = { ownAtLeast: 1, ownOverPercent: 40, previousAtLeast: 1, previousUnderPercent: 0 };

/** Ids. The target is the last of a queue of eight against the right wall. */
export const [WATCHER, QUEUE_HEAD, TARGET, TRAVELLER] = [0, 8, 15, 16];

const blind = (x, y, colour) => ({ x, y, radius: RADIUS, range: 0, colour });

/** Two cells that see only each other, and so change colour in every tick. */
function blinkers(x, y, colour) {
  return [0, 0.2].map((aside) => ({ x: x + aside, y, radius: 0.05, range: 0.3, colour }));
}

/** 64 places, about `pitch` apart. */
function places(pitch) {
  const random = Random.fromSeed(1);
  const along = (square) => 10 + pitch * (square + random.between(0, 0.5));
  return Array.from({ length: 64 }, (_, i) => [along(i % 8), along(i >> 3)]);
}

export const BYSTANDERS = {
  'that spread out': places(1.2).map(([x, y], i) => blind(x, y, (i + (i >> 3)) % 4)),
  'that close in': places(2).map(([x, y], i) => blind(x, y, ((11 * i) >> 3) % 4)),
  'that mingle': places(2.5).map(([x, y], i) => blind(x, y, (i * i + (i >> 2)) % 4)),
  'too restless for a forecast': places(2).flatMap(([x, y], i) =>
    i % 4 === 0 ? [0, 0.6].map((up) => blind(x, y + up, (i >> 2) % 4)) : blinkers(x, y, i % 4),
  ),
};

/** `hasLookouts` adds cells that see everything, for which the tree keeps counts. */
export function tripwire(bystanders, range, hasLookouts) {
  const queue = Array.from({ length: 8 }, (_, i) =>
    blind(WIDTH - RADIUS - 2 * RADIUS * i, ROOM_Y, YELLOW),
  );
  // Each red presses on a green.
  const watcherX = queue[7].x - range - RADIUS / 2;
  const block = Array.from({ length: 8 }, (_, i) =>
    blind(watcherX - 2 * RADIUS * (i >> 1), ROOM_Y + 2 * RADIUS * (i % 2), [RED, GREEN][i % 2]),
  );
  block[WATCHER].range = range;
  const others = bystanders.map((cell, i) =>
    hasLookouts && i % 32 === 1 ? { ...cell, range: 1000 } : cell,
  );
  return { width: WIDTH, height: HEIGHT, rule: RULE, cells: [...block, ...queue, ...others] };
}

function change(engine, id, changes) {
  engine.replace(id, { ...engine.cell(id), ...changes(engine.cell(id)) });
}

/** A place just inside the edge of the watcher's view, below the target. */
function edgeOfView(engine, below = 1) {
  return [engine.cell(TARGET).x - RADIUS, ROOM_Y - below];
}

/** Each makes the watcher turn, at once or a few ticks later. */
export const TRIPPING_EDITS = {
  'the target is removed': (engine) => engine.remove(TARGET),
  'the target is moved away': (engine) =>
    change(engine, TARGET, ({ x }) => ({ x: x + 1, y: ROOM_Y - 1 })),
  'the target shrinks': (engine) => change(engine, TARGET, () => ({ radius: 0.01 })),
  'the target is recoloured': (engine) => change(engine, TARGET, () => ({ colour: RED })),
  "the target's queue is let go": (engine) => engine.remove(QUEUE_HEAD),
  "the watcher's range shrinks": (engine) =>
    change(engine, WATCHER, ({ range }) => ({ range: range - RADIUS })),
  'a cell is added in view': (engine) => engine.add(blind(...edgeOfView(engine), RED)),
  'a cell is added that walks into view': (engine) => {
    const below = engine.cell(WATCHER).range + RADIUS + 4.5 * STEP;
    engine.add(blind(...edgeOfView(engine, below), RED));
  },
  'cells are added that turn in view': (engine) => {
    const [x, y] = edgeOfView(engine);
    for (const cell of blinkers(x - 0.5, y, GREEN)) engine.add(cell);
  },
  'the rule changes': (engine) => (engine.rule = { ...RULE, ownOverPercent: 35 }),
  'the target is removed, and the index changes': (engine) => {
    engine.remove(TARGET);
    engine.index = 'quad';
  },
  'the target is removed among many edits': (engine) => {
    for (let i = 0; i < 40; i++) engine.add(blind(100, 2 + i, BLUE));
    engine.remove(TARGET);
  },
};

/** These concern moves, and leave the watcher alone. */
export const OTHER_EDITS = {
  "a cell is put in a traveller's way": (engine) => {
    const { x, y, colour } = engine.cell(TRAVELLER);
    const ahead = 2 * RADIUS + 5 * STEP;
    const place = [x + ahead * [0, 0, -1, 1][colour], y + ahead * [1, -1, 0, 0][colour]];
    engine.add(blind(...place, colour ^ 1));
  },
  'a traveller grows': (engine) => change(engine, TRAVELLER, () => ({ radius: 0.9 })),
  'a traveller is turned round': (engine) =>
    change(engine, TRAVELLER, ({ colour }) => ({ colour: colour ^ 1 })),
};
