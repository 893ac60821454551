/** Test my program: the three steps of a round, beside the report on the last one. */
import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { RULE_MAXIMA, isSameRule, parseRule, ruleText } from '#shared/cells/rule.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { TESTS_FOLDER } from '#shared/test-files.ts';
import {
  button,
  closeDialogs,
  copyButton,
  fileButton,
  openDialog,
  segmented,
} from '#ui/kit/controls.ts';
import { element, note, type Child } from '#ui/kit/dom.ts';
import { textField } from '#ui/kit/fields.ts';
import { Job, type JobContext } from '#ui/kit/job.ts';
import { filesInFolders } from '#ui/opening/dropped-files.ts';
import type { Shell } from '#ui/shell/view.ts';
import { openExactRules } from '../guide/exact-rules.ts';
import { SHELLS, commandLine, likelyShell } from './command-lines.ts';
import { downloadScenes, judgeFiles } from './judging.ts';
import { findingWorld } from './mistake-panel.ts';
import { reportParts } from './report.ts';
import { changeRun, currentRun, restoreRun, watchRun } from './test-run.ts';

type Host = Pick<Shell<CellTypes>, 'open' | 'clearAlert'>;

/** It goes on when the dialog is closed, and the dialog shows its progress again when it is reopened. */
const job = new Job();

/** With `files`, it judges the outputs among them. */
export async function openTester(host: Host, files?: readonly File[]): Promise<void> {
  await restoreRun();
  const lifetime = new AbortController();
  const steps = element(
    'div',
    { class: 'stack' },
    downloadStep(host),
    runStep(),
    dropStep(host),
    ruleRow(),
  );
  const dialog = openDialog(
    { title: message('tester.title'), wide: true, onClose: () => lifetime.abort() },
    element('p', {}, say('tester.about')),
    element('div', { class: 'tester' }, steps, reportSection(host, lifetime.signal)),
  );
  dialog.classList.add('tester-dialog');
  job.bar.ariaLabel = say('tester.progress');
  dialog.append(job.bar);
  dialog.addEventListener('drop', (event) => takeDrop(host, event));
  if (files) takeFiles(host, files);
}

function reportSection(host: Host, signal: AbortSignal): HTMLElement {
  const section = element('section', {
    class: 'stack tester-report',
    'aria-label': say('tester.report'),
    'aria-live': 'polite',
  });
  let { result } = currentRun();

  async function choose(at: number): Promise<void> {
    if (!result || !(await host.open(findingWorld(result, at)))) return;
    // This one may have been opened from another, which would hide the new world.
    closeDialogs();
  }
  function show(): void {
    const actions = {
      onChoose: (at: number) => void choose(at),
      onDownload: () => start(host, downloadScenes),
    };
    section.replaceChildren(...reportParts(result, actions));
    section.classList.toggle('has-result', result !== undefined);
  }
  show();
  watchRun(signal, () => {
    if (result === currentRun().result) return;
    result = currentRun().result;
    show();
    section.firstElementChild?.scrollIntoView({ block: 'center' });
  });
  return section;
}

/** Whatever is dropped here is meant as outputs, and so must not open as a world. */
function takeDrop(host: Host, event: DragEvent): void {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  void filesInFolders(event.dataTransfer).then((inFolders) =>
    takeFiles(host, [...files, ...inFolders]),
  );
}

/** A refusal is left uncaught, and so becomes an alert. */
function start(host: Host, task: (context: JobContext) => Promise<void>): void {
  host.clearAlert();
  void job.run(task);
}

function takeFiles(host: Host, files: readonly File[]): void {
  start(host, (context) => judgeFiles(files, context));
}

function step(title: Label, ...children: Child[]): HTMLElement {
  return element('div', { class: 'stack tester-step' }, element('h3', {}, say(title)), ...children);
}

function downloadStep(host: Host): HTMLElement {
  const scenes = button({
    label: say('tester.download'),
    icon: 'download',
    once: true,
    onClick: () => start(host, downloadScenes),
  });
  const rules = button({
    label: say('exact.open'),
    onClick: () => openExactRules(currentRun().rule),
  });
  return step(
    'tester.step1',
    note(say('tester.unzip')),
    element('div', { class: 'row' }, scenes, rules),
  );
}

function runStep(): HTMLElement {
  let shell = currentRun().shell ?? likelyShell(navigator.userAgent);
  const command = element('input', {
    type: 'text',
    id: 'tester-command',
    value: currentRun().command,
    placeholder: say('tester.usualCommand'),
    autocapitalize: 'off',
    autocomplete: 'off',
    spellcheck: 'false',
  });
  const line = element('textarea', { readonly: true, rows: 5, 'aria-label': say('tester.line') });
  const where = note();
  const outcome = element('p', { class: 'muted', 'aria-live': 'polite' });
  const shells = segmented({
    label: say('tester.shell'),
    choices: SHELLS.map((value) => ({ value, label: say(`tester.shell.${value}`) })),
    value: shell,
    onChange(chosen) {
      shell = chosen;
      void changeRun({ shell });
      update();
    },
  });
  function update(): void {
    line.value = commandLine(shell, command.value.trim() || command.placeholder);
    where.textContent = say(`tester.where.${shell}`);
    outcome.textContent = '';
  }
  command.addEventListener('input', () => {
    void changeRun({ command: command.value });
    update();
  });
  update();
  return step(
    'tester.step2',
    element(
      'div',
      { class: 'field' },
      element('label', { for: command.id }, say('tester.command')),
      command,
    ),
    note(say('tester.commandAdvice')),
    shells.element,
    element(
      'div',
      { class: 'row tester-where' },
      where,
      copyButton({ label: say('share.copy') }, line, outcome),
    ),
    line,
    outcome,
  );
}

function dropStep(host: Host): HTMLElement {
  const onChoose = (files: File[]): void => {
    if (files.length > 0) takeFiles(host, files);
  };
  const folder = fileButton({
    label: say('tester.chooseFolder'),
    icon: 'folder',
    input: { webkitdirectory: true },
    onChoose,
  });
  const files = fileButton({
    label: say('tester.chooseFiles'),
    input: { multiple: true },
    onChoose,
  });
  const row = element('div', { class: 'row' }, folder.element, files.element);
  return step('tester.step3', note(say('tester.drop', TESTS_FOLDER)), row);
}

/** Another rule has other scenes, so it starts the testing over. */
function ruleRow(): HTMLElement {
  const field = textField({
    label: say('tester.rule'),
    parse: parseRule,
    advice: message('option.expectedRule', ruleText(RULE_MAXIMA)),
    onCommit(rule) {
      if (isSameRule(rule, currentRun().rule)) return;
      job.cancel();
      void changeRun({ rule, handedOut: undefined, result: undefined });
    },
  });
  field.set(ruleText(currentRun().rule));
  field.element.classList.add('tester-rule');
  return field.element;
}
