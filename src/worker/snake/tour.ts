export * from './autopilot.ts';
