export { summarise } from './report.ts';
