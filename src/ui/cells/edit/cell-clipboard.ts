import * as v from 'valibot';
import { cellSchema } from '#shared/cells/commands.ts';
import type { Cell } from '#shared/cells/scene.ts';
import { MAX_PASTED_CELLS } from '#shared/limits.ts';
import { TEXT_FIELDS } from '#ui/kit/input.ts';

const TEXT_START = '{"rgbyCopiedCells":';
const textSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    rgbyCopiedCells: v.pipe(v.array(cellSchema), v.minLength(1), v.maxLength(MAX_PASTED_CELLS)),
  }),
);

/**
 * The copied cells. They also go on the system's clipboard, as text, so that they outlast the page
 * and so that a paste gives whatever was copied last: these, or a link or a scene for the shell.
 */
export class CellClipboard {
  cells: Cell[] = [];
  /** The latest copy, until it is known to be on the system's clipboard, which a browser may refuse. */
  #unwritten: Promise<unknown> | undefined;
  readonly #onPaste: () => void;

  constructor(signal: AbortSignal, onPaste: () => void) {
    this.#onPaste = onPaste;
    document.addEventListener('paste', (event) => this.#receive(event), { signal });
    // After either of these, the system's clipboard may hold something newer.
    const trustSystem = (): void => (this.#unwritten = undefined);
    document.addEventListener('copy', trustSystem, { signal });
    addEventListener('blur', trustSystem, { signal });
  }

  /** Whether these cells are newer than what the system's clipboard holds. */
  get isNewest(): boolean {
    return this.#unwritten !== undefined;
  }

  /** Call within the user's gesture, as browsers require. Nothing changes if no cells come. */
  async copy(coming: Promise<Cell[] | undefined>): Promise<void> {
    const before = this.#unwritten;
    const settle = (next: Promise<unknown> | undefined): void => {
      if (this.#unwritten === copied) this.#unwritten = next;
    };
    const copied = coming.then((cells) => {
      if (cells) this.cells = cells;
      else settle(before);
    });
    this.#unwritten = copied;
    void writeToSystem(coming).then((isWritten) => {
      if (isWritten) settle(undefined);
    });
    await copied;
  }

  /** Waits for a copy that is still on its way. */
  async paste(): Promise<void> {
    await this.#unwritten;
    if (this.cells.length > 0) this.#onPaste();
  }

  #receive(event: ClipboardEvent): void {
    const { clipboardData, target } = event;
    if (!clipboardData) return;
    if (target instanceof Element && target.matches(TEXT_FIELDS)) return;
    const text = clipboardData.getData('text/plain').trim();
    const isEmpty = text === '' && clipboardData.files.length === 0;
    const sent = this.isNewest ? undefined : cellsIn(text);
    if (!sent && !isEmpty && !this.isNewest) return;

    event.preventDefault();
    this.cells = sent ?? this.cells;
    if (!document.querySelector('dialog[open]')) void this.paste();
  }
}

function cellsIn(text: string): Cell[] | undefined {
  if (!text.startsWith(TEXT_START)) return undefined;
  const parsed = v.safeParse(textSchema, text);
  return parsed.success ? parsed.output.rgbyCopiedCells : undefined;
}

/** Returns whether the browser allowed it. A text that never comes leaves the clipboard as it is. */
async function writeToSystem(coming: Promise<Cell[] | undefined>): Promise<boolean> {
  const text = coming.then((rgbyCopiedCells) => {
    if (!rgbyCopiedCells) throw new Error('Nothing was copied.');
    return new Blob([JSON.stringify({ rgbyCopiedCells })], { type: 'text/plain' });
  });
  const write = async (): Promise<void> =>
    navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
  const outcomes = await Promise.allSettled([text, write()]);
  return outcomes.every(({ status }) => status === 'fulfilled');
}
