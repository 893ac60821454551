import { SAMPLES } from '#shared/cells/patterns/samples.ts';
import { isSameRule } from '#shared/cells/rule-numbers.ts';
import type { Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { button, element, setAttribute, setText } from '#ui/kit/index.ts';
import type { NewWorld, Shell } from '#ui/shell/view.ts';
import { sampleWorld } from '../gallery.ts';
import { randomWorld } from '../random-world.ts';
import { crowdingFor, describeShortfall } from './sight-needs.ts';

/** Cells crowd together as a world runs, so it is measured again, though no more often than this. */
const MEASURE_EVERY_MS = 1000;

/** Says so if the open world's cells see too few others for the rule, and offers one that suits it. */
export class SightNote {
  readonly #shell: Shell<CellTypes>;
  readonly #text = element('p');
  readonly #offer = button({
    label: 'Watch it where they see enough',
    once: true,
    onClick: () => this.#openSuitedWorld(),
  });
  readonly element = element(
    'div',
    { class: 'stack cells-sight', hidden: true },
    this.#text,
    this.#offer,
  );
  #rule: Rule | undefined;
  #seen: number | undefined;
  #isStale = false;
  /** Stands for the measuring under way, so that an answer about an earlier world can be dropped. */
  #measuring: object | undefined;

  constructor(shell: Shell<CellTypes>) {
    this.#shell = shell;
  }

  /** Call as another world opens. */
  reset(): void {
    this.#measuring = this.#seen = undefined;
    this.#fill();
  }

  /** Without a rule, it says nothing. */
  setRule(rule: Rule | undefined): void {
    this.#rule = rule;
    this.#fill();
  }

  /** Call when the world may have changed. */
  measure(): void {
    this.#isStale = true;
    if (!this.#measuring) void this.#measureUntilFresh();
  }

  async #measureUntilFresh(): Promise<void> {
    const measuring = (this.#measuring = {});
    const isWanted = (): boolean => this.#measuring === measuring && !this.#shell.signal.aborted;
    while (this.#isStale && isWanted()) {
      this.#isStale = false;
      const answer = await this.#shell.simulation.ask('meanSeen', null);
      if (!isWanted()) return;
      this.#seen = answer.ok ? answer.value : undefined;
      this.#fill();
      await new Promise((resolve) => setTimeout(resolve, MEASURE_EVERY_MS));
    }
    if (isWanted()) this.#measuring = undefined;
  }

  #fill(): void {
    const [rule, seen] = [this.#rule, this.#seen];
    const text = rule && seen !== undefined ? describeShortfall(rule, seen) : undefined;
    setText(this.#text, text ?? '');
    setAttribute(this.element, 'hidden', !text);
    setAttribute(this.#offer, 'hidden', !(rule && crowdingFor(rule)));
  }

  #openSuitedWorld(): void {
    if (this.#rule) void this.#shell.open(suitedWorld(this.#rule));
  }
}

function suitedWorld(rule: Rule): NewWorld<CellTypes> {
  const sample = SAMPLES.find((each) => each.rule && isSameRule(each.rule, rule));
  return sample ? sampleWorld(sample) : randomWorld({ rule, crowding: crowdingFor(rule) });
}
