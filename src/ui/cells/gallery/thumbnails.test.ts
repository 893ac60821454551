import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { SAMPLES } from '#shared/cells/patterns/samples.ts';

it('has a thumbnail for each sample, and no others', () => {
  const files = readdirSync(new URL('./thumbnails', import.meta.url));
  expect(files.sort()).toEqual(SAMPLES.map(({ name }) => `${name}.webp`).sort());
});
