import type { MatchThread } from '#shared/battle/balance/batch.ts';
import { runExperiment, type Experiment } from '#shared/battle/balance/experiment.ts';
import type { Report } from '#shared/battle/balance/report.ts';
import { percent } from '#shared/battle/balance/summary.ts';
import { withFormation } from '#shared/battle/roster.ts';
import { button, element, setEnabled } from '#ui/kit/index.ts';
import { describeError } from '#ui/shell/errors.ts';
import { formationTable, markOutdated } from './formation-table.ts';
import type { Alerts } from './number-form.ts';
import { Runner, type Job } from './runner.ts';
import { verdict } from './verdict.ts';

/** There are 64 pairings, so each gets only this share of the matches. */
const PAIRING_SHARE = 0.1;

const whole = (count: number): string => count.toLocaleString('en');

/** Plays the matches of one experiment, and shows what came of them. Older results are marked. */
export class Results {
  readonly cancel = button({ label: 'Cancel', onClick: () => this.#runner.stop() });
  readonly formations = element('div', { class: 'battle-scroll', tabindex: 0, hidden: true });
  readonly verdict = verdict();

  readonly #alerts: Alerts;
  readonly #onReport: (report: Report) => void;
  readonly #runner = new Runner((isRunning) => setEnabled(this.cancel, isRunning));
  #experiment: Experiment;
  #hasBegun = false;
  #failure = '';

  constructor(experiment: Experiment, alerts: Alerts, onReport: (report: Report) => void) {
    this.#experiment = structuredClone(experiment);
    this.#alerts = alerts;
    this.#onReport = onReport;
    setEnabled(this.cancel, false);
  }

  /** Whether any matches have been asked for since the experiment last changed. */
  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  /** If it is another experiment, the work stops, and the results stay until new ones replace them. */
  setExperiment(experiment: Experiment): void {
    if (JSON.stringify(experiment) === JSON.stringify(this.#experiment)) return;
    this.#runner.stop();
    this.#experiment = structuredClone(experiment);
    this.#hasBegun = false;
    this.verdict.outdate();
    markOutdated(this.formations);
  }

  /** For another roster, to which the results on show are no guide. */
  clear(): void {
    this.verdict.showIdle();
    // The table is emptied but keeps its place, so that nothing moves under the pointer.
    this.formations.replaceChildren(formationTable('Not compared with these numbers').element);
  }

  /** Plays all that is on show: the matches, and the formations if they have been compared. */
  runAll(): void {
    const withFormations = !this.formations.hidden;
    this.#run(async (threads, signal) => {
      await this.#playMatches(threads, signal);
      if (withFormations && !signal.aborted) await this.#playPairings(threads, signal);
    });
  }

  runMatches(): void {
    this.#run((threads, signal) => this.#playMatches(threads, signal));
  }

  compareFormations(): void {
    this.formations.hidden = false;
    this.#run((threads, signal) => this.#playPairings(threads, signal));
    this.formations.scrollIntoView({ block: 'nearest' });
  }

  endWork(): void {
    this.#runner.endThreads();
    this.#alerts.withdrawAlert(this.#failure);
  }

  #run(job: Job): void {
    this.#hasBegun = true;
    this.#alerts.withdrawAlert(this.#failure);
    this.#runner.run(job).catch((error: unknown) => {
      this.#failure = describeError(error);
      this.#alerts.alert(this.#failure);
    });
  }

  async #playMatches(threads: readonly MatchThread[], signal: AbortSignal): Promise<void> {
    const { runs, stopAt = Infinity } = this.#experiment;
    let played = 0;
    const showCount = (words: string): void =>
      this.verdict.showWork(`${words} ${whole(played)} of ${whole(runs)} matches`, played / runs);
    const onProgress = (report: Report): void => {
      played = report.runs;
      if (played > 0) this.#showReport(report);
      showCount('Playing:');
    };

    showCount('Playing:');
    signal.onabort = () => showCount('Stopped after');
    const { brothers } = await runExperiment(this.#experiment, threads, { signal, onProgress });
    if (signal.aborted) return;
    // On a small screen the verdict is out of sight of the numbers, and this line is not.
    const rate = `Brothers ${percent(brothers / played)}`;
    this.verdict.showWork(played < runs ? `${rate}, stopped above ${whole(stopAt)} wins` : rate, 1);
  }

  async #playPairings(threads: readonly MatchThread[], signal: AbortSignal): Promise<void> {
    const { roster: base, seed } = this.#experiment;
    const runs = Math.ceil(PAIRING_SHARE * this.#experiment.runs);
    const title = `The brothers’ wins in ${whole(runs)} ${runs === 1 ? 'match' : 'matches'}, with 95% intervals`;
    const { element: table, pairings } = formationTable(title);
    let done = 0;
    const showCount = (words: string): void =>
      this.verdict.showWork(
        `${words} ${done} of ${pairings.length} pairings`,
        done / pairings.length,
      );

    this.formations.replaceChildren(table);
    signal.onabort = () => showCount('Stopped after');
    for (const pairing of pairings) {
      showCount('Comparing:');
      const lined = withFormation(base, 'brothers', pairing.brothers);
      const roster = withFormation(lined, 'demons', pairing.demons);
      const report = await runExperiment({ roster, seed, runs }, threads, { signal });
      if (signal.aborted) return;
      pairing.show(report);
      done++;
    }
    this.verdict.showWork('Formations compared', 1);
  }

  #showReport(report: Report): void {
    this.verdict.show(report);
    this.#onReport(report);
  }
}
