import type { MatchThread } from '#shared/battle/balance/batch.ts';
import { runExperiment } from '#shared/battle/balance/experiment.ts';
import type { Report } from '#shared/battle/balance/report.ts';
import { writeRoster } from '#shared/battle/roster-file.ts';
import { SIDES, STANDARD_ROSTER, withFormation, type Roster } from '#shared/battle/roster.ts';
import { MAX_SEED, type BattleTypes } from '#shared/battle/types.ts';
import { MAX_MATCHES } from '#shared/limits.ts';
import { button, element, numberField, openDialog, setEnabled } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Game } from '../game.ts';
import { draftKey, readDraft, removeDraft, writeDraft } from './draft.ts';
import { formationTable } from './formation-table.ts';
import './laboratory.css';
import { rosterTable, type RosterTable } from './roster-table.ts';
import { spawnMatchThreads } from './threads.ts';
import { verdict } from './verdict.ts';

/** There are 64 pairings, so each gets only this share of the matches. */
const PAIRING_SHARE = 0.1;

type Job = (threads: readonly MatchThread[], signal: AbortSignal) => Promise<void>;

/** The balance dialog. Its edits and results stay while the match's roster stays the same. */
export class Laboratory {
  readonly #shell: Shell<BattleTypes>;
  readonly #game: Game;
  readonly #settings = { runs: 1000, seed: 1, stopAt: Infinity };
  /** Names the match's roster that `#roster` is a draft of. */
  #draftKey = '';
  #roster: Roster = STANDARD_ROSTER;
  #table: RosterTable | undefined;
  #dialog: HTMLDialogElement | undefined;
  #threads: MatchThread[] = [];
  #running: AbortController | undefined;

  readonly #verdict = verdict();
  readonly #progress = element('progress', { max: 1, value: 0, 'aria-label': 'Matches played' });
  readonly #cancel = button({ label: 'Cancel', onClick: () => this.#stop() });
  readonly #rosterSlot = element('div', { class: 'battle-scroll' });
  readonly #formationSlot = element('div', { class: 'battle-scroll', tabindex: 0, hidden: true });
  readonly #controls: HTMLElement;

  constructor(shell: Shell<BattleTypes>, game: Game) {
    this.#shell = shell;
    this.#game = game;
    this.#controls = this.#makeControls();
    setEnabled(this.#cancel, false);
  }

  open(): void {
    void this.#shell.simulation.pause();
    this.#takeUp(this.#game.roster);
    this.#dialog = openDialog(
      { title: 'Balance laboratory', wide: true, onClose: () => this.#endThreads() },
      this.#controls,
      this.#progress,
      this.#verdict.element,
      this.#formationSlot,
      this.#rosterSlot,
      this.#makeRosterButtons(),
    );
    this.#dialog.classList.add('battle-laboratory');
  }

  close(): void {
    this.#dialog?.close();
  }

  /** Makes the laboratory start from this roster itself, the next time that it is the match's. */
  forgetEditsTo(roster: Roster): void {
    removeDraft(draftKey(roster));
    this.#draftKey = '';
  }

  /** Goes on with the draft of the match's roster, in the match's formations. */
  #takeUp(source: Roster): void {
    const key = draftKey(source);
    const draft = key === this.#draftKey ? this.#roster : (readDraft(key) ?? source);
    const lined = SIDES.reduce(
      (it, side) => withFormation(it, side, source[side].formation),
      draft,
    );
    const isCurrent = key === this.#draftKey && writeRoster(lined) === writeRoster(this.#roster);
    this.#draftKey = key;
    if (!isCurrent) this.#edit(lined);
  }

