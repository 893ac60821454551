/** From a submission's files to a program that can be run. */
import { delimiter, posix } from 'node:path';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { quote } from '#shared/quote.ts';
import { Unmarkable } from '../grade/mark.ts';
import { Replies } from '../read-replies.ts';
import type { Run, Runner } from '../run/run-program.ts';
import { Workspace, type Files, type Host } from '../run/workspace.ts';
import { findEntryPoints, placeOfCommand, scriptFolder, type EntryPoint } from './entry-points.ts';
import { BUILD_FOLDER } from './languages.ts';
import { mendSources } from './mend-sources.ts';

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
  /** Why the choice of it may be doubted. */
  remark?: string;
}

/** Two cells that never meet, at whole seconds. */
const TRIVIAL_SCENE = '50 50\n2\n10 10 1 2 r\n40 30 1 2 b\n3\n1 0\n1 1\n2 0\n';
const MOST_ENTRIES_TRIED = 12;

/** Throws `Unmarkable`. The program can be run for as long as the folder `scratch` lasts. */
export async function startSubmission(
  files: Files,
  { command, args, courseFiles }: Instructions,
  host: Host,
  scratch: string,
): Promise<Started> {
  if ([...files.keys()].every((path) => path.endsWith('/'))) {
    throw new Unmarkable('no-program', 'The submission has no files.');
  }
  if (command.length > 0) {
    const { path, folder } = placeOfCommand(command, files);
    const env = addCourseFiles(files, courseFiles, folder);
    const step = { command: [...command, ...args], folder, env };
    return { path, run: Workspace.of(files, host, scratch).runner(step) };
  }

  mendSources(files);
  const folder = scriptFolder(files) ?? '';
  const [buildScript, runScript] = ['build.sh', 'run.sh'].map((name) => posix.join(folder, name));
  const own = new Set(files.keys());
  const env = addCourseFiles(files, courseFiles, folder);
  const entries = findEntryPoints(files, own);
  if (files.has(runScript)) entries.unshift(scriptEntry(runScript, env));

  files.set(`${BUILD_FOLDER}/`, new Uint8Array());
  let workspace = Workspace.of(files, host, scratch);
  if (files.has(buildScript)) {
    const built = await workspace.build({ command: ['bash', 'build.sh'], folder, env });
    if (!(built instanceof Workspace)) throw buildFailure(buildScript, [built]);
    workspace = built;
  }
  return firstThatAnswers(entries, (entry) => start(entry, workspace, args, host));
}

/** They lie where the program starts, in place of any copy, and their jars are on the class path. */
function addCourseFiles(files: Files, courseFiles: Files, folder: string): Record<string, string> {
  for (const [name, content] of courseFiles) {
    for (const path of [name, posix.join(folder, name)]) files.set(path, content);
  }
  const jars = [...courseFiles.keys()].filter((name) => /\.jar$/i.test(name));
  return jars.length > 0 ? { CLASSPATH: ['.', ...jars].join(delimiter) } : {};
}

function scriptEntry(path: string, env: Record<string, string>): EntryPoint {
  const ways = [{ run: ['bash', 'run.sh'], env }];
  return { path, folder: posix.dirname(path), rank: Infinity, ways: () => ways };
}

async function start(
  { path, folder, ways }: EntryPoint,
  workspace: Workspace,
  args: string[],
  { toolchain }: Host,
): Promise<Runner | Unmarkable> {
  const failures: Run[] = [];
  for (const { build, run, env } of ways()) {
    const [tool] = build ?? run;
    if (!toolchain[tool]) {
      return new Unmarkable('no-compiler', `${quote(path)} needs ${tool}, which is not installed.`);
    }
    const built = build ? await workspace.build({ command: build, folder, env }) : workspace;
    if (built instanceof Workspace)
      return built.runner({ command: [...run, ...args], folder, env });
    failures.push(built);
    if (built.failure?.verdict !== 'crash') break;
  }
  return buildFailure(path, failures);
}

/** The way that drew the fewest words came nearest to what the author used. */
function buildFailure(path: string, failures: Run[]): Unmarkable {
  const lines = ({ errorText }: Run): number => errorText.split('\n').length;
  const [{ failure, errorText, output }] = failures.toSorted((a, b) => lines(a) - lines(b));
  const ending = failure?.verdict === 'crash' ? '' : `: the build ${failure?.what}`;
  const words = errorText || new TextDecoder().decode(output);
  return new Unmarkable('build-failed', `${quote(path)} does not build${ending}.`, words);
}

/** If none does, the likeliest stands, whether it builds or not. */
async function firstThatAnswers(
  entries: EntryPoint[],
  startAt: (entry: EntryPoint) => Promise<Runner | Unmarkable>,
): Promise<Started> {
  const { scene } = readScene(TRIVIAL_SCENE);
  let likeliest: Started | Unmarkable | undefined;
  for (const [at, entry] of entries.slice(0, MOST_ENTRIES_TRIED).entries()) {
    const { path, rank } = entry;
    const run = await startAt(entry);
    likeliest ??= run instanceof Unmarkable ? run : { run, path };
    if (entries.length === 1 || run instanceof Unmarkable) continue;
    if (!(await new Replies(run).to(scene)).given) continue;
    const rival =
      at > 0 ? entries[0] : entries.find((each) => each !== entry && each.rank === rank);
    const why = at > 0 ? 'gave no answers' : 'was not tried';
    const remark = rival && `It was started from ${quote(path)}. ${quote(rival.path)} ${why}.`;
    return { run, path, remark };
  }
  likeliest ??= new Unmarkable(
    'no-program',
    'No program was found: no main in Java, C or C++, no Python or JavaScript, and no run.sh.',
  );
  if (likeliest instanceof Unmarkable) throw likeliest;
  return likeliest;
}
