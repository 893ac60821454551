export * from '#cli/grade/mark.ts';
