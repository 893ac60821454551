export * from '#cli/download/unpack.ts';
