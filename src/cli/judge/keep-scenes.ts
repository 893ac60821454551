import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { MISTAKES } from '#worker/cells/mistakes/catalogue.ts';
import { checkWritable, makeFolder, writeOutput } from '../conventions/output.ts';
import { asInputError } from '../conventions/system-error.ts';
import { TROUBLES, UNEXPLAINED, type Exhibit } from './judge-program.ts';

/** Writes each exhibit's scene into the folder, and returns the paths by name. */
export async function keepScenes(
  exhibits: readonly Exhibit[],
  folder: string,
): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for (const { name, result } of exhibits) {
    const path = scenePath(folder, name);
    makeFolder(folder);
    checkWritable(path);
    await writeOutput([writeScene(result.test.scene)], path);
    paths.set(name, path);
  }
  return paths;
}

/** Removes what `keepScenes` may have written there, and nothing else. */
export function removeScenes(folder: string): void {
  try {
    for (const name of [...MISTAKES.map(({ id }) => id), ...TROUBLES, UNEXPLAINED]) {
      rmSync(scenePath(folder, name), { force: true });
    }
  } catch (error) {
    throw asInputError(error, `remove the old scenes in ${folder}`);
  }
}

function scenePath(folder: string, name: string): string {
  return join(folder, `${name}.txt`);
}
