export * from './speed.ts';
