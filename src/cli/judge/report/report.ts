export * from '../print-report.ts';
