/** Where the compilers and interpreters really are, behind any links and version managers. */
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import which from 'which';

/** The path of each program that is installed, by the name that a command calls it. */
export type Toolchain = Partial<Record<string, string>>;

/** What a program needs of the folder that it is installed in, which may hold private things too. */
const INSTALLED_PARTS = [
  ...['bin', 'lib', 'lib64', 'libexec', 'include'],
  ...['conf', 'jre', 'pyvenv.cfg', 'x86_64-conda-linux-gnu', 'aarch64-conda-linux-gnu'],
];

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
  return [program, realpathSync(program)].flatMap((path) => {
    const home = dirname(dirname(path));
    const isInstalled = basename(dirname(path)) === 'bin';
    return isInstalled ? INSTALLED_PARTS.map((part) => join(home, part)) : [path];
  });
}

function ask([file, ...words]: string[], answer: RegExp): string | undefined {
  const { status, stdout, stderr } = spawnSync(file, words, { encoding: 'utf8' });
  return status === 0 ? answer.exec(stdout + stderr)?.[1].trim() : undefined;
}
