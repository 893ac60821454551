/**
 * Worlds in which a missed edit must show. One still watcher is a single cell away from turning, and
 * that cell, the target, lies on the very edge of its view. Far from both, other cells set the sizes
 * of the leaves, and so the engine's thresholds and the ticks of its upkeep.
 */
import { Random } from '#shared/random.ts';

const [RED, GREEN, BLUE, YELLOW] = [0, 1, 2, 3];
const FEW_STEPS = 4.5 / 15;
const [WIDTH, HEIGHT, ROOM_Y, RADIUS] = [200, 60, 30, 0.25];

/** The watcher sees 3 of its own among 8. One more, or one stranger fewer, is over 40%. */
const RULE = { ownAtLeast: 1, ownOverPercent: 40, previousAtLeast: 1, previousUnderPercent: 0 };

/** So large that once it has gone, no other cell of its leaf is anywhere near the view. */
const TARGET_RADIUS = 2;

/** Ids. The target ends a queue against the right wall, and the reserve rests just below the view. */
export const WATCHER = 0;
const [QUEUE_HEAD, TARGET, RESERVE, TRAVELLER] = [8, 15, 17, 24];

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
  'that close in': Array.from({ length: 64 }, (_, i) => {
    const [colour, away] = [i % 4, i & 4 ? 2.2 : 3];
    const [x, y] = [10 + 8 * ((i >> 3) % 4), 10 + 8 * (i >> 5)];
    return blind(x + away * [0, 0, 1, -1][colour], y + away * [-1, 1, 0, 0][colour], colour);
  }),
  'that mingle': places(2.5).map(([x, y], i) => blind(x, y, (i * i + (i >> 2)) % 4)),
  'too restless for a forecast': places(2).flatMap(([x, y], i) =>
    i % 4 === 0 ? [0, 0.6].map((up) => blind(x, y + up, (i >> 2) % 4)) : blinkers(x, y, i % 4),
  ),
};

/** Eight cells that stand still, up and left of a point: each red presses on a green. */
function block(x, y) {
  return Array.from({ length: 8 }, (_, i) =>
    blind(x - 2 * RADIUS * (i >> 1), y + 2 * RADIUS * (i % 2), [RED, GREEN][i % 2]),
  );
}

/** `hasLookouts` adds cells that see everything, for which the tree keeps counts. */
export function tripwire(bystanders, range, hasLookouts) {
  const queue = Array.from({ length: 7 }, (_, i) =>
    blind(WIDTH - RADIUS - 2 * RADIUS * i, ROOM_Y, YELLOW),
  );
  const targetX = queue[6].x - RADIUS - TARGET_RADIUS;
  const target = { ...blind(targetX, ROOM_Y, YELLOW), radius: TARGET_RADIUS };
  const x = targetX - TARGET_RADIUS - range + RADIUS / 2;
  const reserves = block(x, ROOM_Y - range - 3 * RADIUS - FEW_STEPS);
  const room = [...block(x, ROOM_Y), ...queue, target, ...reserves];
  room[WATCHER].range = range;
  const others = bystanders.map((cell, i) =>
    hasLookouts && i % 32 === 1 ? { ...cell, range: 1000 } : cell,
  );
  return { width: WIDTH, height: HEIGHT, rule: RULE, cells: [...room, ...others] };
}

function change(engine, id, changes) {
  engine.replace(id, { ...engine.cell(id), ...changes(engine.cell(id)) });
}

/** A place at an offset from the watcher, in its ranges. */
function inView(engine, right, up) {
  const { x, y, range } = engine.cell(WATCHER);
  return [x + right * range, y + up * range];
}

/** Each makes the watcher turn, at once or a few ticks later. */
export const TRIPPING_EDITS = {
  'the target is removed': (engine) => engine.remove(TARGET),
  'the target is moved away': (engine) =>
    change(engine, TARGET, ({ x }) => ({ x: x + 1, y: ROOM_Y + 3 })),
  'the target shrinks': (engine) => change(engine, TARGET, () => ({ radius: 0.01 })),
  'the target is recoloured': (engine) => change(engine, TARGET, () => ({ colour: RED })),
  "the target's queue is let go": (engine) => engine.remove(QUEUE_HEAD),
  "the watcher's range shrinks": (engine) =>
    change(engine, WATCHER, ({ range }) => ({ range: range - RADIUS })),
  'a cell is recoloured, and walks into view': (engine) =>
    change(engine, RESERVE, () => ({ colour: RED })),
  'a cell is added in view': (engine) => engine.add(blind(...inView(engine, 1, 0.5), RED)),
  'a cell is added, and walks into view': (engine) => {
    const [x, y] = inView(engine, 0.5, -1);
    engine.add(blind(x, y - RADIUS - FEW_STEPS, RED));
  },
  // While they are strangers, the watcher is far enough from turning for a forecast to prove it.
  'cells are added in view, and turn there': (engine) => {
    const [x, y] = inView(engine, 0.2, 0.2);
    const pairs = [0, 0.4, 0.8, 1.2].flatMap((up) => blinkers(x, y + up, GREEN));
    for (const cell of pairs) engine.add(cell);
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
    const ahead = 2 * RADIUS + FEW_STEPS;
    const place = [x + ahead * [0, 0, -1, 1][colour], y + ahead * [1, -1, 0, 0][colour]];
    engine.add(blind(...place, colour ^ 1));
  },
  'a traveller grows': (engine) => change(engine, TRAVELLER, () => ({ radius: 0.9 })),
  'a traveller is turned round': (engine) =>
    change(engine, TRAVELLER, ({ colour }) => ({ colour: colour ^ 1 })),
};
