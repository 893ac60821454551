/** The lines of one shape, and the choice of the shape that a program prints its answers in. */
import { AnswerTable } from '../rows/answer-table.ts';
import type { Rows } from '../rows/rows.ts';
import { BARE, type AnswerLine } from './answer-line.ts';
import type { PrintedLine } from './program-output.ts';

const ANSWER_WORD = /^(?:ans|answer|result|output|query|q|case|答案|结果|查询|输出)$/;
const NEUTRAL_WORD = /^(?:\P{L}*|x|for|of|to|cell|pos|position|at|is|id|t|time|s|细胞|位置)$/u;

export class Shape {
  readonly name: string;
  readonly table: AnswerTable;
  /** Of the lines that were given to `add`. */
  lineCount = 0;
  first: PrintedLine | undefined;
  hasAnswer = false;
  /** The answers, and the attempts that can be nothing else. */
  clearCount = 0;
  firstFault: { line: number; cause: string } | undefined;
  /** The line before this shape's first, if it has this shape too once its prompts are cut off. */
  prompted: { whole: Shape; rest: Shape } | undefined;
  /** The last shape whose first answer was looked for on this shape's first line. */
  searchedFor: Shape | undefined;

  constructor(name: string, rows: Rows) {
    this.name = name;
    this.table = new AnswerTable(rows);
  }

  add(printed: PrintedLine, { attempts, isClear }: AnswerLine): void {
    const { line, text } = printed;
    this.first ??= printed;
    this.lineCount++;
    if (isClear) this.clearCount += attempts.length;
    for (const attempt of attempts) {
      if (typeof attempt === 'string') {
        this.firstFault ??= { line, cause: attempt };
        this.table.addUnreadable(text, line);
      } else {
        this.hasAnswer = true;
        this.table.add(attempt.x, attempt.y, attempt.colour, line);
      }
    }
  }
}

/**
 * Bare answers outrank all else, however long a trace is. Otherwise the likeliest labels win, and
 * then the most lines. Shapes that tie are all chosen: to guess could let a trace pass for answers.
 */
export function chooseShapes(shapes: Shape[]): Shape[] {
  const bare = shapes.find(({ name, hasAnswer }) => name === BARE && hasAnswer);
  if (bare) return [bare];
  const likely = shapes.filter(({ hasAnswer, clearCount }) => hasAnswer || clearCount > 1);
  // One line, such as "Result: 3 4 red", does not outrank a list.
  const hasList = likely.some(
    (shape) => shape.hasAnswer && labelRank(shape) > 0 && sizeOf(shape) > 1,
  );
  const rivals = likely.filter((shape) => !hasList || sizeOf(shape) > 1);
  if (rivals.length > 0) return best(best(rivals, labelRank), sizeOf);
  const attempted = shapes.filter((shape) => shape.name === BARE || sizeOf(shape) > 0);
  return best(attempted, labelRank).filter((shape) => labelRank(shape) > 0);
}

/** A list as long as the chosen one, which could as well be the answers, and says something else. */
export function rivalOf(chosen: Shape, shapes: Shape[]): Shape | undefined {
  const couldBeAnswers = (shape: Shape): boolean =>
    chosen.name === BARE ? isCalledAnswer(shape.name) : labelRank(shape) > 0;
  const disagrees = ({ table }: Shape): boolean => {
    const [ours, theirs] = [chosen.table.toFile(), table.toFile()];
    const columns = ['x', 'y', 'colour'] as const;
    return columns.some((name) => ours[name].some((value, row) => value !== theirs[name][row]));
  };
  return shapes.find(
    (shape) =>
      shape !== chosen &&
      shape.hasAnswer &&
      shape.table.count === chosen.table.count &&
      couldBeAnswers(shape) &&
      disagrees(shape),
  );
}

export function isCalledAnswer(name: string): boolean {
  return labelRank({ name }) === 2;
}

function sizeOf({ clearCount, prompted }: Shape): number {
  return clearCount + (prompted?.rest.clearCount ?? 0);
}

function labelRank({ name }: { name: string }): number {
  const words = name.split(' ');
  // Any other word may make it a trace, as in "query 0 starts from".
  if (!words.every((word) => ANSWER_WORD.test(word) || NEUTRAL_WORD.test(word))) return 0;
  return words.some((word) => ANSWER_WORD.test(word)) ? 2 : 1;
}

function best(shapes: Shape[], score: (shape: Shape) => number): Shape[] {
  const highest = Math.max(...shapes.map(score));
  return shapes.filter((shape) => score(shape) === highest);
}
