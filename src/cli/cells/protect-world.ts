import { sceneStart } from '#shared/cells/files/read-scene.ts';
import { InputError } from '#shared/input-error.ts';
import { hasSessionMark } from '#shared/session/signature.ts';
import { peekAt } from '../conventions/input.ts';
import { replacesFile } from '../conventions/output.ts';
import { asInputError } from '../conventions/system-error.ts';

/**
 * Refuses to put results in the place of a scene or a session. A pipe hides which file is being read,
 * so this goes by what the file holds. Call it before any long work.
 */
export function protectWorldAt(out: string): void {
  const held = replacesFile(out) && worldIn(out);
  if (!held) return;
  throw new InputError(
    `cannot write ${out}: it holds ${held}. Choose another file for the results`,
  );
}

function worldIn(path: string): string | undefined {
  try {
    const [start] = peekAt(path);
    if (hasSessionMark(start)) return 'a saved session';
    return sceneStart(peekAt(path)) && 'a scene';
  } catch (error) {
    throw asInputError(error, `check what ${path} holds`);
  }
}
