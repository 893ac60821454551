export * from './runtimes.ts';
