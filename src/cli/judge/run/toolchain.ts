/** Where the compilers and interpreters really are, behind any links and version managers. */
import { spawnSync } from 'node:child_process';
import { readdirSync, realpathSync } from 'node:fs';
import { homedir, machine } from 'node:os';
import { basename, dirname, join } from 'node:path';
import which from 'which';
import { unlessRefused } from '../../conventions/system-error.ts';

/** The path of each program that is installed, by the name that a command calls it. */
export type Toolchain = Partial<Record<string, string>>;

/** What a program needs of the folder that it is installed in, which may hold private things too. */
const LIBRARIES = ['lib', 'lib64', 'libexec', 'include'];
const OTHER_PARTS = ['bin', 'conf', 'jre', 'pyvenv.cfg', `${machine()}-conda-linux-gnu`];

/** Where a user's own programs and Python packages are. */
export const USER_BASE = join(homedir(), '.local');

export function locateToolchain(): Toolchain {
  const askPython = (name: string): string | undefined =>
    ask([name, '-I', '-c', 'import sys; print("path =", sys.executable)'], /path = (.+)/);
  const askJava = (...command: string[]): string | undefined =>
    ask(command, /java\.home = (.+)/)?.replace(/[\\/]jre$/, '');
  const python = askPython('python3') ?? askPython('python');
  const javaHome =
    askJava('javac', '-J-XshowSettings:properties', '-J-version') ??
    askJava('java', '-XshowSettings:properties', '-version');
  return {
    python3: python,
    python,
    java: javaHome && findProgram(join(javaHome, 'bin', 'java')),
    javac: javaHome && findProgram(join(javaHome, 'bin', 'javac')),
    node: process.execPath,
    ...Object.fromEntries(['gcc', 'g++', 'bash'].map((name) => [name, findProgram(name)])),
  };
}

export function findProgram(name: string): string | undefined {
  return which.sync(name, { nothrow: true }) ?? undefined;
}

/** The files and folders that a program may need in order to run. Some will not exist. */
export function installationOf(program: string): string[] {
  const real = realpathSync(program);
  return [program, real].flatMap((path) => {
    const prefix = dirname(dirname(path));
    const inPrefix = (parts: string[]): string[] => parts.map((part) => join(prefix, part));
    if (basename(dirname(path)) !== 'bin') return [path];
    if (![homedir(), USER_BASE].includes(prefix)) return inPrefix([...LIBRARIES, ...OTHER_PARTS]);
    return path === real ? [path, ...inPrefix(LIBRARIES)] : [path];
  });
}

/** What `pip install --user` has installed. */
export function userPackages(): string[] {
  const names = unlessRefused(() => readdirSync(join(USER_BASE, 'lib'))) ?? [];
  return names
    .filter((name) => name.startsWith('python'))
    .map((name) => join(USER_BASE, 'lib', name));
}

function ask([file, ...words]: string[], answer: RegExp): string | undefined {
  const { status, stdout, stderr } = spawnSync(file, words, { encoding: 'utf8' });
  return status === 0 ? answer.exec(stdout + stderr)?.[1].trim() : undefined;
}
