import { message, type Message } from '#messages/message.ts';
import { UNIT } from '#shared/battle/frame.ts';
import {
  FORMATIONS,
  STANDARD_ROSTER,
  type Formation,
  type Roster,
  type Side,
} from '#shared/battle/roster.ts';
import type { BattleTypes, Direction } from '#shared/battle/types.ts';
import type { Coords } from '#shared/geometry/points.ts';
import { isFutureAhead, type RunStatus } from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import { shortRandomSeed } from '#ui/kit/browser.ts';
import { requestFrame } from '#ui/kit/drawing.ts';
import { PlayerInput } from '#ui/shell/player-input.ts';
import type { NewWorld, Shell } from '#ui/shell/view.ts';
import { Camera } from './camera.ts';
import { haveSameNumbers, isTuned } from './laboratory/tuning.ts';
import type { Scene } from './scene.ts';

export type Stick = 'move' | 'shoot';

export function matchOf(roster: Roster, seed = shortRandomSeed()): NewWorld<BattleTypes> {
  const title = message(isTuned(roster) ? 'battle.tunedTitle' : 'battle.title', seed);
  return { setup: { roster, seed }, title, play: false };
}

/** All that the player can do, whether by keys, touch or the panel. */
export class Game {
  /** The latest frame. */
  scene: Scene | undefined;
  readonly camera = new Camera();
  readonly #shell: Shell<BattleTypes>;
  readonly #input: PlayerInput<BattleTypes>;
  #status: RunStatus | undefined;
  /** The directions held down, oldest first. The newest wins. */
  readonly #held: Record<Stick, Direction[]> = { move: [], shoot: [] };
  /** After a jump in time the match thinks that the keys of that moment are still held down. */
  #hasStaleKeys = false;
  /** The unit on the card, when that is not the player's own. */
  #inspected: number | undefined;
  /** The values last sent and not yet shown, so that a quick second press steps on from them. */
  #sent: { unit?: number; formation?: Formation } = {};

  constructor(shell: Shell<BattleTypes>) {
    this.#shell = shell;
    this.#input = new PlayerInput(shell);
  }

  get roster(): Roster {
    return this.scene?.readouts.roster ?? STANDARD_ROSTER;
  }

  get inspected(): number {
    return this.#inspected ?? this.scene?.readouts.player.unit ?? 0;
  }

  opened(): void {
    this.#inspected = undefined;
    this.#sent = {};
  }

