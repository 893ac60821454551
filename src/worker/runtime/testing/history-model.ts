import { hashBytes } from '#shared/hash.ts';
import { savedState } from '../world.ts';
import { plainHost } from './rig.ts';

/**
 * A naive model of the timeline. It keeps whole copies of the log for undo, and gets a state only
 * by making the world anew and running every tick.
 */
export class HistoryModel {
  tick = 0;
  log = [];
  done = [];
  undone = [];
  #kind;
  #setup;

  constructor(kind, setup) {
    this.#kind = kind;
    this.#setup = setup;
  }

  edit(command, joined) {
    if (!joined) this.done.push({ log: this.log, tick: this.tick });
    const past = this.log.filter(({ tick }) => tick <= this.tick);
    this.log = [...past, { tick: this.tick, command, joined }];
    this.undone = [];
  }

  undo() {
    const before = this.done.pop();
    if (!before) return;
    this.undone.push({ before, log: this.log });
    this.log = before.log;
    this.tick = before.tick;
  }

  redo() {
    const after = this.undone.pop();
    if (!after) return;
    this.done.push(after.before);
    this.log = after.log;
    this.tick = after.log.at(-1).tick;
  }

  /** Replays up to the model's tick, or the end of the game, and returns the state's hash. */
  replay() {
    const world = this.#kind.create(this.#setup, plainHost());
    for (let tick = 0; tick <= this.tick; tick++) {
      if (tick > 0) world.step();
      for (const edit of this.log) if (edit.tick === tick) world.apply(edit.command);
      if (world.status().activity === 'over') this.tick = tick;
    }
    const hash = hashBytes(savedState(this.#kind, world));
    world.dispose?.();
    return hash;
  }
}
