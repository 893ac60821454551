export { checked } from './arguments.ts';
