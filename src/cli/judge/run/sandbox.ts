/**
 * A bubblewrap sandbox. Inside are the system and the toolchain, read-only, and folders in memory
 * that vanish with the run.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir, machine } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';
import { isWithin } from '../../conventions/files.ts';
import { unlessRefused } from '../../conventions/system.ts';
import { MEGABYTE, MOST_THREADS } from './meter.ts';
import { IS_LINUX } from './process-family.ts';
import { findProgram, type Toolchain } from './runtimes.ts';

export interface Sandbox {
  /** Bubblewrap with its options. */
  command: string[];
  /** A program gets this environment in place of the user's. */
  env: Record<string, string>;
}

export const SUBMISSION_FOLDER = '/submission';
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

/** The parts of its installation that a compiler needs. The rest of that folder may be private. */
const LIBRARIES = ['lib', 'lib64', 'libexec', 'include'];
const OTHER_PARTS = ['bin', 'conf', 'jre', 'pyvenv.cfg', `${machine()}-conda-linux-gnu`];

/** Where a user's own programs and Python packages are. */
const USER_BASE = join(homedir(), '.local');

/**
 * Programs can also read the paths in `shown`, but never those in `hidden`, even inside a folder that
 * is shown. If no sandbox works here, it throws an `InputError` that ends with `advice`.
 */
export function openSandbox(
  toolchain: Toolchain,
  { shown, hidden, advice }: { shown: string[]; hidden: string[]; advice: Message },
): Sandbox {
  const refusal = (cause: Message): InputError =>
    new InputError(message('sandbox.none', cause, advice));
  if (!IS_LINUX) throw refusal(message('sandbox.needsLinux'));
  const bwrap = findProgram('bwrap');
  if (!bwrap) throw refusal(message('sandbox.needsBubblewrap'));

  const programs = Object.values(toolchain).filter((path) => path !== undefined);
  const ownPath = programs.map(dirname).filter((folder) => !SYSTEM_PATH.includes(folder));
  const sandbox = {
    command: [
      ...[bwrap, '--unshare-all', '--unshare-user', '--disable-userns', '--die-with-parent'],
      ...['--cap-drop', 'ALL', '--hostname', 'rgby', '--proc', '/proc', '--dev', '/dev'],
      ...inMemory(SUBMISSION_FOLDER, DISK_BYTES),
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
  throw refusal(message('sandbox.refused', printable(stderr.trim())));
}

/** The command that runs a shell script in the sandbox. There `$0` is `source`, read-only. */
export function inSandbox({ command }: Sandbox, source: string, script: string): string[] {
  return [
    ...[...command, '--ro-bind', source, SOURCE, '--chdir', SUBMISSION_FOLDER],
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

/** The files and folders that a program may need in order to run. Some will not exist. */
function installationOf(program: string): string[] {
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
function userPackages(): string[] {
  const names = unlessRefused(() => readdirSync(join(USER_BASE, 'lib'))) ?? [];
  return names
    .filter((name) => name.startsWith('python'))
    .map((name) => join(USER_BASE, 'lib', name));
}
