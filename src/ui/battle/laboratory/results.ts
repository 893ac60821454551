/** Plays the laboratory's matches on threads, and shows what came of them. */
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import {
  runExperiment,
  type Experiment,
  type MatchThread,
} from '#shared/battle/balance/experiment.ts';
import {
  summarise,
  winRate,
  type MatchResult,
  type Report,
} from '#shared/battle/balance/report.ts';
import { FORMATIONS, withFormation } from '#shared/battle/roster.ts';
import { MAX_THREADS } from '#shared/limits.ts';
import { reasonOf } from '#ui/kit/browser.ts';
import { button, setEnabled } from '#ui/kit/controls.ts';
import { element, note, setText } from '#ui/kit/dom.ts';
import { Job } from '#ui/kit/job.ts';
import MatchWorker from '#worker/battle/match-thread.ts?worker&inline';
import type { Alerts } from './number-form.ts';

/** Every formation of the brothers against every one of the demons, in the order of their table. */
const PAIRINGS = FORMATIONS.flatMap((brothers) => FORMATIONS.map((demons) => [brothers, demons]));
/** There are 64 pairings, so each gets only this share of the matches. */
const PAIRING_SHARE = 0.1;

/** When the experiment changes, its results stay on show, marked as old, until new ones come. */
export class Results {
  readonly #headline = element('h3');
  readonly #details = note();
  readonly #interval = element('div', { class: 'battle-interval' });
  readonly #status = note();
  /** Unlike a job's own bar, it stays when the job ends, to show how far that came. */
  readonly #bar = element('progress', { 'aria-label': say('lab.played') });
  readonly #job = new Job({ onChange: (isRunning) => setEnabled(this.#cancel, isRunning) });
  readonly #cancel = button({ label: say('common.cancel'), onClick: () => this.#job.cancel() });

