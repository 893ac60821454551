import { unzipSync } from 'fflate';
import { basename } from 'node:path';
import { answer } from '#cli/judge/testing/students/student.js';

/** The files in a zip of the judge's scenes, as pairs of a path and its text. */
export function scenesIn(zip) {
  const files = Object.entries(unzipSync(zip)).filter(([path]) => !path.endsWith('/'));
  return files.map(([path, bytes]) => [path, Buffer.from(bytes).toString()]);
}

/** What a program with these mistakes prints for those scenes, as files for a chooser. */
export function outputsFor(zip, mistakes, encode = (text) => Buffer.from(text)) {
  return scenesIn(zip).map(([path, scene]) => {
    const name = basename(path).replace(/in$/, 'out');
    return { name, mimeType: 'text/plain', buffer: encode(answer(scene, mistakes)) };
  });
}
