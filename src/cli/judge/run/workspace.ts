/** A private copy of a program's files, in which it is built and run, in a sandbox if there is one. */
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Message } from '#messages/message.ts';
import { isWithin } from '../../conventions/files.ts';
import { unlessRefused } from '../../conventions/system.ts';
import type { Limits } from './meter.ts';
import {
  notStarted,
  runnerOf,
  type Launch,
  type Run,
  type RunSettings,
  type Runner,
} from './run-program.ts';
import { findProgram, locateToolchain, type Toolchain } from './runtimes.ts';
import { DISK_BYTES, SUBMISSION_FOLDER, inSandbox, openSandbox, type Sandbox } from './sandbox.ts';

/** Contents by path, with `/` between its parts. The path of a folder ends with one. */
export type Files = Map<string, Uint8Array>;

/** How programs are run on this machine. It is plain data, so another process can be given it. */
export interface Host extends RunSettings {
  sandbox?: Sandbox;
  toolchain: Toolchain;
}

export interface Step {
  command: string[];
  /** Where it runs, from the top of the files. */
  folder: string;
  env?: Record<string, string>;
  ignoresExitStatus?: boolean;
}

/** Where a command's paths start from. */
interface Origin {
  folder: string;
  /** Whether the program gets a copy of that folder. */
  isCopied: boolean;
  /** Programs must not see these, nor any folder that holds one. */
  hidden: string[];
}

const BUILD_LIMITS: Limits = { seconds: 120, megabytes: 2048 };

/**
 * Finds the compilers, and opens a sandbox that shows them and the files that the command names.
 * `advice` says how to do without a sandbox if none works. Leave it out to open none.
 */
export function prepareHost(
  settings: RunSettings,
  words: string[],
  origin: Origin,
  advice?: Message,
): { host: Host; command: string[]; shared: string[] } {
  const { command, shared, toolchain } = shareCommand(words, locateToolchain(), origin);
  const { hidden } = origin;
  const sandbox = advice && openSandbox(toolchain, { shown: shared, hidden, advice });
  return { host: { ...settings, toolchain, sandbox }, command, shared };
}

export class Workspace {
  readonly #host: Host;
  /** A folder, or a tar that a sandboxed build made. The tar is only ever opened in the sandbox. */
  readonly #source: string;

  constructor(host: Host, source: string) {
    this.#host = host;
    this.#source = source;
  }

  /** `scratch` is an empty folder, which the workspace and those built from it need to the end. */
  static of(files: Files, host: Host, scratch: string): Workspace {
    const top = join(scratch, 'files');
    mkdirSync(top);
    for (const [path, content] of files) {
      const isFolder = path.endsWith('/');
      mkdirSync(join(top, isFolder ? path : dirname(path)), { recursive: true });
      // A zip from Windows does not say which files may be run.
      if (!isFolder) writeFileSync(join(top, path), content, { mode: 0o755 });
    }
    return new Workspace(host, top);
  }

  /** In the sandbox, each run starts from a fresh copy. */
  runner(step: Step): Runner {
    return runnerOf(this.#launch(step, 'exec "$@"'));
  }

  /** Returns a new workspace with what the step made, or the run that failed. This one is unchanged. */
  async build(step: Step): Promise<Workspace | Run> {
    const { sandbox } = this.#host;
    const target = join(dirname(this.#source), `${randomUUID()}${sandbox ? '.tar' : ''}`);
    const built = new Workspace(this.#host, target);
    if (!sandbox) cpSync(this.#source, target, { recursive: true, verbatimSymlinks: true });
    // eslint-disable-next-line rgby/no-sentences -- a line of shell
    const script = `"$@" >&2 && exec tar -cf - -C ${SUBMISSION_FOLDER} .`;
    const launch = (sandbox ? this : built).#launch(step, script);
    const request = { input: new Uint8Array(), maxOutputBytes: DISK_BYTES };
    const run = await runnerOf({ ...launch, limits: BUILD_LIMITS })(request);
    if (run.failure) return run;
    if (sandbox) writeFileSync(target, run.output);
    return built;
  }

  /** `script` is what a shell in the sandbox does with the command, once the files are in place. */
  #launch(step: Step, script: string): Launch {
    const { folder, env, ignoresExitStatus } = step;
    const [name, ...words] = step.command;
    const { sandbox, toolchain, ...rest } = this.#host;
    const settings = { ...rest, ignoresExitStatus };
    const command = [toolchain[name] ?? name, ...words];
    if (!sandbox) {
      const here = join(this.#source, folder);
      return { command, folder: here, env: { ...process.env, ...env }, ...settings };
    }
    const copy = this.#source.endsWith('.tar') ? 'tar -xof "$0"' : 'cp -R "$0/." .';
    const shell = inSandbox(sandbox, this.#source, `${copy} && cd "./$1" && shift && ${script}`);
    const inside = { ...sandbox.env, ...env };
    return { command: [...shell, folder, ...command], env: inside, ...settings };
  }
}

/** A path may be a whole word, an option's value, or part of a class path. */
const PARTS = new RegExp(`[^=${delimiter}]+`, 'g');

/**
 * A command runs in a private copy, so each path in it that leads out of the copy is made absolute,
 * and listed in `shared`. The command's own program is added to the toolchain.
 */
export function shareCommand(
  words: string[],
  toolchain: Toolchain,
  { folder, hidden, isCopied }: Origin,
): { command: string[]; shared: string[]; toolchain: Toolchain } {
  const shared = new Set<string>();
  const share = (part: string): string => {
    if (isCopied && !isAbsolute(part) && !/^\.\.[\\/]/.test(part)) return part;
    const absolute = resolve(folder, part);
    const path = absolute.replace(/[\\/]\*$/, '');
    const entry = unlessRefused(() => statSync(path));
    const isPrivate =
      /^\/(dev|proc|sys)\b/.test(path) ||
      [homedir(), tmpdir(), ...hidden].some((each) => isWithin(each, path));
    if (isPrivate || !(entry?.isFile() || entry?.isDirectory())) return part;
    shared.add(path);
    return absolute;
  };
  // A program's bare name is looked up in PATH, and not in the folder.
  const isPath = (word: string): boolean => /[\\/]/.test(word);
  const command = words.map((word, at) =>
    at > 0 || isPath(word) ? word.replace(PARTS, share) : word,
  );

  const [name] = command;
  if (command.length === 0 || (isPath(name) && !isAbsolute(name)))
    return { command, shared: [...shared], toolchain };
  const program = toolchain[name] ?? findProgram(name);
  if (!program) throw notStarted(words[0], shared.has(name) ? 'EACCES' : 'ENOENT');
  return { command, shared: [...shared], toolchain: { ...toolchain, [name]: resolve(program) } };
}
