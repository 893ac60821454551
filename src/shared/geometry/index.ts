export * from './hitbox.ts';
export * from './points.ts';
