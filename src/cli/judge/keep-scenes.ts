import { join } from 'node:path';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { checkWritable, makeFolder, writeOutput } from '../conventions/output.ts';
import type { Exhibit } from './judge-program.ts';

/** Writes each exhibit's scene into the folder, and returns the paths by name. */
export async function keepScenes(
  exhibits: readonly Exhibit[],
  folder: string,
): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for (const { name, result } of exhibits) {
    const path = join(folder, `${name}.txt`);
    makeFolder(folder);
    checkWritable(path);
    await writeOutput([writeScene(result.test.scene)], path);
    paths.set(name, path);
  }
  return paths;
}
