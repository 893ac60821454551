import type { WorldTypes } from '#shared/protocol.ts';
import { battle } from './battle/world.ts';
import { cells } from './cells/world.ts';
import type { WorldKind } from './runtime/world.ts';
import { snake } from './snake/world.ts';

/** Every world that the runtime can open. */
export const WORLDS: readonly WorldKind<WorldTypes>[] = [cells, battle, snake];
