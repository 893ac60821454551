import { basename } from 'node:path';

const DEVICE_NAME = /^(nul|con|prn|aux|com[1-9]|lpt[1-9]):?$/i;

/**
 * The path at which Node reaches `NUL`, or another device that Windows has in every folder. By the
 * plain name, Node would make a file that other programs can neither open nor delete.
 */
export function windowsDevice(path: string): string | undefined {
  const name = process.platform === 'win32' ? DEVICE_NAME.exec(basename(path))?.[1] : undefined;
  return name && `\\\\.\\${name}`;
}
