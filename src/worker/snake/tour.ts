import { hasEvenSide, type BoardSize } from '#shared/snake/board-size.ts';

/**
 * A closed path over the board: along the lanes in a zigzag, and home down one edge.
 *
 * A board with two odd sides has no such path through every square. There the far corner and the
 * square diagonally inside it are twins: they share one place, and a lap takes either.
 */
export class Tour {
  /** The number of places in a lap. */
  readonly length: number;
  readonly #placeOf: Int32Array;

  constructor(size: BoardSize, sense: 'forward' | 'backward') {
    const { width, height } = size;
    const squares = hasEvenSide(size) ? zigzag(size) : zigzagOverOddSides(size);
    if (sense === 'backward') squares.reverse();
    this.length = squares.length;
    this.#placeOf = new Int32Array(width * height);
    squares.forEach((square, place) => (this.#placeOf[square] = place));
    if (!hasEvenSide(size)) {
      const corner = width * height - 1;
      this.#placeOf[corner] = this.#placeOf[corner - width - 1];
    }
  }

  /** How many places lie from one square on to another: from 1 up to a whole lap. */
  distance(from: number, to: number): number {
    const ahead = this.#placeOf[to] - this.#placeOf[from];
    return ahead > 0 ? ahead : ahead + this.length;
  }
}

/** The lanes are rows if there is an even number of those, and otherwise columns. */
function zigzag({ width, height }: BoardSize): number[] {
  const byRows = height % 2 === 0;
  const [laneCount, laneLength] = byRows ? [height, width] : [width, height];
  const squareAt = (lane: number, along: number): number =>
    byRows ? lane * width + along : along * width + lane;

  const squares: number[] = [];
  for (let lane = 0; lane < laneCount; lane++) {
    for (let step = 1; step < laneLength; step++) {
      squares.push(squareAt(lane, lane % 2 === 0 ? step : laneLength - step));
    }
  }
  for (let lane = laneCount - 1; lane >= 0; lane--) squares.push(squareAt(lane, 0));
  return squares;
}

/** The zigzag without the bottom row, whose last lane dips into that row two squares at a time. */
function zigzagOverOddSides({ width, height }: BoardSize): number[] {
  return zigzag({ width, height: height - 1 }).flatMap((square) => {
    const dips = square >= (height - 2) * width && (square % width) % 2 === 1;
    return dips ? [square, square + width, square + width - 1] : [square];
  });
}
