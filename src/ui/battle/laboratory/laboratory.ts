import { message, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { writeRoster } from '#shared/battle/roster-file.ts';
import { STANDARD_ROSTER, type Roster } from '#shared/battle/roster.ts';
import type { BattleTypes } from '#shared/battle/types.ts';
import { MAX_MATCHES, MAX_SEED } from '#shared/limits.ts';
import { button, openDialog } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import type { Shell } from '#ui/shell/view.ts';
import './laboratory.css';
import { NumberForm } from './number-form.ts';
import { Results } from './results.ts';
import { earlierNumbers, rosterTable, type RosterTable } from './roster-table.ts';
import { StoredRosters } from './stored-rosters.ts';
import {
  closestSample,
  haveSameArmies,
  haveSameNumbers,
  inFormationsOf,
  isTuned,
} from './tuning.ts';

const NOT_STORED = message('lab.notStored');

/** The matches run once the typing has paused for this long. */
const TYPING_PAUSE_MS = 600;

/** It outlives the view, so numbers that the browser refused to store survive a change of world. */
const stored = new StoredRosters();

/** What the laboratory needs of the game behind it. */
interface Game {
  readonly roster: Roster;
  newMatch(roster: Roster): Promise<boolean>;
}

/** The balance dialog. Its table is a draft of the match's roster, stored at each keystroke. */
export class Laboratory {
  readonly #shell: Shell<BattleTypes>;
  readonly #game: Game;
  readonly #experiment = { roster: STANDARD_ROSTER, runs: 1000, seed: 1, stopAt: Infinity };
  /** What the table is a draft of: the match's roster, until other armies are put on the table. */
  #source = STANDARD_ROSTER;
  #table: (RosterTable & { form: NumberForm }) | undefined;
  #dialog: HTMLDialogElement | undefined;
  #typingTimer = 0;

  readonly #results: Results;
  readonly #settings: NumberForm;
  readonly #controls: HTMLElement;
  readonly #rosterArea = element('div', { class: 'battle-scroll' });
  readonly #earlierList = element('ul');
  readonly #earlierArea = element(
    'details',
    { class: 'battle-earlier' },
    element('summary', {}, say('lab.earlier')),
    this.#earlierList,
  );

  constructor(shell: Shell<BattleTypes>, game: Game) {
    this.#shell = shell;
    this.#game = game;
    this.#results = new Results(this.#experiment, shell, (report) => this.#table?.show(report));
    this.#settings = new NumberForm(shell, () => this.#runAgain());
    this.#controls = this.#makeControls();
  }

  open(): void {
    void this.#shell.simulation.pause();
    this.#source = this.#game.roster;
    const draft = inFormationsOf(stored.openDraft(this.#source), this.#source);
    const isOnTable = this.#table && writeRoster(draft) === writeRoster(this.#experiment.roster);
    if (!isOnTable) this.#putOnTable(draft);
    this.#listEarlier();

    const { verdict, formations } = this.#results;
    this.#dialog = openDialog(
      { title: message('lab.title'), wide: true, onClose: () => this.#onClose() },
      this.#controls,
      verdict,
      this.#earlierArea,
      this.#rosterArea,
      formations,
    );
    this.#dialog.classList.add('battle-laboratory');
    // The foot is outside the part that scrolls, so that its buttons never move.
    this.#dialog.append(this.#makeFoot());
  }

  close(): void {
    this.#dialog?.close();
  }

  /** Lists someone's own numbers under Earlier numbers, and returns what to tell them. */
  keep(roster: Roster): Message {
    stored.addEarlier(roster);
    return message('lab.kept', stored.isAllStored);
  }

  /** Makes the laboratory start from this roster itself, the next time that it is the match's. */
  retireEditsTo(roster: Roster): void {
    stored.retireDraft(roster);
  }

  #onClose(): void {
    this.#results.close();
    this.#settings.revertInvalid();
    this.#table?.form.revertInvalid();
    this.#shell.withdrawAlert(NOT_STORED);
  }

  #putOnTable(roster: Roster): void {
    this.#table?.form.revertInvalid();
    this.#experiment.roster = structuredClone(roster);
    const form = new NumberForm(this.#shell, () => this.#runAgain());
    const table = rosterTable(this.#experiment.roster, form, () => {
      this.#storeDraft();
      this.#noteTyping();
    });
    this.#table = { ...table, form };
    this.#rosterArea.replaceChildren(table.element);
    this.#results.setExperiment(this.#experiment);
    this.#results.clear();
  }

  #storeDraft(): void {
    stored.setDraft(this.#source, this.#experiment.roster);
    if (stored.isAllStored) this.#shell.withdrawAlert(NOT_STORED);
    else this.#shell.alert(NOT_STORED);
  }

  #noteTyping(): void {
    this.#results.setExperiment(this.#experiment);
    clearTimeout(this.#typingTimer);
    this.#typingTimer = window.setTimeout(() => this.#runAgain(), TYPING_PAUSE_MS);
  }

  /** The formations stay, and the numbers that leave the table go to Earlier numbers. */
  #replaceNumbers(roster: Roster): void {
    const left = this.#experiment.roster;
    this.#table?.form.revertInvalid();
    if (haveSameNumbers(roster, left)) return;
    const hadResults = this.#results.hasBegun;
    stored.addEarlier(left);
    if (!haveSameArmies(roster, left)) {
      stored.retireDraft(this.#source);
      this.#source = haveSameArmies(roster, this.#game.roster) ? this.#game.roster : roster;
    }
    this.#putOnTable(inFormationsOf(roster, left));
    this.#storeDraft();
    this.#listEarlier();
    if (hadResults) this.#runAgain();
  }

  #listEarlier(): void {
    const onChoose = (roster: Roster): void => this.#replaceNumbers(roster);
    const rows = earlierNumbers(stored, this.#game.roster, onChoose);
    this.#earlierList.replaceChildren(...rows);
    this.#earlierArea.hidden = rows.length === 0;
    // Someone who sees a sample's numbers may be looking for their own.
    this.#earlierArea.open ||= !isTuned(this.#experiment.roster);
  }

  /** Closing the dialog also leaves a field, and so calls this. Then nothing must run. */
  #runAgain(): void {
    const isReady = this.#dialog?.open && this.#settings.isValid && this.#table?.form.isValid;
    if (isReady && !this.#results.hasBegun) this.#results.runAll();
  }

  #checkRoster(): boolean {
    return this.#table?.form.check() ?? false;
  }

  #fight(): void {
    if (!this.#checkRoster()) return;
    const roster = structuredClone(this.#experiment.roster);
    this.close();
    this.retireEditsTo(roster);
    this.retireEditsTo(this.#source);
    void this.#game.newMatch(roster);
  }

  #download(): void {
    if (!this.#checkRoster()) return;
    const file = new Blob([writeRoster(this.#experiment.roster)], { type: 'application/json' });
    this.#shell.download('roster.json', file);
  }

  #makeControls(): HTMLElement {
    const setting = (name: 'runs' | 'seed' | 'stopAt', min: number, max: number): HTMLElement =>
      this.#settings.field({
        label: say(`lab.${name}`),
        placeholder: name === 'stopAt' ? say('lab.wins') : undefined,
        value: this.#experiment[name],
        min,
        max,
        onType: (value) => {
          this.#experiment[name] = value;
          this.#noteTyping();
        },
      });
    const action = (name: 'runMatches' | 'compareFormations', look?: 'primary'): HTMLElement => {
      const onClick = (): void => {
        if (this.#settings.check() && this.#checkRoster()) this.#results[name]();
      };
      return button({ label: say(`lab.${name}`), look, onClick });
    };
    const actions = [action('runMatches', 'primary'), action('compareFormations')];
    return element(
      'div',
      { class: 'row battle-settings' },
      setting('runs', 1, MAX_MATCHES),
      setting('seed', 0, MAX_SEED),
      setting('stopAt', 0, MAX_MATCHES),
      element('div', { class: 'row' }, ...actions),
    );
  }

  #makeFoot(): HTMLElement {
    const { progress, cancel } = this.#results;
    const reset = (): void => this.#replaceNumbers(closestSample(this.#game.roster));
    const buttons = [
      button({ label: say('lab.fight'), icon: 'play', onClick: () => this.#fight() }),
      button({ label: say('lab.download'), icon: 'download', onClick: () => this.#download() }),
      button({ label: say('lab.standard'), icon: 'restart', onClick: reset }),
    ];
    return element(
      'div',
      { class: 'battle-laboratory-foot' },
      element('div', { class: 'battle-roster-buttons' }, ...buttons),
      element('div', { class: 'battle-running' }, progress, cancel),
    );
  }
}
