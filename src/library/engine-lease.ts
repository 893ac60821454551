export * from './open-engine.ts';
