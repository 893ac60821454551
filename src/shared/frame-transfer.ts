export * from './frame-ring.ts';
