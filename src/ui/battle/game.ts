import { UNIT } from '#shared/battle/frame.ts';
import {
  FORMATIONS,
  STANDARD_ROSTER,
  type Formation,
  type Roster,
  type Side,
} from '#shared/battle/roster.ts';
import type { BattleCommand, BattleTypes, Direction } from '#shared/battle/types.ts';
import type { Coords } from '#shared/geometry/index.ts';
import { requestFrame, shortRandomSeed } from '#ui/kit/index.ts';
import type { NewWorld, Shell } from '#ui/shell/view.ts';
import type { Scene } from './scene.ts';

export type Stick = 'move' | 'shoot';

export function matchOf(roster: Roster, seed = shortRandomSeed()): NewWorld<BattleTypes> {
  return { setup: { roster, seed }, title: `Battle ${seed}`, play: false };
}

/** All that the player can do, whether by keys, touch or the panel. */
export class Game {
  /** The latest frame. */
  scene: Scene | undefined;
  readonly #shell: Shell<BattleTypes>;
  /** The directions held down, oldest first. The newest wins. */
  readonly #held: Record<Stick, Direction[]> = { move: [], shoot: [] };
  #gesture = 0;
  /** The unit on the card, when that is not the player's own. */
  #inspected: number | undefined;
  /** The values last sent and not yet shown, so that a quick second press steps on from them. */
  #sent: { unit?: number; formation?: Formation } = {};

  constructor(shell: Shell<BattleTypes>) {
    this.#shell = shell;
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

  show(scene: Scene): void {
    this.scene = scene;
    const { player, roster } = scene.readouts;
    if (this.#sent.unit === player.unit) this.#sent.unit = undefined;
    if (this.#sent.formation === roster.demons.formation) this.#sent.formation = undefined;
  }

  async newMatch({ roster = this.roster, seed = shortRandomSeed() } = {}): Promise<void> {
    await this.#shell.open(matchOf(roster, seed));
  }

  async play(): Promise<void> {
    if (this.scene?.readouts.outcome) await this.newMatch();
    await this.#shell.simulation.play();
  }

  async replay(): Promise<void> {
    await this.#shell.simulation.seek(0);
    await this.#shell.simulation.play();
  }

  /** A match that is being played waits for its player; one that is watched goes on. */
  lookAway(): void {
    if (this.scene?.readouts.player.autopilot === false) void this.#shell.simulation.pause();
  }

  press(stick: Stick, direction: Direction): void {
    if (this.#held.move.length + this.#held.shoot.length === 0) this.#gesture++;
    this.#held[stick].push(direction);
    this.#steer();
  }

  release(stick: Stick, direction: Direction): void {
    if (!this.#held[stick].includes(direction)) return;
    this.#held[stick] = this.#held[stick].filter((other) => other !== direction);
    this.#steer();
  }

  setAutopilot(on: boolean): void {
    void this.#send({ type: 'autopilot', on });
  }

  playAs(unit: number): void {
    this.#inspect(undefined);
    this.#sent.unit = unit;
    void this.#send({ type: 'choose', unit });
  }

  playAsNext(direction: 1 | -1): void {
    const { scene } = this;
    if (!scene) return;
    const from = scene.isReplay ? this.inspected : (this.#sent.unit ?? scene.readouts.player.unit);
    const next = scene.nextUnit(from, (id) => this.canPlayAs(id), direction);
    // Choosing a unit is an edit, which would end the replay.
    if (scene.isReplay) this.#inspect(next);
    else if (next !== undefined) this.playAs(next);
  }

  canPlayAs(id: number): boolean {
    const { scene } = this;
    return scene?.sideOf(id) === 'brothers' && scene.isAlive(id) && !scene.readouts.outcome;
  }

  inspectAt(point: Coords): void {
    const { scene } = this;
    this.#inspect(scene?.nextUnit(0, (id) => scene.squareOf(id).equalsCenter(point)));
  }

  /** Asking again goes on to the next of that kind. */
  inspectKind(kind: number): void {
    const { scene } = this;
    this.#inspect(scene?.nextUnit(this.inspected, (id) => scene.read(id, UNIT.kind) === kind));
  }

  setFormation(side: Side, formation: Formation): void {
    if (side === 'demons') this.#sent.formation = formation;
    void this.#send({ type: 'formation', side, formation });
  }

  nextDemonFormation(): void {
    const at = FORMATIONS.indexOf(this.#sent.formation ?? this.roster.demons.formation);
    this.setFormation('demons', FORMATIONS[(at + 1) % FORMATIONS.length]);
  }

  #inspect(id: number | undefined): void {
    this.#inspected = id;
    requestFrame();
  }

  /** A key that is still down when the match ends is no mistake, so a refusal is not reported. */
  #steer(): void {
    const [move, shoot] = [this.#held.move.at(-1) ?? null, this.#held.shoot.at(-1) ?? null];
    void this.#shell.simulation.send({ type: 'steer', move, shoot }, { gesture: this.#gesture });
  }

  async #send(command: BattleCommand): Promise<void> {
    const result = await this.#shell.simulation.send(command);
    if (result.ok) return;
    this.#sent = {};
    this.#shell.notify(result.reason);
  }
}
