import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { MISTAKES } from '#worker/cells/judge/catalogue.ts';
import { TROUBLES } from '#worker/cells/judge/examinee.ts';
import { toScene } from '#worker/cells/judge/layout.ts';
import { TOPICS } from '#worker/cells/judge/topics.ts';
import { checkWritable, makeFolder, writeOutput } from '../conventions/output.ts';
import { asInputError } from '../conventions/system-error.ts';
import { UNEXPLAINED, causeOf, type Failure } from './judge-program.ts';

/** Writes each failure's scene into the folder, and returns the paths. */
export async function keepScenes(
  failures: readonly Failure[],
  folder: string,
): Promise<Map<Failure, string>> {
  const paths = new Map<Failure, string>();
  for (const failure of failures) {
    const cause = causeOf(failure);
    const isFirst = failures.find((each) => causeOf(each) === cause) === failure;
    const path = scenePath(folder, isFirst ? cause : `${cause}-${failure.topic}`);
    const { layout, queries } = failure.exhibit.trial;
    makeFolder(folder);
    checkWritable(path);
    await writeOutput([writeScene(toScene(layout, queries))], path);
    paths.set(failure, path);
  }
  return paths;
}

/** Removes what `keepScenes` may have written there, and nothing else. */
export function removeScenes(folder: string): void {
  const unnamed = [...TROUBLES, UNEXPLAINED].flatMap((cause) => [
    cause,
    ...[...TOPICS, 'speed'].map((topic) => `${cause}-${topic}`),
  ]);
  try {
    for (const name of [...MISTAKES.map(({ id }) => id), ...unnamed]) {
      rmSync(scenePath(folder, name), { force: true });
    }
  } catch (error) {
    throw asInputError(error, `remove the old scenes in ${folder}`);
  }
}

function scenePath(folder: string, name: string): string {
  return join(folder, `${name}.txt`);
}
