"""A student's program that makes the mistakes it is asked to: student.py [MISTAKE...] < scene

It tests the judge, so it shares no code with rgby. It finds neighbours by sorting on x, and prints
three decimals.
"""

import math
import sys
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter

KNOWN = """
    wrong-tick query-order float32 moves-at-once stops-short graze-blocks end-of-step-only
    wall-ignores-radius sees-centres-only sees-in-circle square-corners touch-not-seen
    search-too-narrow counts-itself sees-old-positions recolours-in-place recolours-twice
    inclusive-threshold
    reverse-order green-is-slow needs-four over-75 blue-turns-red swapped-walls bounces
    collides-as-squares uses-others-range ignores-unsorted rule-2-first""".split()
BUGS = set(sys.argv[1:])
if BUGS.difference(KNOWN):
    sys.exit("unknown mistake: " + " ".join(sorted(BUGS.difference(KNOWN))))

STEP = 1 / 15
EPS = 1e-9
HEADING = {"r": (1, 1), "g": (1, -1), "b": (0, -1), "y": (0, 1)}  # axis, sign
NEXT = {"r": "g", "g": "b", "b": "r" if "blue-turns-red" in BUGS else "y", "y": "r"}
PREVIOUS = {"r": "y", "g": "r", "b": "g", "y": "b"}


class Snapshot:
    """Where the cells are now, for asking which centres lie in a box."""

    def __init__(self, pos):
        self.pos = [axis[:] for axis in pos]
        self.ids = sorted(range(len(pos[0])), key=pos[0].__getitem__)
        self.xs = [pos[0][i] for i in self.ids]

    def around(self, i, half):
        xs, ys = self.pos
        strip = self.ids[bisect_left(self.xs, xs[i] - half) : bisect_right(self.xs, xs[i] + half)]
        return [j for j in strip if abs(ys[j] - ys[i]) <= half]


class World:
    def __init__(self, words):
        self.size = [float(next(words)), float(next(words))]
        if "swapped-walls" in BUGS:
            self.size.reverse()
        rows = [[next(words) for _ in range(5)] for _ in range(int(next(words)))]
        kind = "f" if "float32" in BUGS else "d"
        x, y, self.radius, self.range = (array(kind, (float(r[k]) for r in rows)) for k in range(4))
        self.pos = [x, y]
        self.colour = [row[4] for row in rows]
        self.max_radius = max(self.radius, default=0)
        self.max_range = max(self.range, default=0)

    def tick(self):
        ids = range(len(self.colour))
        before = Snapshot(self.pos)
        for i in reversed(ids) if "reverse-order" in BUGS else ids:
            self.move(i, before)
        view = before if "sees-old-positions" in BUGS else Snapshot(self.pos)
        old = self.colour if "recolours-in-place" in BUGS else self.colour[:]
        for i in ids:
            seen = Counter(old[j] for j in self.seen_by(i, view))
            for _ in range(2 if "recolours-twice" in BUGS else 1):
                self.colour[i] = new_colour(self.colour[i], seen)

    def move(self, i, before):
        axis, sign = HEADING[self.colour[i]]
        pos = before.pos if "moves-at-once" in BUGS else self.pos
        along, across = pos[axis], pos[1 - axis]
        step = STEP * 0.9 if "green-is-slow" in BUGS and self.colour[i] == "g" else STEP
        edge = 0 if "wall-ignores-radius" in BUGS else self.radius[i]
        room = self.size[axis] - edge - along[i] if sign > 0 else along[i] - edge
        if "bounces" in BUGS and room < EPS:
            self.pos[axis][i] -= sign * step
            return
        travel = min(step, room)
        # The others may have moved a step since the snapshot.
        for j in before.around(i, self.radius[i] + self.max_radius + 3 * STEP):
            reach = self.radius[i] + self.radius[j]
            side = abs(across[j] - across[i])
            ahead = (along[j] - along[i]) * sign
            if "graze-blocks" in BUGS:
                in_the_way = ahead >= 0 and side <= reach
            else:
                in_the_way = ahead > 0 and side < reach - EPS
            if j == i or not in_the_way:
                continue
            if "collides-as-squares" in BUGS:
                travel = min(travel, ahead - reach)
            elif "end-of-step-only" not in BUGS or math.hypot(ahead - step, side) <= reach:
                travel = min(travel, ahead - math.sqrt(reach * reach - side * side))
        if travel > 0 and not ("stops-short" in BUGS and travel < step):
            self.pos[axis][i] += sign * travel

    def seen_by(self, i, view):
        xs, ys = view.pos
        borrows = "uses-others-range" in BUGS
        widen = self.radius[i] if "search-too-narrow" in BUGS else self.max_radius
        for j in view.around(i, (self.max_range if borrows else self.range[i]) + widen + 2 * EPS):
            if j != i or "counts-itself" in BUGS:
                dx, dy = abs(xs[j] - xs[i]), abs(ys[j] - ys[i])
                if in_sight(dx, dy, self.range[j if borrows else i], self.radius[j]):
                    yield j


def in_sight(dx, dy, sight, radius):
    if "sees-centres-only" in BUGS:
        radius = 0
    if "square-corners" in BUGS:
        dx, dy, radius = max(dx - radius, 0), max(dy - radius, 0), 0
    if "sees-in-circle" in BUGS:
        distance, limit = math.hypot(dx, dy), sight + radius
    elif dx > sight and dy > sight:
        distance, limit = math.hypot(dx - sight, dy - sight), radius
    else:
        distance, limit = max(dx, dy), sight + radius
    return distance < limit if "touch-not-seen" in BUGS else distance <= limit + EPS


def new_colour(colour, seen):
    total = sum(seen.values())
    if total == 0:
        return colour
    own, previous = seen[colour], seen[PREVIOUS[colour]]
    most = 0.75 if "over-75" in BUGS else 0.7
    dominant = own / total >= most if "inclusive-threshold" in BUGS else own / total > most
    rules = [
        (own >= (4 if "needs-four" in BUGS else 3) and dominant, NEXT[colour]),
        (previous >= 1 and previous / total < 0.1, PREVIOUS[colour]),
    ]
    if "rule-2-first" in BUGS:
        rules.reverse()
    return next((result for holds, result in rules if holds), colour)


def main():
    words = iter(sys.stdin.read().split())
    world = World(words)
    queries = [(float(next(words)), int(next(words))) for _ in range(int(next(words, 0)))]
    if "query-order" in BUGS:
        queries.sort()
    order = range(len(queries))
    lines = {}
    ticks = 0
    for k in order if "ignores-unsorted" in BUGS else sorted(order, key=queries.__getitem__):
        time, i = queries[k]
        while ticks < (int(15 * time) if "wrong-tick" in BUGS else int(15 * time + EPS)):
            world.tick()
            ticks += 1
        lines[k] = f"{world.pos[0][i]:.3f} {world.pos[1][i]:.3f} {world.colour[i]}"
    for k in order:
        print(lines[k])


main()
