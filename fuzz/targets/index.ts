import type { Target } from '../target.ts';
import { roster, shard } from './battle-files.ts';
import { answers, scene } from './cell-files.ts';
import { link } from './link.ts';
import { session } from './session.ts';

/** Every reader that the project wrote. */
export const TARGETS: Record<string, Target> = { scene, answers, session, roster, shard, link };
