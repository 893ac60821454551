/** Windows numbers its files with 64 bits, and as doubles two neighbours can come out equal. */
import { fstatSync, statSync, type BigIntStats } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';

/** What a path leads to, through any links, if it exists. */
export function fileAt(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

export function fileBehind(descriptor: number): BigIntStats {
  return fstatSync(descriptor, { bigint: true });
}

export function isSameFile(one: BigIntStats, other: BigIntStats): boolean {
  if (one.ino !== other.ino) return false;
  if (process.platform !== 'win32') return one.dev === other.dev;
  // There, some releases of Node give one disk two numbers, and pipes and devices have none.
  return one.birthtimeNs === other.birthtimeNs && one.isFile() && other.isFile();
}

/** Whether a path is the folder or lies under it, going by their names alone. */
export function isWithin(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}
