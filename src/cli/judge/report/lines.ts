export { indented, linesOf } from '../print-report.ts';
export { roundedPercent } from '#worker/cells/judge/report.ts';
