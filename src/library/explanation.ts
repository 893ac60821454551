export { toExplanation } from './plain-data.ts';
