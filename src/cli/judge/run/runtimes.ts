/** Compilers and interpreters: where they are, the settings that they need, and how they fail. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import which from 'which';

/** The path of each program that is installed, by the name that a command calls it. */
export type Toolchain = Partial<Record<string, string>>;

/** Asks Python and Java themselves, since what is in PATH may be a version manager's wrapper. */
export function locateToolchain(): Toolchain {
  // eslint-disable-next-line rgby/no-sentences -- a line of Python
  const script = 'import sys; print("path =", sys.executable)';
  const askPython = (name: string): string | undefined =>
    ask([name, '-I', '-c', script], /path = (.+)/);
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

function ask([file, ...words]: string[], answer: RegExp): string | undefined {
  const { status, stdout, stderr } = spawnSync(file, words, { encoding: 'utf8' });
  return status === 0 ? answer.exec(stdout + stderr)?.[1].trim() : undefined;
}

/**
 * Java would size its heap by the machine, and let garbage pile up past the limit. In a brief run
 * its optimising JIT takes a third of the time, and gains none. Python would hold back the
 * answers of a program that never ends.
 */
export function runtimeSettings(
  env: NodeJS.ProcessEnv,
  megabytes: number,
  areRunsBrief = false,
): NodeJS.ProcessEnv {
  const heap = Math.max(Math.floor(0.85 * megabytes) - 80, 16);
  const options = [`-Xms${Math.min(heap, 64)}m`, `-Xmx${heap}m`];
  if (areRunsBrief) options.push('-XX:TieredStopAtLevel=1');
  return { _JAVA_OPTIONS: [...options, env._JAVA_OPTIONS ?? ''].join(' '), PYTHONUNBUFFERED: '1' };
}

/** Java announces on standard error that it has taken those settings. */
export const JAVA_NOTICE = /^Picked up _JAVA_OPTIONS: .*\s*/gm;

/** The words on standard error by which a crash is told from others. */
const SYMPTOMS = {
  'out-of-memory': /OutOfMemoryError: Java heap space/,
  /** It waited for Enter, and there is no keyboard. */
  'wants-input':
    /EOF(?:Error|Exception|:)|NoSuchElementException|Stream closed|closed file|readLine\(|System\.console|\/dev\/tty/,
  /** The program never started. For a language without a compiler, this is a failed build. */
  'not-loaded':
    /^(?:Syntax|Indentation|Tab|Import|ModuleNotFound)Error|NoClassDefFoundError|UnsupportedClassVersionError|Could not find or load main class|Cannot find module|can't open file|: (?:command )?not found$|sh: .{0,300}No such file/m,
};

export function hasSymptom(errorText: string, symptom: keyof typeof SYMPTOMS): boolean {
  return SYMPTOMS[symptom].test(errorText);
}
