export * from './run-scene.ts';
