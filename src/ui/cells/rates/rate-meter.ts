import { sayMessage } from '#messages/say.ts';
import { MEASURING_SECONDS } from '#shared/cells/rates.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { button, element, setText } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Hold } from '#ui/shell/world-pause.ts';
import { RateReport } from './rate-report.ts';

const INVITATION = 'Times each index on copies of this world, and of smaller parts of it.';
const UNDER_WAY = `Measuring, for up to ${MEASURING_SECONDS} seconds. The world waits meanwhile.`;
const DISTURBED = 'Measured, but the world ran meanwhile, which may have lowered the figures.';
const MEASURE = 'Measure the indexes';
const CANCEL = 'Cancel measuring';

interface Measuring {
  job: AbortController;
  hold: Hold;
}

/** Measures the indexes on the open world, and shows the figures until another world opens. */
export class RateMeter {
  /** One button starts and cancels, so that the keyboard's focus stays where it is. */
  readonly #button = button({ label: MEASURE, once: true, onClick: () => this.#startOrCancel() });
  readonly #note = element('p', { class: 'muted', 'aria-live': 'polite' }, INVITATION);
  readonly #progress = element('progress', { value: 0, 'aria-label': 'Measuring', hidden: true });
  readonly element = element('div', { class: 'stack' }, this.#button, this.#progress, this.#note);

  readonly #shell: Shell<CellTypes>;
  #measuring: Measuring | undefined;
  #report: RateReport | undefined;

  constructor(shell: Shell<CellTypes>) {
    this.#shell = shell;
    shell.signal.addEventListener('abort', () => this.reset());
  }

  /** Call as another world opens. */
  reset(): void {
    this.#stop(INVITATION);
    this.#replaceReport(undefined);
  }

  #startOrCancel(): void {
    if (this.#measuring) {
      this.#stop('Measuring was cancelled.');
    } else {
      // A running world would take turns with the copies, and drawing it would take their core.
      void this.#measure({ job: new AbortController(), hold: this.#shell.pause.hold() });
    }
  }

  async #measure(measuring: Measuring): Promise<void> {
    const { job, hold } = measuring;
    const isCurrent = (): boolean => this.#measuring === measuring;
    this.#show(measuring, UNDER_WAY);
    try {
      await hold.begun;
      if (!isCurrent()) return;
      const result = await this.#shell.simulation.runJob('measureRates', null, {
        signal: job.signal,
        onProgress: (fraction) => {
          if (isCurrent()) this.#progress.value = fraction;
        },
      });
      if (!isCurrent()) return;
      if (!result.ok) {
        this.#stop(sayMessage(result.reason));
        return;
      }
      this.#stop(hold.hasRun ? DISTURBED : 'Measured.');
      this.#replaceReport(new RateReport(result.value, this.#shell));
    } finally {
      // The shell reports whatever was thrown.
      if (isCurrent()) this.#stop(INVITATION);
    }
  }

  #stop(note: string): void {
    this.#measuring?.job.abort();
    this.#measuring?.hold.release();
    this.#show(undefined, note);
  }

  #show(measuring: Measuring | undefined, note: string): void {
    this.#measuring = measuring;
    this.#progress.value = 0;
    this.#progress.hidden = !measuring;
    setText(this.#button, measuring ? CANCEL : MEASURE);
    setText(this.#note, note);
  }

  #replaceReport(report: RateReport | undefined): void {
    this.#report?.dispose();
    this.#report = report;
    if (!report) return;
    this.element.append(report.element);
    // Someone who has turned to another control keeps their place in the panel.
    if (this.#button.matches(':focus, :hover')) report.element.scrollIntoView({ block: 'nearest' });
  }
}
