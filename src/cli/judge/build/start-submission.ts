/** From a submission's files to a program that can be run. */
import { delimiter, posix } from 'node:path';
import { message, type Message } from '#messages/message.ts';
import { compareAnswers } from '#shared/cells/answers.ts';
import { readAnswers } from '#shared/cells/files/read-answers.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { decodeText } from '#shared/decode-text.ts';
import { quote } from '#shared/quote.ts';
import { Replies } from '../read-replies.ts';
import type { Run, Runner } from '../run/run-program.ts';
import { Workspace, type Files, type Host } from '../run/workspace.ts';
import { Unmarkable } from '../unmarkable.ts';
import { findEntryPoints, placeOfCommand, scriptFolder, type EntryPoint } from './entry-points.ts';
import { BUILD_FOLDER, makePortable } from './languages.ts';

/** What the teacher has said about starting every program. */
export interface Instructions {
  /** If it is empty, each program is found and built. */
  command: string[];
  args: string[];
  /** By their bare names. */
  courseFiles: Files;
}

export interface Started {
  run: Runner;
  /** The file that it starts from. A command may name none that is there. */
  path?: string;
  /** A remark on each other file that might be the program. */
  doubts?: Message[];
}

/** Two cells that never meet, at whole seconds. */
const TRIVIAL_SCENE = '50 50\n2\n10 10 1 2 r\n40 30 1 2 b\n3\n1 0\n1 1\n2 0\n';
const TRIVIAL_ANSWERS = '10 11 r\n39 30 b\n10 12 r\n';
const [NO_ANSWERS, WRONG_ANSWERS, RIGHT_ANSWERS] = [0, 1, 2];
const MOST_ENTRIES_TRIED = 12;

/** Throws `Unmarkable`. The program can be run for as long as the folder `scratch` lasts. */
export async function startSubmission(
  files: Files,
  { command, args, courseFiles }: Instructions,
  host: Host,
  scratch: string,
): Promise<Started> {
  if ([...files.keys()].every((path) => path.endsWith('/'))) {
    throw new Unmarkable('no-program', message('build.noFiles'));
  }
  if (command.length > 0) {
    const { path, folder } = placeOfCommand(command, files);
    const env = addCourseFiles(files, courseFiles, folder);
    const step = { command: [...command, ...args], folder, env };
    return { path, run: Workspace.of(files, host, scratch).runner(step) };
  }

  makePortable(files);
  const folder = scriptFolder(files) ?? '';
  const [buildScript, runScript] = ['build.sh', 'run.sh'].map((name) => posix.join(folder, name));
  const own = new Set(files.keys());
  const env = addCourseFiles(files, courseFiles, folder);
  files.set(`${BUILD_FOLDER}/`, new Uint8Array());
  let workspace = Workspace.of(files, host, scratch);
  if (files.has(buildScript)) {
    const built = await workspace.build({ command: ['bash', 'build.sh'], folder, env });
    if (!(built instanceof Workspace)) throw buildFailure(buildScript, [built]);
    workspace = built;
  }
  if (files.has(runScript)) {
    const step = { command: ['bash', 'run.sh', ...args], folder, env };
    return { path: runScript, run: workspace.runner(step) };
  }
  return choose(findEntryPoints(files, own), (entry) => start(entry, workspace, args, host));
}

/** Puts them where the program starts, over any copies. Returns the class path for their jars. */
function addCourseFiles(files: Files, courseFiles: Files, folder: string): Record<string, string> {
  for (const [name, content] of courseFiles) {
    for (const path of [name, posix.join(folder, name)]) files.set(path, content);
  }
  const jars = [...courseFiles.keys()].filter((name) => /\.jar$/i.test(name));
  return jars.length > 0 ? { CLASSPATH: ['.', ...jars].join(delimiter) } : {};
}

async function start(
  { path, folder, ways }: EntryPoint,
  workspace: Workspace,
  args: string[],
  { toolchain }: Host,
): Promise<Runner | Unmarkable> {
  const failures: Run[] = [];
  for (const { build, run, env, ignoresExitStatus } of ways()) {
    const [tool] = build ?? run;
    if (!toolchain[tool]) {
      if (failures.length > 0) continue;
      return new Unmarkable('no-compiler', message('build.noCompiler', quote(path), tool));
    }
    const built = build ? await workspace.build({ command: build, folder, env }) : workspace;
    if (built instanceof Workspace) {
      return built.runner({ command: [...run, ...args], folder, env, ignoresExitStatus });
    }
    failures.push(built);
    if (built.failure?.verdict !== 'crash') break;
  }
  return buildFailure(path, failures);
}

/** Shows the shortest of the failed builds' outputs. One with a line number beats a linker's. */
function buildFailure(path: string, failures: Run[]): Unmarkable {
  const rank = ({ errorText }: Run): number =>
    errorText.split('\n').length + (/\d: (?:fatal )?error/.test(errorText) ? 0 : 1e6);
  const [{ failure, errorText, output }] = failures.toSorted((a, b) => rank(a) - rank(b));
  const ending = failure?.verdict === 'crash' ? undefined : failure?.ending;
  const words = errorText || decodeText(output);
  return new Unmarkable('build-failed', message('build.failed', quote(path), ending), words);
}

/** The likeliest of those that answer a trivial scene best. If none answers, the likeliest of all. */
async function choose(
  entries: EntryPoint[],
  startAt: (entry: EntryPoint) => Promise<Runner | Unmarkable>,
): Promise<Started> {
  if (entries.length === 0) throw new Unmarkable('no-program', message('build.noProgram'));
  const tried: { path: string; run: Runner | Unmarkable; merit: number }[] = [];
  for (const entry of entries.slice(0, MOST_ENTRIES_TRIED)) {
    const answering = tried.filter(({ merit }) => merit > NO_ANSWERS).length;
    const isAnyRight = tried.some(({ merit }) => merit === RIGHT_ANSWERS);
    if (isAnyRight && (answering > 1 || entry.rank <= 0)) break;
    const run = await startAt(entry);
    const isAsked = entries.length > 1 && !(run instanceof Unmarkable);
    tried.push({ path: entry.path, run, merit: isAsked ? await meritOf(run) : NO_ANSWERS });
  }
  const [best] = tried.toSorted((a, b) => b.merit - a.merit);
  if (best.run instanceof Unmarkable) throw best.run;

  const rivals = tried.filter(
    (each) => each !== best && (each.merit > NO_ANSWERS || each === tried[0]),
  );
  const doubts = rivals.map(({ path, run, merit }) => {
    const fate = merit > NO_ANSWERS ? 'build.answersToo' : 'build.noAnswers';
    const why = run instanceof Unmarkable ? run.reason : message(fate, quote(path));
    return message('build.startedFrom', quote(best.path), why);
  });
  return { path: best.path, run: best.run, doubts };
}

async function meritOf(run: Runner): Promise<number> {
  const { given } = await new Replies(run).to(readScene(TRIVIAL_SCENE).scene);
  if (!given) return NO_ANSWERS;
  const { wrong } = compareAnswers(given, readAnswers(TRIVIAL_ANSWERS), { absolute: 0.5 });
  return wrong === 0 ? RIGHT_ANSWERS : WRONG_ANSWERS;
}
