/** `npm run bench -- [SECTION...]` runs the named sections, or all of them, and prints Markdown. */
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { english } from '#messages/en/catalogue.ts';
import { useCatalogue } from '#messages/say.ts';

useCatalogue(english);
// Some sections read what the command prints.
process.env.LANGUAGE = 'en';

const SECTIONS: Record<string, () => Promise<{ run: () => Promise<void> | void }>> = {
  travel: () => import('./travel.ts'),
  passes: () => import('./passes.ts'),
  edits: () => import('./edits.ts'),
  race: () => import('./race.ts'),
  scale: () => import('./scale.ts'),
  indexes: () => import('./indexes.ts'),
  simd: () => import('./simd.ts'),
  shapes: () => import('./shapes.ts'),
  rules: () => import('./rules.ts'),
  library: () => import('./library.ts'),
  history: () => import('./history.ts'),
  page: () => import('./page.ts'),
  busy: () => import('./busy.ts'),
  'lost-edits': () => import('./lost-edits.ts'),
  judge: () => import('./judge.ts'),
  grade: () => import('./grade.ts'),
  battle: () => import('./battle.ts'),
  snake: () => import('./snake.ts'),
  soak: () => import('./soak.ts'),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = names.filter((name) => !(name in SECTIONS));
if (unknown.length > 0) {
  console.error(
    `No section ${unknown.join(', ')}. Choose from: ${Object.keys(SECTIONS).join(' ')}`,
  );
  process.exit(2);
}

if (names.length === 1) {
  console.log(`\n## ${names[0]}: ${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
  await (await SECTIONS[names[0]]()).run();
} else {
  // Each gets a process of its own, so that none inherits another's memory or compiled code.
  for (const name of names) {
    const { status } = spawnSync(process.execPath, [process.argv[1], name], { stdio: 'inherit' });
    if (status !== 0) process.exitCode = 1;
  }
}
