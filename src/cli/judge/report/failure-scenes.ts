export * from '#worker/cells/judge/report.ts';
