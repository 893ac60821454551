// TRANSITION
import type { IndexName } from './scene.ts';

export const INDEX_LABELS: Record<IndexName, string> = {
  kd: 'kd-tree',
  quad: 'Quadtree',
  brute: 'Brute force',
};
