import { spawn } from 'node:child_process';
import { printNote } from '../conventions/print.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** Opens an address in the program that `BROWSER` names, or the usual one; `none` opens nothing. */
export function openBrowser(address: string): void {
  const chosen = process.env.BROWSER;
  if (chosen === 'none') return;
  const [program, ...words] = chosen ? [chosen] : (OPENERS[process.platform] ?? ['xdg-open']);
  spawn(program, [...words, address], { stdio: 'ignore', detached: true })
    .on('error', () => printNote('no browser could be started; open the address yourself'))
    .unref();
}
