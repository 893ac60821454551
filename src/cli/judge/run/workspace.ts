/** A private copy of a program's files, in which it is built and run, in a sandbox if there is one. */
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import type { Limits } from './meter.ts';
import { runnerOf, type Program, type Run, type Runner } from './run-program.ts';
import { DISK_BYTES, WORK_FOLDER, inSandbox, openSandbox, type Sandbox } from './sandbox.ts';
import { shareCommand } from './shared-command.ts';
import { locateToolchain, type Toolchain } from './toolchain.ts';

/** Contents by path, with `/` between its parts. The path of a folder ends with one. */
export type Files = Map<string, Uint8Array>;

/** How programs are run on this machine. It is plain data, so another process can be given it. */
export interface Host {
  sandbox?: Sandbox;
  toolchain: Toolchain;
  limits: Limits;
  encoding: string;
  /** Whether all scenes are small, so that starting quickly matters more than running quickly. */
  areRunsBrief?: boolean;
}

export interface Step {
  command: string[];
  /** Where it runs, from the top of the files. */
  folder: string;
  env?: Record<string, string>;
  ignoresExitStatus?: boolean;
}

const BUILD_LIMITS: Limits = { seconds: 120, megabytes: 2048 };

/**
 * Finds the compilers, and opens a sandbox that shows them and the files that the command names.
 * `sandboxAdvice` says how to do without a sandbox if none works. Leave it out to open none.
 */
export function prepareHost(
  plain: Host,
  words: string[],
  place: { folder: string; hidden: string[]; isCopied: boolean },
  sandboxAdvice?: Message,
): { host: Host; command: string[]; shared: string[] } {
  const { command, shared, toolchain } = shareCommand(words, locateToolchain(), place);
  const { hidden } = place;
  const sandbox = sandboxAdvice
    ? openSandbox(toolchain, { shown: shared, hidden, wayRound: sayMessage(sandboxAdvice) })
    : undefined;
  return { host: { ...plain, toolchain, sandbox }, command, shared };
}

export class Workspace {
  readonly #host: Host;
  /** A folder, or a tar that a build in the sandbox made. That is only ever opened in there. */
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
    return runnerOf({
      ...this.#program(step, 'exec "$@"'),
      ignoresExitStatus: step.ignoresExitStatus,
    });
  }

  /** The files as the step leaves them, or the run that failed. These stay as they are. */
  async build(step: Step): Promise<Workspace | Run> {
    const { sandbox } = this.#host;
    const target = join(dirname(this.#source), `${randomUUID()}${sandbox ? '.tar' : ''}`);
    const built = new Workspace(this.#host, target);
    if (!sandbox) cpSync(this.#source, target, { recursive: true, verbatimSymlinks: true });
    const script = `"$@" >&2 && exec tar -cf - -C ${WORK_FOLDER} .`;
    const program = (sandbox ? this : built).#program(step, script);
    const request = { input: new Uint8Array(), maxOutputBytes: DISK_BYTES };
    const run = await runnerOf({ ...program, limits: BUILD_LIMITS })(request);
    if (run.failure) return run;
    if (sandbox) writeFileSync(target, run.output);
    return built;
  }

  /** `script` is what a shell in the sandbox does with the command, once the files are in place. */
  #program({ command: [name, ...words], folder, env }: Step, script: string): Program {
    const { sandbox, toolchain, ...settings } = this.#host;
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
