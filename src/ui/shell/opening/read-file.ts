export * from '#ui/opening/read-file.ts';
