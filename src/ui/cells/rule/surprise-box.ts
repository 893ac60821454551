import { say, sayMessage } from '#messages/say.ts';
import { NAMED_RULES_NEED_SEEN, isSameRule, type Surprise } from '#shared/cells/rule.ts';
import type { Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { randomSeed } from '#ui/kit/browser.ts';
import { button, setEnabled } from '#ui/kit/controls.ts';
import { element, setText } from '#ui/kit/dom.ts';
import { Job } from '#ui/kit/job.ts';
import type { Shell } from '#ui/shell/view.ts';

export interface SurpriseBox {
  button: HTMLElement;
  /** The search's progress, and how it ended. */
  element: HTMLElement;
  /** Ends any search, and forgets what the last one found. */
  reset(): void;
  hasFound(rule: Rule): boolean;
}

/** Surprise me: the search for a lively rule. Each callback resolves to whether it succeeded. */
export function surpriseBox(
  shell: Shell<CellTypes>,
  useRule: (rule: Rule) => Promise<boolean>,
  openRandomWorld: () => Promise<boolean>,
): SurpriseBox {
  const job = new Job({ label: say('surprise.bar'), signal: shell.signal, onChange: showState });
  const start = button({ label: say('surprise.start'), once: true, onClick: () => void search() });
  const stop = button({ label: say('surprise.stop'), onClick: reset });
  const searching = element('div', { class: 'field' }, job.bar, stop);
  const outcome = element('p', { class: 'muted', 'aria-live': 'polite' });
  const offer = button({
    label: say('surprise.elsewhere'),
    once: true,
    onClick: () => void searchElsewhere(),
  });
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

  async function searchElsewhere(): Promise<void> {
    if (await openRandomWorld()) await search();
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
