/**
 * An output's lines, sorted by shape as they arrive. One line cannot show whether it is an answer or
 * a trace, so that is settled at the end, for a whole shape at a time.
 */
import { MAX_QUERIES } from '#shared/limits.ts';
import { AnswerTable, type AnswersFile } from '../rows/answer-table.ts';
import type { Rows } from '../rows/rows.ts';
import { BARE, CELL_ROW, hasAnswer, type AnswerLine } from './answer-line.ts';
import { NO_COLOUR } from './attempt.ts';
import type { PrintedLine, ProgramOutput } from './program-output.ts';
import { afterPrompt } from './prompts.ts';
import { Shape, chooseShapes, isCalledAnswer, rivalOf } from './shape.ts';

const MAX_SHAPES = 4096;
const PAIR = 'PAIR';

export class SortedLines {
  /** Whether any line so far could be a readable answer. */
  hasAnswer = false;

  private readonly rows: Rows;
  private bare: Shape;
  /** Lines such as "10 8": counts or queries beside bare answers, and otherwise failed attempts. */
  private pairs: Shape;
  private readonly labelled = new Map<string, Shape>();
  private labelledRows = 0;
  /** The shape of the last line that was clearly an answer or an attempt. */
  private lastShape: Shape | undefined;
  private noise: ProgramOutput['passedOver'];

  constructor(rows: Rows) {
    this.rows = rows;
    this.bare = new Shape(BARE, rows);
    this.pairs = new Shape(PAIR, rows);
  }

  /** As `AnswerTable.readBareLines`. */
  readBareLines(): boolean {
    if (this.bare.hasAnswer) return this.bare.table.readBareLines();
    // The first answer may end an echo of the scene, which is dropped along with its table.
    const shape = this.followsEcho() ? new Shape(BARE, this.rows) : this.bare;
    if (!shape.table.readBareLines()) return false;
    if (shape !== this.bare) this.dropEcho(shape);
    if (shape.clearCount === 0) this.findPrompt(shape);
    this.hasAnswer = shape.hasAnswer = true;
    return true;
  }

  add(printed: PrintedLine, line: AnswerLine | undefined): void {
    if (hasAnswer(line)) {
      if (this.followsEcho()) this.dropEcho(new Shape(BARE, this.rows));
      this.hasAnswer = true;
    }
    const shape = line && this.shapeFor(line);
    if (!shape) {
      this.passOver(printed, 1);
      return;
    }
    if (shape.clearCount === 0 && !shape.hasAnswer) this.findPrompt(shape);
    shape.add(printed, line);
    if (line.isClear) this.lastShape = shape;
  }

  toOutput(): ProgramOutput {
    const shapes = [this.bare, ...this.labelled.values()];
    const prompts = new Set(shapes.map(promptedBy));
    const chosen = chooseShapes(shapes.filter((shape) => !prompts.has(shape)));
    // A bare attempt is a wrong answer beside any shape, or a trace could take its place.
    const kept = new Set([...chosen, this.bare]);
    if (this.bare.hasAnswer) this.passOver(this.pairs.first, this.pairs.lineCount);
    else kept.add(this.pairs);
    const rival = chosen.length === 1 ? rivalOf(chosen[0], shapes) : undefined;
    if (rival) kept.add(rival);
    const parts = [...kept];
    for (const shape of chosen) {
      if (!shape.prompted || !promptedBy(shape)) continue;
      kept.add(shape.prompted.whole);
      parts.push(shape.prompted.rest);
    }
    for (const shape of shapes) if (!kept.has(shape)) this.passOver(shape.first, shape.lineCount);
    this.passOver(this.rows.commentLines, this.rows.commentLines?.count ?? 0);

    const faults = parts.flatMap(({ firstFault }) => firstFault ?? []);
    const firstCause = faults.sort((a, b) => a.line - b.line).at(0)?.cause;
    const hasCellRow = this.labelled.has(CELL_ROW);
    const prompted = chosen.map(promptedBy).find((shape) => shape)?.first;
    return {
      ...this.inOrderOfLines(parts),
      passedOver: this.noise,
      prompted,
      rival: rival?.first,
      firstCause,
      hasCellRow,
    };
  }

  /** Undefined for a line that can no longer be chosen, or that there is no room for. */
  private shapeFor({ shape: name, attempts, isClear }: AnswerLine): Shape | undefined {
    if (name === BARE) return !isClear && attempts[0] === NO_COLOUR ? this.pairs : this.bare;
    const known = this.labelled.get(name);
    const isOutranked = this.bare.hasAnswer && name !== CELL_ROW && !isCalledAnswer(name);
    if (!known && (isOutranked || this.labelled.size >= MAX_SHAPES)) return undefined;
    if (this.labelledRows + attempts.length > MAX_QUERIES) return undefined;
    this.labelledRows += attempts.length;
    const shape = known ?? new Shape(name, this.rows);
    this.labelled.set(name, shape);
    return shape;
  }

  /** Looks for the first answer of a shape on the line before, behind a prompt. */
  private findPrompt(shape: Shape): void {
    const whole = this.lastShape;
    if (!whole?.first || whole.lineCount > 1 || whole === shape || whole === this.bare) return;
    // Each line is searched once for each shape, and not for every count or query that follows it.
    if (whole.searchedFor === shape) return;
    whole.searchedFor = shape;
    const line = afterPrompt(whole.first.text, shape.name);
    if (!line) return;
    shape.prompted = { whole, rest: new Shape(shape.name, this.rows) };
    shape.prompted.rest.add(whole.first, line);
  }

  /** Whether the bare lines so far are a scene's size and queries, printed back with its cells. */
  private followsEcho(): boolean {
    return !this.hasAnswer && this.labelled.has(CELL_ROW) && this.bare.clearCount <= 1;
  }

  private dropEcho(successor: Shape): void {
    this.passOver(this.bare.first, this.bare.lineCount);
    this.passOver(this.pairs.first, this.pairs.lineCount);
    this.pairs = new Shape(PAIR, this.rows);
    if (this.lastShape === this.bare) this.lastShape = undefined;
    this.bare = successor;
  }

  private passOver(first: PrintedLine | undefined, lineCount: number): void {
    if (!first) return;
    const { line, text } = this.noise && this.noise.line < first.line ? this.noise : first;
    this.noise = { line, text, count: (this.noise?.count ?? 0) + lineCount };
  }

  private inOrderOfLines(shapes: Shape[]): AnswersFile {
    const files = shapes.flatMap(({ table }) => (table.count > 0 ? table.toFile() : []));
    if (files.length === 1) return files[0];
    const merged = new AnswerTable(this.rows);
    let cursors = files.map((file) => ({ file, row: 0 }));
    while (cursors.length > 0) {
      const next = cursors.reduce((a, b) => (b.file.line[b.row] < a.file.line[a.row] ? b : a));
      const { x, y, colour, line, unreadable } = next.file;
      const row = next.row++;
      if (Number.isNaN(x[row])) merged.addUnreadable(unreadable.get(row), line[row]);
      else merged.add(x[row], y[row], colour[row], line[row]);
      if (next.row === x.length) cursors = cursors.filter((cursor) => cursor !== next);
    }
    return merged.toFile();
  }
}

/** Words that come again before other values were a log's, and no prompt. */
function promptedBy({ prompted }: Shape): Shape | undefined {
  return prompted?.whole.lineCount === 1 ? prompted.whole : undefined;
}
