/**
 * A bubblewrap sandbox. Inside are the system and the toolchain, read-only, and folders in memory
 * that vanish with the run.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';
import { isWithin } from '../../conventions/file-identity.ts';
import { MEGABYTE, MOST_THREADS } from './meter.ts';
import { IS_LINUX } from './process-family.ts';
import {
  USER_BASE,
  findProgram,
  installationOf,
  userPackages,
  type Toolchain,
} from './toolchain.ts';

export interface Sandbox {
  /** Bubblewrap with its options. */
  command: string[];
  /** All that a program gets of an environment. */
  env: Record<string, string>;
}

export const WORK_FOLDER = '/submission';
export const DISK_BYTES = 384 * MEGABYTE;
const SCRATCH_BYTES = 128 * MEGABYTE;
/** Where the files to start from are shown: a folder, or a tar of one. */
const SOURCE = '/rgby-source';

const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'],
  ...['/nix/store', '/home/linuxbrew/.linuxbrew'],
];
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];
const SETTINGS_IN_ETC = /^(alternatives|crypto-policies|fonts|java|ld\.so|maven|python)/;

/**
 * `shown` are further files and folders to be seen. `hidden` ones are not, even inside a folder
 * that is. Throws an `InputError`, which ends with `wayRound`, if no sandbox works here.
 */
export function openSandbox(
  toolchain: Toolchain,
  { shown, hidden, wayRound }: { shown: string[]; hidden: string[]; wayRound: string },
): Sandbox {
  const refusal = (cause: string): InputError =>
    new InputError(`there is no working sandbox: ${cause}.\n${wayRound}`);
  if (!IS_LINUX) {
    throw refusal('it needs Linux. On Windows, run rgby in WSL 2, which "wsl --install" sets up');
  }
  const bwrap = findProgram('bwrap');
  if (!bwrap) throw refusal('install bubblewrap, as with "sudo apt install bubblewrap"');

  const programs = Object.values(toolchain).filter((path) => path !== undefined);
  const ownPath = programs.map(dirname).filter((folder) => !SYSTEM_PATH.includes(folder));
  const sandbox = {
    command: [
      ...[bwrap, '--unshare-all', '--unshare-user', '--disable-userns', '--die-with-parent'],
      ...['--cap-drop', 'ALL', '--hostname', 'rgby', '--proc', '/proc', '--dev', '/dev'],
      ...inMemory(WORK_FOLDER, DISK_BYTES),
      ...inMemory('/tmp', SCRATCH_BYTES),
      ...inMemory('/dev/shm', SCRATCH_BYTES),
      ...mounts(
        [...programs.flatMap(installationOf), ...userPackages(), ...shown],
        [homedir(), ...hidden],
      ),
    ],
    env: {
      PATH: [...new Set(ownPath), ...SYSTEM_PATH].join(':'),
      HOME: '/tmp',
      USER: 'student',
      LANG: 'C.UTF-8',
      PYTHONUSERBASE: USER_BASE,
    },
  };
  const [file, ...words] = inSandbox(sandbox, '/dev/null', 'true');
  const { status, stderr } = spawnSync(file, words, { env: sandbox.env, encoding: 'utf8' });
  if (status === 0) return sandbox;
  throw refusal(
    `"${printable(stderr.trim())}". It takes bubblewrap 0.8 or later, and a system that lets it make user namespaces`,
  );
}

/** The command that runs a shell script in the sandbox. There `$0` is `source`, read-only. */
export function inSandbox({ command }: Sandbox, source: string, script: string): string[] {
  return [
    ...[...command, '--ro-bind', source, SOURCE, '--chdir', WORK_FOLDER],
    ...['/', '/dev', '/proc'].flatMap((folder) => ['--remount-ro', folder]),
    ...['prlimit', '--core=0', `--fsize=${DISK_BYTES}`, `--nproc=${MOST_THREADS + 100}`],
    ...['sh', '-c', script, SOURCE],
  ];
}

function inMemory(folder: string, bytes: number): string[] {
  return ['--size', `${bytes}`, '--tmpfs', folder];
}

/** Outer paths come first, so that a toolchain shows inside a hidden home, and the reverse. */
function mounts(wanted: string[], unwanted: string[]): string[] {
  const settings = readdirSync('/etc').filter((name) => SETTINGS_IN_ETC.test(name));
  const system = [...SYSTEM, ...settings.map((name) => `/etc/${name}`)];
  const isInSystem = (path: string): boolean => system.some((folder) => isWithin(path, folder));
  const hidden = unwanted.filter(existsSync).map((path) => realpathSync(path));
  const isHidden = (path: string): boolean => hidden.some((folder) => isWithin(path, folder));
  const further = wanted.map((path) => resolve(path)).filter(existsSync);
  const shown = [
    ...system.filter(existsSync),
    ...further.filter((path) => !isInSystem(path) || isHidden(path)),
  ];

  const byPath = new Map<string, string[]>();
  for (const path of shown) {
    const isSystemLink = SYSTEM.includes(path) && lstatSync(path).isSymbolicLink();
    // A link inside a folder that is shown already cannot be mounted over, so its target is.
    const isCovered = shown.some((folder) => folder !== path && isWithin(path, folder));
    const place = isCovered && !isHidden(path) ? realpathSync(path) : path;
    const mount = isSystemLink ? ['--symlink', readlinkSync(path)] : ['--ro-bind', path];
    byPath.set(place, [...mount, place]);
  }
  for (const path of hidden.filter((path) => shown.some((folder) => isWithin(path, folder)))) {
    const isFolder = statSync(path).isDirectory();
    byPath.set(path, isFolder ? inMemory(path, MEGABYTE) : ['--ro-bind', '/dev/null', path]);
  }
  return [...byPath].sort(([a], [b]) => a.length - b.length).flatMap(([, mount]) => mount);
}
