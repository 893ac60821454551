/** Where a student's testing stands. It outlasts the dialog and the view, and is stored for a reload. */
import { get } from 'idb-keyval';
import type { Message } from '#messages/message.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import type { Outputs, TestReport } from '#shared/cells/test-report.ts';
import { commit, openDatabase } from '#ui/autosave/database.ts';
import type { ShellName } from './command-lines.ts';

export interface TestRun {
  rule: Rule;
  command: string;
  shell?: ShellName;
  /** The scenes that were downloaded last, and which round of a test they are. */
  handedOut?: { names: string[]; round: number };
  result?: TestResult;
}

/** What came of the outputs that were dropped last. */
export interface TestResult extends TestReport {
  outputs: Outputs;
  /** Why the outputs may not be those of the program as it is now. */
  warnings: Message[];
  /** The outputs that the report waits for, although their scenes had been handed out. */
  missing: string[];
  /** The number of the round that it waits for, or else 1. */
  round: number;
}

/** Dropping the outputs again remakes what is stored, so another form only needs another key. */
const KEY = 'run';
const database = openDatabase('rgby-tests', 'runs');
const changes = new EventTarget();
let run: TestRun = { rule: DEFAULT_RULE, command: '' };
let restoring: Promise<void> | undefined;

/** Call it before the first `changeRun`. */
export function restoreRun(): Promise<void> {
  restoring ??= get<TestRun>(KEY, database).then(
    (stored) => void (run = stored ?? run),
    () => undefined,
  );
  return restoring;
}

export function currentRun(): TestRun {
  return run;
}

/** Resolves to whether it was stored. If not, it lasts until the page is left. */
export function changeRun(change: Partial<TestRun>): Promise<boolean> {
  run = { ...run, ...change };
  changes.dispatchEvent(new Event('change'));
  return commit(database, (store) => store.put(run, KEY)).then(
    () => true,
    () => false,
  );
}

export function watchRun(signal: AbortSignal, onChange: () => void): void {
  changes.addEventListener('change', onChange, { signal });
}
