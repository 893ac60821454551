import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { readRoster } from '#shared/battle/roster-file.ts';
import type { Roster } from '#shared/battle/roster.ts';
import { TICKS_PER_SECOND, type BattleTypes } from '#shared/battle/types.ts';
import type { Coords } from '#shared/geometry/points.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { button } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { readout } from '#ui/kit/fields.ts';
import { clickOnSecondFinger } from '#ui/kit/input.ts';
import { exportMenu } from '#ui/shell/export-menu.ts';
import { isFullScreen } from '#ui/shell/full-screen.ts';
import { isReplay } from '#ui/shell/player-input.ts';
import type { NewWorld, Shell, View, ViewKind } from '#ui/shell/view.ts';
import { VideoExport } from '#ui/video/video-export.ts';
import { mountBattlefield, videoSubject } from './battlefield.ts';
import { Game, matchOf } from './game.ts';
import { createLaboratory, storedRosters } from './laboratory/laboratory.ts';
import { SAMPLES, isTuned } from './laboratory/tuning.ts';
import { mountOverlays } from './overlays.ts';
import { matchSection, unitSection } from './panel.ts';
import { Scene } from './scene.ts';
import { gameKeys, touchPads } from './steering.ts';
import './battle.css';

export const view: ViewKind<BattleTypes> = {
  name: 'battle',
  fromLink: matchInLink,
  fromFile: (name, bytes) => matchOf(readRoster(bytes, name)),
  sizeOf: ({ living }) => message('battle.size', living.brothers, living.demons),
  mount,
};

function mount(shell: Shell<BattleTypes>): View<BattleTypes> {
  const game = new Game(shell);
  const battlefield = mountBattlefield(shell, game.camera, pick);
  const keys = gameKeys(game, battlefield.canvas, shell);
  shell.stage.append(touchPads(game));
  const updateOverlays = mountOverlays(shell, game, keys.takeOver);
  const openLaboratory = createLaboratory(shell, game);
  const video = new VideoExport(shell, (readouts) =>
    videoSubject(readouts, game.camera, battlefield.canvas),
  );
  const [time, largeTime] = [readout(say('battle.time')), readout(say('battle.time'))];
  const unit = unitSection(game);
  const sections = [matchSection(game, (roster) => void openSample(roster)), unit];

  async function openSample(sample: Roster): Promise<void> {
    const left = game.roster;
    storedRosters.addEarlier(left);
    const notice = message('lab.kept', storedRosters.isAllStored);
    if ((await game.newMatch(sample)) && isTuned(left)) shell.notify(notice);
  }

  function pick(point: Coords, reach: number): void {
    if (!game.inspectAt(point, reach) || isFullScreen()) return;
    const isPanelHidden = shell.panel.offsetWidth === 0;
    if (isPanelHidden) game.camera.reveal(point);
    shell.showPanel();
    unit.card.scrollIntoView({ block: 'nearest' });
  }

  clickOnSecondFinger(shell.signal);
  shell.panel.append(...sections.map((part) => part.element));
  shell.readouts.append(time.element);
  const actions = [
    { label: say('battle.newMatch'), icon: 'dice', onClick: () => void game.newMatch() },
    { label: say('battle.balance'), icon: 'scales', onClick: openLaboratory },
  ] as const;
  shell.actions.append(
    ...actions.map((each) => button({ ...each, look: 'quiet' })),
    exportMenu(shell, [video.menuItem]),
  );

  let shownUnit = NaN;
  return {
    keys: keys.bindings,
    legend: element('div', {}, largeTime.element),
    opened(newWorld, isFromFile) {
      if (newWorld && isFromFile) storedRosters.retireDraft(newWorld.setup.roster);
      game.opened();
    },
    lookAway: () => game.lookAway(),
    play() {
      keys.focusField();
      void game.play();
    },
    update(frame, isNew, nowMs) {
      const { status } = frame;
      const scene =
        isNew || !game.scene ? new Scene(frame, status.tick, isReplay(status)) : game.scene;
      if (scene !== game.scene) game.show(scene, status);
      if (isNew) video.update(frame);
      if (isNew || game.inspected !== shownUnit) {
        updateOverlays(scene);
        for (const part of sections) part.update(scene);
        for (const each of [time, largeTime]) each.set(clockTime(scene.tick));
        shownUnit = game.inspected;
      }
      return battlefield.update(scene, status, game.inspected, nowMs);
    },
  };
}

function matchInLink(link: URLSearchParams): NewWorld<BattleTypes> {
  const [sample, seed] = [link.get('sample') ?? 'standard', link.get('seed')];
  const roster = SAMPLES.find(({ id }) => id === sample)?.roster;
  if (roster) return matchOf(roster, seed === null ? undefined : Number(seed));
  const ids = SAMPLES.map(({ id }) => id);
  throw new InputError(message('battle.noSuchSample', quote(sample), ids));
}

function clockTime(tick: number): string {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
