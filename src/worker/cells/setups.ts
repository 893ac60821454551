import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE, createCellTable } from '#shared/cells/scene.ts';
import type { CellSetup } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_SIDE } from '#shared/limits.ts';
import type { Host } from '#worker/runtime/world.ts';
import { sideSchema } from './saved-state.ts';
import type { CellSnapshot } from './snapshots.ts';

/** The state at tick 0 of the world that a setup describes. */
export function startingState(setup: CellSetup, host: Host): CellSnapshot {
  const defaults = {
    queries: { seconds: new Float64Array(), id: new Uint32Array() },
    recipe: null,
    rule: ('rule' in setup ? setup.rule : undefined) ?? DEFAULT_RULE,
  };
  switch (setup.from) {
    case 'file': {
      const { name, bytes } = setup;
      const onProgress = (read: number): void =>
        host.progress(message('cells.reading', name), read / bytes.length);
      const { scene, warnings } = readScene(bytes, { name, onProgress });
      for (const warning of warnings) host.warn(warning);
      return { ...defaults, ...scene };
    }
    case 'recipe':
      host.progress(message('cells.placing'), 0);
      return { ...defaults, ...generateArena(setup.recipe), recipe: setup.recipe };
    case 'nothing': {
      const { width, height } = setup;
      if (!v.is(sideSchema, width) || !v.is(sideSchema, height)) {
        throw new InputError(message('cells.badSides', MAX_SIDE));
      }
      return { ...defaults, width, height, cells: createCellTable(0) };
    }
  }
}
