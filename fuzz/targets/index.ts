import type { Target } from '../target.ts';
import { answers } from './answers.ts';
import { link } from './link.ts';
import { roster } from './roster.ts';
import { scene } from './scene.ts';
import { session } from './session.ts';
import { shard } from './shard.ts';

/** Every reader that the project wrote. */
export const TARGETS: Record<string, Target> = { scene, answers, session, roster, shard, link };