  show(scene: Scene, status: RunStatus): void {
    const before = this.#status;
    this.scene = scene;
    this.#status = status;
    this.#input.update(status);
    const { player, roster } = scene.readouts;
    if (this.#sent.unit === player.unit) this.#sent.unit = undefined;
    if (this.#sent.formation === roster.demons.formation) this.#sent.formation = undefined;

    if (status.epoch !== before?.epoch || scene.isReplay) this.#hasStaleKeys = true;
    else if (status.playing || status.tick > before.lastTick) this.#refreshKeys();
  }

  /** Only the first match with someone's own numbers goes into Recent work, not every rematch. */
  async newMatch(roster = this.roster): Promise<boolean> {
    const isCustom = isTuned(roster) && !haveSameNumbers(roster, this.roster);
    if (this.#isByHand) this.#input.slowToRealTime();
    return this.#shell.open({ ...matchOf(roster), isCustom });
  }

  /** A match that is over is played again from its start. */
  async play(): Promise<void> {
    if (this.scene?.readouts.outcome) return this.replay();
    if (this.#isByHand && !this.#input.isReplay) {
      this.#input.slowToRealTime();
      this.#refreshKeys();
    }
    await this.#shell.simulation.play();
  }

  /** Plays on from this tick of a replay. The later ticks are set aside, and Undo brings them back. */
  takeOver(): void {
    if (!this.#input.isReplay) return;
    this.#cutReplay();
    void this.#steer();
    void this.#shell.simulation.play();
  }

  async replay(): Promise<void> {
    await this.#shell.simulation.seek(this.#status?.firstTick ?? 0);
    await this.#shell.simulation.play();
  }

  /** Pauses when the player cannot steer. A match on autopilot plays on. */
  lookAway(): void {
    if (this.#isByHand) void this.#shell.simulation.pause();
  }

  press(stick: Stick, direction: Direction): void {
    if (this.#held.move.length + this.#held.shoot.length === 0) this.#input.beginGesture();
    if (this.#input.wouldTakeOver) this.#cutReplay();
    this.#held[stick].push(direction);
    // A key that is pressed as the match ends is no mistake, so no other refusal is reported.
    void this.#steer().then((result) => {
      if (isFutureAhead(result)) this.#input.explainReplay();
    });
  }

  release(stick: Stick, direction: Direction): void {
    if (!this.#held[stick].includes(direction)) return;
    this.#held[stick] = this.#held[stick].filter((other) => other !== direction);
    void this.#steer();
  }

  setAutopilot(on: boolean): void {
    if (!on) this.#input.slowToRealTime();
    void this.#report(this.#input.send({ type: 'autopilot', on }));
  }

  playAs(unit: number): void {
    this.#input.slowToRealTime();
    this.#inspect(undefined);
    this.#sent.unit = unit;
    void this.#report(this.#input.send({ type: 'choose', unit }));
    this.#refreshKeys();
  }

  /** In a replay it only changes the card. */
  playAsNext(direction: 1 | -1): void {
    const { scene } = this;
    if (!scene) return;
    const from = scene.isReplay ? this.inspected : (this.#sent.unit ?? scene.readouts.player.unit);
    const unit = scene.nextUnit(from, (id) => this.canPlayAs(id), direction);
    this.#revealUnit(unit);
    if (scene.isReplay) {
      this.#inspect(unit);
    } else if (unit !== undefined) {
      this.#inspect(undefined);
      this.#sent.unit = unit;
      this.#input.beginGesture();
      void this.#report(this.#input.sendUnlessReplay({ type: 'choose', unit }));
    }
  }

  canPlayAs(id: number): boolean {
    const { scene } = this;
    return scene?.sideOf(id) === 'brothers' && scene.isAlive(id) && !scene.readouts.outcome;
  }

  /** Returns whether a unit is drawn within `reach` squares of the point. */
  inspectAt(point: Coords, reach: number): boolean {
    const unit = this.scene?.unitDrawnAt(point, reach);
    this.#inspect(unit);
    return unit !== undefined;
  }

  /** Asking again goes on to the next of that kind. */
  inspectKind(kind: number): void {
    const { scene } = this;
    const unit = scene?.nextUnit(this.inspected, (id) => scene.read(id, UNIT.kind) === kind);
    this.#revealUnit(unit);
    this.#inspect(unit);
  }

  setFormation(side: Side, formation: Formation): void {
    if (side === 'demons') this.#sent.formation = formation;
    void this.#report(this.#input.send({ type: 'formation', side, formation }));
  }

  nextDemonFormation(): void {
    const at = FORMATIONS.indexOf(this.#sent.formation ?? this.roster.demons.formation);
    const formation = FORMATIONS[(at + 1) % FORMATIONS.length];
    this.#sent.formation = formation;
    this.#input.beginGesture();
    const sent = this.#input.sendUnlessReplay({ type: 'formation', side: 'demons', formation });
    void this.#report(sent, message('battle.keyInReplay'));
  }

  get #isByHand(): boolean {
    return this.scene?.readouts.player.autopilot === false;
  }

  #cutReplay(): void {
    this.#inspect(undefined);
    this.#input.slowToRealTime();
    void this.#input.send({ type: 'takeOver' });
  }

  #inspect(id: number | undefined): void {
    this.#inspected = id;
    requestFrame();
  }

  #revealUnit(id: number | undefined): void {
    if (this.scene && id !== undefined) this.camera.reveal(this.scene.positionOf(id));
  }

  #refreshKeys(): void {
    if (this.#hasStaleKeys) void this.#steer();
  }

  /** Tells the match which directions are held. */
  #steer(): Promise<Result<unknown>> {
    const [move, shoot] = [this.#held.move.at(-1) ?? null, this.#held.shoot.at(-1) ?? null];
    const isWatching = !this.#isByHand && !this.#input.isReplay && !this.scene?.readouts.outcome;
    if (isWatching && (move ?? shoot)) this.#input.slowToRealTime();
    this.#hasStaleKeys = false;
    return this.#input.sendUnlessReplay({ type: 'steer', move, shoot });
  }

  async #report(sent: Promise<Result<unknown>>, inReplay?: Message): Promise<void> {
    const result = await sent;
    if (result.ok) return;
    this.#sent = {};
    this.#shell.notify(inReplay && isFutureAhead(result) ? inReplay : result.reason);
  }
}
