export * from '#cli/download/entries.ts';
