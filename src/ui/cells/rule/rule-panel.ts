import { say, sayMessage } from '#messages/say.ts';
import {
  NAMED_RULES,
  NAMED_RULES_NEED_SEEN,
  RULE_KEYS,
  RULE_MAXIMA,
  isDefaultRule,
  isSameRule,
  namedRule,
  type Surprise,
} from '#shared/cells/rule.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import { randomSeed } from '#ui/kit/browser.ts';
import { button, foldedSection, setEnabled } from '#ui/kit/controls.ts';
import { element, note, setAttribute, setText } from '#ui/kit/dom.ts';
import { numberField, selectField, type Field } from '#ui/kit/fields.ts';
import { Job } from '#ui/kit/job.ts';
import { Asked } from '#ui/shell/playback.ts';
import type { Editor } from '../edit/workbench.ts';
import { randomWorld } from '../gallery/new-worlds.ts';
import { colourCycle } from '../guide/colours.ts';
import { ruleSentences } from '../guide/guide.ts';
import type { CellShell, Panel } from '../viewport/viewport.ts';
import { crowdingFor, sightNote } from './sight.ts';
import './rule.css';

/** The rule as two sentences with its numbers to change, and two ways to find another. */
export function rulePanel(shell: CellShell, editor: Editor): Panel {
  const asked = new Asked<Rule>();
  let shown: Rule = DEFAULT_RULE;
  /** The next field may be committed before a frame shows the last one's rule. */
  const latest = (): Rule => asked.value ?? shown;
  const openRandomWorld = (): Promise<boolean> =>
    shell.open(randomWorld(latest(), crowdingFor(latest())));

  const fields = RULE_KEYS.map(ruleField);
  const sentences = ruleSentences((key) => fields[RULE_KEYS.indexOf(key)].control);
  const names = selectField({
    label: say('rulePanel.knownAs'),
    choices: [
      ...NAMED_RULES.map((value) => ({ value, label: say(`namedRule.${value.id}`) })),
      { value: undefined, label: say('rulePanel.noName') },
    ],
    value: undefined,
    onChange: (named) => void change(named?.rule ?? latest()),
  });
  names.control.lastElementChild?.setAttribute('disabled', '');
  const description = note();
  const reset = button({ label: say('rulePanel.reset'), onClick: () => void change(DEFAULT_RULE) });
  const sight = sightNote(shell);
  const surprise = surpriseBox(shell, change, openRandomWorld);
  const tryOut = (): void => void openRandomWorld();
  const panel = foldedSection(
    say('rulePanel.title'),
    element(
      'ol',
      { class: 'cells-rule' },
      ...sentences.map((parts) => element('li', {}, ...parts)),
    ),
    element('div', { class: 'field muted' }, say('rulePanel.colourOrder'), colourCycle()),
    names.element,
    description,
    sight.element,
    element('div', { class: 'row cells-rule-actions' }, surprise.button, reset),
    surprise.element,
    button({ label: say('rulePanel.tryOut'), look: 'quiet', icon: 'play', onClick: tryOut }),
  );

  /** The sentence around it says what it is for, so its label is for screen readers alone. */
  function ruleField(key: keyof Rule): Field<number | undefined> {
    const label = say(`rulePanel.${key}`);
    const onCommit = (value: number): void => void change({ ...latest(), [key]: value });
    const field = numberField({ label, min: 0, max: RULE_MAXIMA[key], onCommit });
    field.control.ariaLabel = label;
    return field;
  }

  function measureSight(): void {
    if (panel.open) sight.measure();
  }

  function fill(): void {
    asked.noteFrame();
    const rule = latest();
    RULE_KEYS.forEach((key, at) => fields[at].set(rule[key]));
    const named = namedRule(rule);
    names.set(named);
    setText(description, named ? say(`namedRule.${named.id}.effect`) : '');
    setAttribute(description, 'hidden', !named);
    // A rule that has kept a copy of this world alive suits it, however few its cells see.
    sight.setRule(surprise.hasFound(rule) ? undefined : rule);
    setEnabled(reset, !isDefaultRule(rule));
  }

  /** Resolves to whether the world now has this rule. */
  async function change(rule: Rule): Promise<boolean> {
    if (isSameRule(rule, latest())) return true;
    const editing = editor.edit({ type: 'setRule', rule }, []);
    await asked.ask(rule, () => editing.then(() => undefined));
    const isTaken = await editing;
    // No frame follows a refusal.
    if (!isTaken) fill();
    return isTaken;
  }

  panel.addEventListener('toggle', measureSight);
  return {
    element: panel,
    opened() {
      sight.reset();
      surprise.reset();
    },
    update({ readouts: { rule } }) {
      // A rule that the user has chosen is not to be overwritten by a search, or described as its find.
      if (!isSameRule(rule, shown) && !surprise.hasFound(rule)) surprise.reset();
      shown = rule;
      fill();
      measureSight();
    },
  };
}

interface SurpriseBox {
  button: HTMLElement;
  /** The search's progress, and how it ended. */
  element: HTMLElement;
  /** Ends any search, and forgets what the last one found. */
  reset(): void;
  hasFound(rule: Rule): boolean;
}

/** Surprise me: the search for a lively rule. Each callback resolves to whether it succeeded. */
function surpriseBox(
  shell: CellShell,
  useRule: (rule: Rule) => Promise<boolean>,
  openRandomWorld: () => Promise<boolean>,
): SurpriseBox {
  const job = new Job({ label: say('surprise.bar'), signal: shell.signal, onChange: showState });
  const start = button({ label: say('surprise.start'), once: true, onClick: () => void search() });
  const stop = button({ label: say('surprise.stop'), onClick: reset });
  const searching = element('div', { class: 'field' }, job.bar, stop);
  const outcome = element('p', { class: 'muted', 'aria-live': 'polite' });
  const offer = button({ label: say('surprise.elsewhere'), once: true, onClick: searchElsewhere });
  const box = element('div', { class: 'stack cells-surprise' }, searching, outcome, offer);
  let found: Rule | null = null;

  function showState(): void {
    if (box.contains(document.activeElement)) start.focus();
    searching.hidden = !job.isRunning;
    offer.hidden = true;
    setEnabled(start, !job.isRunning);
  }

  function reset(): void {
    job.cancel();
    showState();
    found = null;
    setText(outcome, '');
  }

  async function search(): Promise<void> {
    setText(outcome, say('surprise.trying'));
    const result = await job.run((context) =>
      shell.simulation.runJob('surprise', randomSeed(), context),
    );
    if (!result) return;
    reset();
    if (result.ok) await take(result.value);
    else setText(outcome, sayMessage(result.reason));
  }

  function searchElsewhere(): void {
    void openRandomWorld().then((isOpen) => (isOpen ? search() : undefined));
  }

  async function take({ rule, tried, cells, seen }: Surprise): Promise<void> {
    found = rule;
    if (!rule) {
      const seesTooFew = Math.round(seen) < NAMED_RULES_NEED_SEEN;
      setText(outcome, say('surprise.none', tried, cells, seesTooFew ? seen : undefined));
      offer.hidden = false;
    } else if (await useRule(rule)) {
      setText(outcome, say('surprise.found', tried, cells));
    }
  }

  showState();
  const hasFound = (rule: Rule): boolean => found !== null && isSameRule(rule, found);
  return { button: start, element: box, reset, hasFound };
}
