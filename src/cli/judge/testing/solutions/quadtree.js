/** A right solution: a quadtree of centres, filled by insertion before each half of a tick. */
import { answer, DEFAULT_RULE, HEADINGS, MARGIN, move, read, recolour, STEP } from './life.js';

const CAPACITY = 4;
const MAX_DEPTH = 8;

export function solve(sceneText, rule = DEFAULT_RULE) {
  const { world, queries } = read(sceneText);
  let tree;
  const rebuild = () => {
    tree = createNode(rootBox(world), 0);
    for (const cell of world.cells) insert(tree, { x: cell.x, y: cell.y, cell });
  };
  const find = (box) => search(tree, box, []);
  return answer(world, queries, () => {
    rebuild();
    // Lower ids are up to a step from where the tree has them.
    for (const cell of world.cells) move(world, cell, find(grow(sweptBox(cell), STEP)));
    rebuild();
    recolour(world, rule, (cell) => find(square(cell, cell.p)));
  });
}

/** The world, and any centre that starts beyond a wall. */
function rootBox({ width, height, cells }) {
  const box = { left: 0, bottom: 0, right: width, top: height };
  for (const { x, y } of cells) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.bottom, box.top] = [Math.min(box.bottom, y), Math.max(box.top, y)];
  }
  return box;
}

/** Each node knows its own largest radius, so that one huge cell does not widen every search. */
function createNode(box, depth) {
  return { box, depth, largest: 0, points: [], children: [] };
}

/** Boxes include their edges, so a point on a split line goes to the first child that takes it. */
function insert(node, point) {
  if (!contains(node.box, point)) return false;
  node.largest = Math.max(node.largest, point.cell.r);
  if (node.children.length === 0) {
    if (node.points.length < CAPACITY || node.depth === MAX_DEPTH) {
      node.points.push(point);
      return true;
    }
    subdivide(node);
  }
  return node.children.some((child) => insert(child, point));
}

function subdivide(node) {
  const { left, bottom, right, top } = node.box;
  const midX = (left + right) / 2;
  const midY = (bottom + top) / 2;
  node.children = [
    { left, bottom, right: midX, top: midY },
    { left: midX, bottom, right, top: midY },
    { left, bottom: midY, right: midX, top },
    { left: midX, bottom: midY, right, top },
  ].map((box) => createNode(box, node.depth + 1));
  for (const point of node.points) insert(node, point);
  node.points = [];
}

/** Adds to `found` the cells whose discs may meet the box. */
function search(node, box, found) {
  const wide = grow(box, node.largest + MARGIN);
  if (!overlaps(node.box, wide)) return found;
  for (const point of node.points) {
    if (contains(wide, point)) found.push(point.cell);
  }
  for (const child of node.children) search(child, box, found);
  return found;
}

/** All that the cell's disc would cover in a full step. */
function sweptBox(cell) {
  const { along, sign } = HEADINGS[cell.colour];
  const box = square(cell, cell.r);
  if (along === 'x') box[sign > 0 ? 'right' : 'left'] += sign * STEP;
  else box[sign > 0 ? 'top' : 'bottom'] += sign * STEP;
  return box;
}

function square({ x, y }, half) {
  return { left: x - half, bottom: y - half, right: x + half, top: y + half };
}

function grow({ left, bottom, right, top }, by) {
  return { left: left - by, bottom: bottom - by, right: right + by, top: top + by };
}

function contains(box, { x, y }) {
  return x >= box.left && x <= box.right && y >= box.bottom && y <= box.top;
}

function overlaps(a, b) {
  return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}