  readonly progress = element(
    'div',
    { class: 'battle-running' },
    element('div', { class: 'battle-progress' }, this.#status, this.#bar),
    this.#cancel,
  );
  /** For the table of numbers, which has a cell for each of a kind's results. */
  readonly roster = element('div', { class: 'battle-scroll' });
  readonly formations = element('div', { class: 'battle-scroll', tabindex: 0, hidden: true });
  readonly verdict = element(
    'section',
    { class: 'battle-verdict', 'aria-label': say('lab.winRate') },
    this.#headline,
    scaleAround(this.#interval),
    this.#details,
  );
  /** Whether any matches have been asked for since the experiment last changed. */
  hasBegun = false;

  readonly #alerts: Alerts;
  #experiment: Experiment;
  /** One a core. They stay between jobs, so that their code stays optimised. */
  #threads: MatchThread[] = [];
  /** The wins and draws on show, if any. */
  #outcomes: Message | undefined;
  #failure: Message | undefined;

  constructor(experiment: Experiment, alerts: Alerts) {
    this.#experiment = structuredClone(experiment);
    this.#alerts = alerts;
    setEnabled(this.#cancel, false);
  }

  setExperiment(experiment: Experiment): void {
    if (JSON.stringify(experiment) === JSON.stringify(this.#experiment)) return;
    this.#job.cancel();
    this.#experiment = structuredClone(experiment);
    this.hasBegun = false;
    this.#showStatus(message('lab.notRun'), 0);
    if (this.#outcomes) {
      this.verdict.classList.add('outdated');
      setText(this.#details, say('lab.oldDetails', this.#outcomes));
    }
    if (this.formations.querySelector('td:not(:empty)')) {
      this.formations.querySelector('caption span')?.replaceChildren(say('lab.oldPairings'));
      // A screen reader cannot show the grey that marks a rate as old, so it gets no old rates.
      this.formations.querySelector('tbody')?.setAttribute('aria-hidden', 'true');
    }
  }

  /** Shows another roster's table, to which the results on show are no guide. */
  startOver(table: HTMLElement): void {
    this.roster.replaceChildren(table);
    this.#outcomes = undefined;
    this.verdict.classList.remove('outdated');
    this.#interval.hidden = true;
    this.#showStatus(message('lab.ready'), 0);
    setText(this.#headline, say('lab.noMatches'));
    setText(this.#details, say('lab.explanation'));
    // The table is emptied but keeps its place, so that nothing moves under the pointer.
    this.formations.replaceChildren(formationTable(say('lab.notCompared')));
  }

  /** Plays all that is on show: the matches, and the formations if they have been compared. */
  runAll(): void {
    const withFormations = !this.formations.hidden;
    this.#run(async (signal) => {
      await this.#playMatches(signal);
      if (withFormations && !signal.aborted) await this.#playPairings(signal);
    });
  }

  runMatches(): void {
    this.#run((signal) => this.#playMatches(signal));
  }

  compareFormations(): void {
    this.formations.hidden = false;
    this.#run((signal) => this.#playPairings(signal));
    this.formations.scrollIntoView({ block: 'nearest' });
  }

  close(): void {
    this.#job.cancel();
    this.#endThreads();
    if (this.#failure) this.#alerts.withdrawAlert(this.#failure);
  }

  #run(play: (signal: AbortSignal) => Promise<void>): void {
    this.hasBegun = true;
    if (this.#failure) this.#alerts.withdrawAlert(this.#failure);
    const running = this.#job.run(({ signal }) => {
      const length = Math.min(navigator.hardwareConcurrency, MAX_THREADS);
      if (this.#threads.length === 0) this.#threads = Array.from({ length }, spawnMatchThread);
      // A thread in the middle of a batch cannot be interrupted, only ended.
      signal.addEventListener('abort', () => this.#endThreads());
      return play(signal);
    });
    running.catch((error: unknown) => {
      this.#endThreads();
      this.#alerts.alert((this.#failure = reasonOf(error)));
    });
  }

  #endThreads(): void {
    for (const thread of this.#threads.splice(0)) thread.terminate();
  }

  async #playMatches(signal: AbortSignal): Promise<void> {
    const { runs, stopAt = Infinity } = this.#experiment;
    let played = 0;
    const showCount = (code: 'lab.playing' | 'lab.playingStopped'): void =>
      this.#showStatus(message(code, played, runs), played / runs);
    const onProgress = (report: Report): void => {
      played = report.runs;
      if (played > 0) this.#showReport(report);
      showCount('lab.playing');
    };

    showCount('lab.playing');
    signal.onabort = () => showCount('lab.playingStopped');
    const report = await runExperiment(this.#experiment, this.#threads, { signal, onProgress });
    if (signal.aborted) return;
    // On a small screen the verdict is out of sight of the numbers, and this line is not.
    const share = report.brothers / played;
    this.#showStatus(message('lab.done', share, played < runs ? stopAt : undefined), 1);
  }

  async #playPairings(signal: AbortSignal): Promise<void> {
    const { roster: base, seed } = this.#experiment;
    const runs = Math.ceil(PAIRING_SHARE * this.#experiment.runs);
    this.formations.replaceChildren(formationTable(say('lab.pairings', runs)));
    const cells = this.formations.querySelectorAll('td');

    for (const [done, [brothers, demons]] of PAIRINGS.entries()) {
      const showCount = (code: 'lab.comparing' | 'lab.comparingStopped'): void =>
        this.#showStatus(message(code, done, PAIRINGS.length), done / PAIRINGS.length);
      showCount('lab.comparing');
      signal.onabort = () => showCount('lab.comparingStopped');
      const roster = withFormation(withFormation(base, 'brothers', brothers), 'demons', demons);
      const report = await runExperiment({ roster, seed, runs }, this.#threads, { signal });
      if (signal.aborted) return;
      showPairing(cells[done], report);
    }
    this.#showStatus(message('lab.compared'), 1);
  }

  #showStatus(status: Message, fraction: number): void {
    this.#bar.value = fraction;
    setText(this.#status, sayMessage(status));
    if (!this.#outcomes) setText(this.#headline, sayMessage(status));
  }

  #showReport(report: Report): void {
    const summary = summarise(report);
    const { low, high } = winRate(report.brothers, report.runs);
    this.#outcomes = summary.outcomes;
    this.verdict.classList.remove('outdated');
    setText(this.#headline, sayMessage(summary.winRate));
    setText(this.#details, say('lab.details', summary.outcomes, summary.lengths));
    this.#interval.hidden = false;
    Object.assign(this.#interval.style, { left: `${100 * low}%`, width: `${100 * (high - low)}%` });
    const figures = summary.units.flatMap((row) => row.slice(1).map(sayMessage));
    this.roster
      .querySelectorAll('.battle-result')
      .forEach((cell, at) => setText(cell, figures[at]));
  }
}

/** A bar from 0% to 100% that marks the fair range, with the win rate's interval on it. */
function scaleAround(interval: HTMLElement): HTMLElement {
  const marks = ['0%', say('lab.fair'), '100%'].map((mark) => element('span', {}, mark));
  const bar = element('div', {}, interval);
  return element('div', { class: 'battle-scale', 'aria-hidden': 'true' }, bar, ...marks);
}

/** It has an empty cell for each of `PAIRINGS`. */
function formationTable(caption: string): HTMLElement {
  const names = FORMATIONS.map((formation) => say(`formation.${formation}`));
  const headings = [say('lab.axes'), ...names].map((name) => element('th', {}, name));
  const rows = names.map((name) =>
    element('tr', {}, element('th', { scope: 'row' }, name), ...names.map(() => element('td'))),
  );
  return element(
    'table',
    { class: 'battle-formations', 'aria-label': say('lab.formations') },
    element('caption', {}, element('span', {}, caption)),
    element('thead', {}, element('tr', {}, ...headings)),
    element('tbody', {}, ...rows),
  );
}

function showPairing(cell: HTMLElement, { brothers, runs }: Report): void {
  const { share, low, high } = winRate(brothers, runs);
  const interval = element('small', {}, ` ${Math.round(100 * low)}–${Math.round(100 * high)}`);
  cell.replaceChildren(`${Math.round(100 * share)}%`, interval);
  cell.className = share >= 0.5 ? 'brothers' : 'demons';
  cell.style.setProperty('--lead', `${Math.min(45, 150 * Math.abs(share - 0.5))}%`);
}

function spawnMatchThread(): MatchThread {
  const worker = new MatchWorker({ name: 'match-thread' });
  return {
    play: (batch) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<MatchResult[]>) => resolve(data);
        worker.onerror = (event) => {
          event.preventDefault();
          reject(new Error(say('lab.threadStopped')));
        };
        worker.postMessage(batch);
      }),
    terminate: () => worker.terminate(),
  };
}
