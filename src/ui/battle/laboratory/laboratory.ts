import { message } from '#messages/message.ts';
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
import { earlierNumbers, rosterTable } from './roster-table.ts';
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
export const storedRosters = new StoredRosters();

/** What the laboratory needs of the game behind it. */
interface Game {
  readonly roster: Roster;
  newMatch(roster: Roster): Promise<boolean>;
}

/** Returns what opens the dialog. Its table is a draft of the match's roster, stored as it is typed. */
export function createLaboratory(shell: Shell<BattleTypes>, game: Game): () => void {
  const experiment = { roster: STANDARD_ROSTER, runs: 1000, seed: 1, stopAt: Infinity };
  /** What the table is a draft of: the match's roster, until other armies are put on the table. */
  let source = STANDARD_ROSTER;
  let dialog: HTMLDialogElement | undefined;
  let typingTimer = 0;

  const results = new Results(experiment, shell);
  const form = new NumberForm(shell, runAgain);
  const earlierList = element('ul');
  const earlierHeading = element('summary', {}, say('lab.earlier'));
  const earlier = element('details', { class: 'battle-earlier' }, earlierHeading, earlierList);
  const settings = element(
    'div',
    { class: 'row battle-settings' },
    setting('runs', 1, MAX_MATCHES),
    setting('seed', 0, MAX_SEED),
    setting('stopAt', 0, MAX_MATCHES),
    element('div', { class: 'row' }, action('runMatches', 'primary'), action('compareFormations')),
  );
  const rosterButtons = element(
    'div',
    { class: 'battle-roster-buttons' },
    button({ label: say('lab.fight'), icon: 'play', onClick: fight }),
    button({ label: say('lab.download'), icon: 'download', onClick: download }),
    button({ label: say('lab.standard'), icon: 'restart', onClick: reset }),
  );
  const foot = element('div', { class: 'battle-laboratory-foot' }, rosterButtons, results.progress);

  function setting(name: 'runs' | 'seed' | 'stopAt', min: number, max: number): HTMLElement {
    return form.field({
      label: say(`lab.${name}`),
      placeholder: name === 'stopAt' ? say('lab.wins') : undefined,
      value: experiment[name],
      min,
      max,
      onType(value) {
        experiment[name] = value;
        noteTyping();
      },
    });
  }

  function action(name: 'runMatches' | 'compareFormations', look?: 'primary'): HTMLElement {
    const onClick = (): void => {
      if (form.check(settings) && form.check(results.roster)) results[name]();
    };
    return button({ label: say(`lab.${name}`), look, onClick });
  }

  function open(): void {
    void shell.simulation.pause();
    source = game.roster;
    const draft = inFormationsOf(storedRosters.openDraft(source), source);
    const isOnTable = dialog && writeRoster(draft) === writeRoster(experiment.roster);
    if (!isOnTable) putOnTable(draft);
    listEarlier();

    const parts = [settings, results.verdict, earlier, results.roster, results.formations];
    dialog = openDialog({ title: message('lab.title'), wide: true, onClose }, ...parts);
    dialog.classList.add('battle-laboratory');
    // The foot is outside the part that scrolls, so that its buttons never move.
    dialog.append(foot);
  }

  function onClose(): void {
    results.close();
    form.revertInvalid(settings);
    form.revertInvalid(results.roster);
    shell.withdrawAlert(NOT_STORED);
  }

  function putOnTable(roster: Roster): void {
    form.revertInvalid(results.roster);
    experiment.roster = structuredClone(roster);
    const table = rosterTable(experiment.roster, form, () => {
      storeDraft();
      noteTyping();
    });
    results.setExperiment(experiment);
    results.startOver(table);
  }

  function storeDraft(): void {
    storedRosters.setDraft(source, experiment.roster);
    if (storedRosters.isAllStored) shell.withdrawAlert(NOT_STORED);
    else shell.alert(NOT_STORED);
  }

  function noteTyping(): void {
    results.setExperiment(experiment);
    clearTimeout(typingTimer);
    typingTimer = window.setTimeout(runAgain, TYPING_PAUSE_MS);
  }

  /** The formations stay, and the numbers that leave the table go to Earlier numbers. */
  function replaceNumbers(roster: Roster): void {
    const left = experiment.roster;
    form.revertInvalid(results.roster);
    if (haveSameNumbers(roster, left)) return;
    const hadResults = results.hasBegun;
    storedRosters.addEarlier(left);
    if (!haveSameArmies(roster, left)) {
      storedRosters.retireDraft(source);
      source = haveSameArmies(roster, game.roster) ? game.roster : roster;
    }
    putOnTable(inFormationsOf(roster, left));
    storeDraft();
    listEarlier();
    if (hadResults) runAgain();
  }

  function listEarlier(): void {
    const rows = earlierNumbers(storedRosters, game.roster, replaceNumbers);
    earlierList.replaceChildren(...rows);
    earlier.hidden = rows.length === 0;
    // Someone who sees a sample's numbers may be looking for their own.
    earlier.open ||= !isTuned(experiment.roster);
  }

  /** Closing the dialog also leaves a field, and so calls this. Then nothing must run. */
  function runAgain(): void {
    if (dialog?.open && !dialog.querySelector(':invalid') && !results.hasBegun) results.runAll();
  }

  function fight(): void {
    if (!form.check(results.roster)) return;
    const roster = structuredClone(experiment.roster);
    dialog?.close();
    storedRosters.retireDraft(roster);
    storedRosters.retireDraft(source);
    void game.newMatch(roster);
  }

  function download(): void {
    if (!form.check(results.roster)) return;
    const file = new Blob([writeRoster(experiment.roster)], { type: 'application/json' });
    shell.download('roster.json', file);
  }

  function reset(): void {
    replaceNumbers(closestSample(game.roster));
  }

  shell.signal.addEventListener('abort', () => dialog?.close());
  return open;
}
