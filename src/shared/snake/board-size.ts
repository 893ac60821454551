import { InputError } from '#shared/input-error.ts';
import { MAX_SNAKE_SIDE, MIN_SNAKE_SIDE } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';

export interface BoardSize {
  width: number;
  height: number;
}

export const DEFAULT_BOARD: Readonly<BoardSize> = { width: 20, height: 20 };

export const NO_PROMISE =
  'No loop covers a board with two odd sides, so a win by the autopilot is not promised.';

export function hasEvenSide({ width, height }: BoardSize): boolean {
  return width % 2 === 0 || height % 2 === 0;
}

export function checkBoardSize({ width, height }: BoardSize): void {
  if (isAllowedSide(width) && isAllowedSide(height)) return;
  throw new InputError(
    `A board of ${width} × ${height} is not possible. ` +
      `Each side must be a whole number from ${MIN_SNAKE_SIDE} to ${MAX_SNAKE_SIDE}.`,
  );
}

/** Reads a size like `20x12`. */
export function parseBoardSize(text: string): BoardSize {
  const match = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text);
  if (!match) {
    throw new InputError(
      `${quote(text)} is not a board size. Write it like 20x12, ` +
        `with each side from ${MIN_SNAKE_SIDE} to ${MAX_SNAKE_SIDE}.`,
    );
  }
  const size = { width: Number(match[1]), height: Number(match[2]) };
  checkBoardSize(size);
  return size;
}

function isAllowedSide(side: number): boolean {
  return Number.isInteger(side) && side >= MIN_SNAKE_SIDE && side <= MAX_SNAKE_SIDE;
}
