#!/usr/bin/env python3
"""Accepts only a scene that keeps the statement's promises, with no spare space, line or zero."""

import re
import sys
from math import floor, hypot

VALID, INVALID = 42, 43
MAX_SIZE = MOST_SIZE
MAX_CELLS = MOST_CELLS
MAX_QUERIES = MOST_QUERIES
MAX_SECONDS = MOST_SECONDS
MAX_PAIRS = MOST_PAIRS
EPS = 1e-9

WHOLE = "(0|[1-9][0-9]*)"
DECIMAL = r"((?:0|[1-9][0-9]*)(?:\.[0-9]*[1-9])?)"

line_number = 0


def require(holds, rule):
    if not holds:
        print(f"line {line_number}: {rule}", file=sys.stderr)
        sys.exit(INVALID)


def read_line(what, *fields):
    global line_number
    line_number += 1
    match = re.fullmatch((" ".join(fields) + "\n").encode(), sys.stdin.buffer.readline())
    require(match, f"expected {what}, with single spaces and no spare zeros")
    return [float(number) for number in match.groups()]


def read_count(what, most):
    (count,) = read_line(f"the number of {what}", WHOLE)
    require(1 <= count <= most, f"there must be 1 to {most} {what}")
    return int(count)


width, height = read_line("a whole width and height", WHOLE, WHOLE)
require(1 <= width <= MAX_SIZE and 1 <= height <= MAX_SIZE, f"sizes run from 1 to {MAX_SIZE}")

discs = []
for _ in range(read_count("cells", MAX_CELLS)):
    x, y, r, p = read_line("x y radius range colour", DECIMAL, DECIMAL, DECIMAL, DECIMAL, "[rgby]")
    require(p <= MAX_SIZE, f"a range is at most {MAX_SIZE}")
    require(min(x, y, width - x, height - y) >= r - EPS, "the cell crosses a wall")
    for other, (other_x, other_y, other_r) in enumerate(discs):
        require(hypot(x - other_x, y - other_y) >= r + other_r - EPS, f"it overlaps cell {other}")
    discs.append((x, y, r))

for _ in range(read_count("queries", MAX_QUERIES)):
    seconds, cell = read_line("a time and an id", DECIMAL, WHOLE)
    require(seconds <= MAX_SECONDS, f"a time is at most {MAX_SECONDS}")
    pairs = len(discs) ** 2 * floor(15 * seconds + EPS)
    require(pairs <= MAX_PAIRS, f"cells times cells times ticks is at most {MAX_PAIRS}")
    require(cell < len(discs), "no cell has this id")

require(not sys.stdin.buffer.read(1), "the file must end after this line")
sys.exit(VALID)
