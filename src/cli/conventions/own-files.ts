/**
 * The files that rgby has written in a folder. One is rgby's own, to replace or remove, only while
 * a list of checksums there has its line. So what a person writes or edits is never lost.
 */
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { freeName, replaceFile } from './output.ts';
import { cannot, tryTo } from './system.ts';

export class OwnFiles {
  readonly folder: string;
  readonly #listPath: string;
  /** In the form that `sha256sum` writes and checks. */
  readonly #lines: Set<string>;

  constructor(folder: string, listName = '.rgby-files.sha256') {
    this.folder = folder;
    this.#listPath = join(folder, listName);
    const read = (): string => fs.readFileSync(this.#listPath, 'utf8');
    const list = fs.existsSync(this.#listPath) ? tryTo('read', this.#listPath, read) : '';
    this.#lines = new Set(list.match(/.+/g));
  }

  /** The listed paths, relative to the folder, with `/` between their parts. */
  paths(): string[] {
    return [...new Set([...this.#lines].map(pathIn))].filter(
      (path) => !/(^|[\\/])\.\.[\\/]/.test(path),
    );
  }

  /** Counts a file with this content as rgby's, whoever wrote it. */
  adopt(path: string, content: string | Uint8Array): void {
    this.#lines.add(checksumLine(path, content));
  }

  /** Whether something is at this path that rgby did not write: a file, a link or a folder. */
  isForeign(path: string): boolean {
    const file = join(this.folder, path);
    return tryTo('write', file, () => {
      const entry = fs.lstatSync(file, { throwIfNoEntry: false });
      if (!entry) return false;
      return !entry.isFile() || !this.#lines.has(checksumLine(path, fs.readFileSync(file)));
    });
  }

  /** Returns the path written, which is like `marks-2.csv` if `wanted` is foreign. */
  async write(wanted: string, content: string | Uint8Array): Promise<string> {
    const path = freeName(wanted, (each) => this.isForeign(each));
    const file = join(this.folder, path);
    try {
      fs.mkdirSync(dirname(file), { recursive: true });
      // Listed first, so that the file of an interrupted run does not pass for an edit.
      fs.appendFileSync(this.#listPath, `${checksumLine(path, content)}\n`);
      await replaceFile(file, [content]);
    } catch (error) {
      throw cannot('write', file, error);
    }
    this.#forget(path);
    this.adopt(path, content);
    return path;
  }

  /** Does nothing to a foreign file. */
  remove(path: string): void {
    if (this.isForeign(path)) return;
    const file = join(this.folder, path);
    tryTo('remove', file, () => fs.rmSync(file, { force: true }));
    this.#forget(path);
  }

  /** Drops from the list what has been replaced or removed. */
  async saveList(): Promise<void> {
    try {
      if (this.#lines.size === 0) fs.rmSync(this.#listPath, { force: true });
      else await replaceFile(this.#listPath, [`${[...this.#lines].join('\n')}\n`]);
    } catch (error) {
      throw cannot('write', this.#listPath, error);
    }
  }

  #forget(path: string): void {
    for (const line of this.#lines) if (pathIn(line) === path) this.#lines.delete(line);
  }
}

function checksumLine(path: string, content: string | Uint8Array): string {
  return `${createHash('sha256').update(content).digest('hex')}  ${path}`;
}

function pathIn(line: string): string {
  return line.slice(line.indexOf('  ') + 2);
}
