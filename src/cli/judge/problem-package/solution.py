#!/usr/bin/env python3
"""The rules as the statement gives them, with every cell tried against every other."""

import sys
from math import floor, sqrt

STEP = 1 / 15
EPS = 1e-9
LETTERS = "rgby"
RED, GREEN, BLUE, YELLOW = range(4)
OWN_AT_LEAST, OWN_OVER, PREVIOUS_AT_LEAST, PREVIOUS_UNDER = 3, 70, 1, 10


def move(width, height, x, y, radius, colour):
    for i, own in enumerate(colour):
        along, across, size = (y, x, height) if own in (RED, GREEN) else (x, y, width)
        sign = 1 if own in (RED, YELLOW) else -1
        travel = min(STEP, size - radius[i] - along[i] if sign > 0 else along[i] - radius[i])
        for j in range(len(colour)):
            reach = radius[i] + radius[j]
            side = abs(across[j] - across[i])
            ahead = (along[j] - along[i]) * sign
            if ahead > 0 and side < reach - EPS:
                travel = min(travel, ahead - sqrt(reach * reach - side * side))
        if travel > 0:
            along[i] += sign * travel


def new_colour(i, x, y, radius, sight, colour):
    counts = [0, 0, 0, 0]
    for j, other in enumerate(colour):
        dx = max(abs(x[j] - x[i]) - sight[i], 0)
        dy = max(abs(y[j] - y[i]) - sight[i], 0)
        if j != i and dx * dx + dy * dy <= (radius[j] + EPS) * (radius[j] + EPS):
            counts[other] += 1
    own, previous, seen = colour[i], (colour[i] - 1) % 4, sum(counts)
    if counts[own] >= OWN_AT_LEAST and 100 * counts[own] > OWN_OVER * seen:
        return (own + 1) % 4
    if counts[previous] >= PREVIOUS_AT_LEAST and 100 * counts[previous] < PREVIOUS_UNDER * seen:
        return previous
    return own


width, height = map(int, input().split())
rows = [input().split() for _ in range(int(input()))]
x, y, radius, sight = ([float(row[k]) for row in rows] for k in range(4))
colour = [LETTERS.index(row[4]) for row in rows]
rows = [input().split() for _ in range(int(input()))]
queries = [(floor(15 * float(time) + EPS), int(cell)) for time, cell in rows]

answers = {}
ticks = 0
for tick, cell in sorted(queries):
    while ticks < tick:
        move(width, height, x, y, radius, colour)
        colour = [new_colour(i, x, y, radius, sight, colour) for i in range(len(colour))]
        ticks += 1
    answers[tick, cell] = f"{x[cell]} {y[cell]} {LETTERS[colour[cell]]}\n"
sys.stdout.writelines(answers[query] for query in queries)