  #edit(roster: Roster): void {
    this.#stop();
    this.#roster = structuredClone(roster);
    writeDraft(this.#draftKey, this.#roster);
    this.#table = rosterTable(this.#roster, () => {
      writeDraft(this.#draftKey, this.#roster);
      this.#formationSlot.hidden = true;
      this.#runMatches();
    });
    this.#rosterSlot.replaceChildren(this.#table.element);
    this.#formationSlot.hidden = true;
    this.#show(undefined);
  }

  #show(report: Report | undefined): void {
    this.#verdict.show(report);
    this.#table?.show(report);
  }

  #runMatches(): void {
    const experiment = { ...this.#settings, roster: structuredClone(this.#roster) };
    this.#show(undefined);
    void this.#run(async (threads, signal) => {
      await runExperiment(experiment, threads, {
        signal,
        onProgress: (report, planned) => {
          this.#show(report);
          this.#progress.value = report.runs / planned;
        },
      });
    });
  }

  #compareFormations(): void {
    const { element: table, pairings } = formationTable();
    const [base, seed] = [structuredClone(this.#roster), this.#settings.seed];
    const runs = Math.ceil(PAIRING_SHARE * this.#settings.runs);
    table.prepend(
      element('caption', {}, `The brothers’ wins in ${runs} matches, with 95% intervals`),
    );
    this.#formationSlot.replaceChildren(table);
    this.#formationSlot.hidden = false;
    void this.#run(async (threads, signal) => {
      for (const [at, pairing] of pairings.entries()) {
        const roster = withFormation(
          withFormation(base, 'brothers', pairing.brothers),
          'demons',
          pairing.demons,
        );
        const report = await runExperiment({ roster, seed, runs }, threads, { signal });
        if (signal.aborted) return;
        pairing.show(report);
        this.#progress.value = (at + 1) / pairings.length;
      }
    });
  }

  /** One job at a time: a new one ends the last. */
  async #run(job: Job): Promise<void> {
    this.#stop();
    if (this.#threads.length === 0) this.#threads = spawnMatchThreads();
    const running = new AbortController();
    this.#setRunning(running);
    this.#progress.value = 0;
    try {
      await job(this.#threads, running.signal);
      if (!running.signal.aborted) this.#setRunning(undefined);
    } catch (error) {
      this.#endThreads();
      throw error;
    }
  }

  #stop(): void {
    if (this.#running) this.#endThreads();
  }

  /** A thread in the middle of a batch cannot be interrupted, only ended. */
  #endThreads(): void {
    this.#running?.abort();
    this.#setRunning(undefined);
    for (const thread of this.#threads.splice(0)) thread.terminate();
  }

  #setRunning(running: AbortController | undefined): void {
    this.#running = running;
    setEnabled(this.#cancel, running !== undefined);
  }

  #makeControls(): HTMLElement {
    const settings = this.#settings;
    const runs = numberField({
      label: 'Matches',
      value: settings.runs,
      min: 1,
      max: MAX_MATCHES,
      onCommit: (value) => (settings.runs = value),
    });
    const seed = numberField({
      label: 'Seed',
      value: settings.seed,
      min: 0,
      max: MAX_SEED,
      onCommit: (value) => (settings.seed = value),
    });
    const stopAt = numberField({
      label: 'Stop above',
      placeholder: 'wins',
      min: 0,
      max: MAX_MATCHES,
      onCommit: (value) => (settings.stopAt = value),
      onEmpty: () => (settings.stopAt = Infinity),
    });
    return element(
      'div',
      { class: 'row' },
      runs.element,
      seed.element,
      stopAt.element,
      button({ label: 'Run matches', look: 'primary', onClick: () => this.#runMatches() }),
      button({ label: 'Compare formations', onClick: () => this.#compareFormations() }),
      this.#cancel,
    );
  }

  #makeRosterButtons(): HTMLElement {
    const fight = (): void => {
      this.close();
      this.forgetEditsTo(this.#game.roster);
      this.forgetEditsTo(this.#roster);
      void this.#game.newMatch({ roster: this.#roster });
    };
    const save = (): void => {
      this.#shell.download(
        'roster.json',
        new Blob([writeRoster(this.#roster)], { type: 'application/json' }),
      );
    };
    return element(
      'div',
      { class: 'row' },
      button({ label: 'Fight with this roster', icon: 'play', onClick: fight }),
      button({ label: 'Download roster', icon: 'download', onClick: save }),
      button({
        label: 'Standard roster',
        icon: 'restart',
        onClick: () => this.#edit(STANDARD_ROSTER),
      }),
      element('p', { class: 'muted' }, 'Change a number, and the matches run again.'),
    );
  }
}
