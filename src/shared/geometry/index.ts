export type { Coords, Size } from './coords.ts';
export { Hitbox } from './hitbox.ts';
export { Location } from './location.ts';
export { Vector, type AngleUnit } from './vector.ts';
