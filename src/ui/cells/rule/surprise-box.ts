import { sayMessage } from '#messages/say.ts';
import { NAMED_RULES_NEED_SEEN, type Surprise } from '#shared/cells/named-rules.ts';
import { isSameRule } from '#shared/cells/rule-numbers.ts';
import type { Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { counted } from '#shared/counted.ts';
import { button, element, randomSeed, setEnabled, setText } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import { describeSight } from './sight-needs.ts';

/** Surprise me: the search for a lively rule, its progress, and how it ended. */
export class SurpriseBox {
  readonly #shell: Shell<CellTypes>;
  readonly #useRule: (rule: Rule) => Promise<boolean>;
  readonly #openRandomWorld: () => Promise<boolean>;
  readonly button = button({
    label: 'Surprise me',
    once: true,
    onClick: () => void this.#search(),
  });
  readonly #progress = element('progress', { 'aria-label': 'Trying rules' });
  readonly #searching = element(
    'div',
    { class: 'field', hidden: true },
    this.#progress,
    button({ label: 'Stop trying', onClick: () => this.reset() }),
  );
  readonly #outcome = element('p', { class: 'muted', 'aria-live': 'polite' });
  readonly #offer = button({
    label: 'Surprise me in a random world',
    once: true,
    onClick: () => void this.#searchElsewhere(),
  });
  readonly element = element(
    'div',
    { class: 'stack cells-surprise' },
    this.#searching,
    this.#outcome,
    this.#offer,
  );
  #job: AbortController | undefined;
  #found: Rule | null = null;

  constructor(
    shell: Shell<CellTypes>,
    useRule: (rule: Rule) => Promise<boolean>,
    openRandomWorld: () => Promise<boolean>,
  ) {
    this.#shell = shell;
    this.#useRule = useRule;
    this.#openRandomWorld = openRandomWorld;
    this.#offer.hidden = true;
  }

  /** Ends any search, and forgets what the last one found. */
  reset(): void {
    this.#job?.abort();
    this.#setJob(undefined);
    this.#found = null;
    setText(this.#outcome, '');
  }

  /** A rule that the user chose meanwhile is not to be overwritten, or described as the one found. */
  noteRule(rule: Rule): void {
    if (!this.hasFound(rule)) this.reset();
  }

  hasFound(rule: Rule): boolean {
    return this.#found !== null && isSameRule(rule, this.#found);
  }

  async #search(): Promise<void> {
    const job = new AbortController();
    this.#setJob(job);
    this.#progress.value = 0;
    setText(this.#outcome, 'Trying rules on a small copy of this world…');
    const result = await this.#shell.simulation.runJob('surprise', randomSeed(), {
      signal: job.signal,
      onProgress: (fraction) => (this.#progress.value = fraction),
    });
    if (job.signal.aborted || this.#shell.signal.aborted) return;
    this.reset();
    if (result.ok) await this.#take(result.value);
    else setText(this.#outcome, sayMessage(result.reason));
  }

  async #searchElsewhere(): Promise<void> {
    if (await this.#openRandomWorld()) await this.#search();
  }

  async #take({ rule, tried, cells, seen }: Surprise): Promise<void> {
    this.#found = rule;
    const copy = `a copy of ${counted(cells, 'cell')} alive`;
    if (!rule) {
      const seesTooFew = Math.round(seen) < NAMED_RULES_NEED_SEEN;
      const why = seesTooFew ? ` Cells here ${describeSight(seen)}: too few for most rules.` : '';
      setText(this.#outcome, `None of ${tried} rules kept ${copy}.${why}`);
      this.#offer.hidden = false;
    } else if (await this.#useRule(rule)) {
      setText(this.#outcome, `This rule, found at try ${tried}, kept ${copy}.`);
    }
  }

  #setJob(job: AbortController | undefined): void {
    if (this.element.contains(document.activeElement)) this.button.focus();
    this.#job = job;
    this.#searching.hidden = !job;
    this.#offer.hidden = true;
    setEnabled(this.button, !job);
  }
}
