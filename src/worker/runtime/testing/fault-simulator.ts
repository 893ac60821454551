import { expect } from 'vitest';
import { hashBytes } from '#shared/hash.ts';
import { Random } from '#shared/random.ts';
import { readSession } from '#shared/session/format.ts';
import { journalOf } from '#ui/connection/journal.ts';
import { FaultyPool } from '#worker/threads/testing/faulty-pool.ts';
import { replaySession } from '../replay.ts';
import { savedState } from '../world.ts';
import { HistoryModel } from './history-model.ts';
import { Rig, plainHost } from './rig.ts';

/** Each name is a method of `Trial`, listed as often as it should be chosen. */
const ACTIONS =
  `edit edit edit edit drag drag step stepBack stepBack seek seek play play cancelSeek undo undo
  redo look autosave reopen killHelper killWorker killPage`.split(/\s+/);

const ACTIONS_PER_TRIAL = 40;

/** Does what a user and a bad day might do, and after each action compares with a plain replay. */
export async function simulateFaults(player, seed) {
  const trial = new Trial(player, Random.fromSeed(seed));
  const done = [];
  try {
    await trial.open();
    while (done.length < ACTIONS_PER_TRIAL) {
      done.push(trial.random.pick(ACTIONS));
      await trial.rest();
      await trial[done.at(-1)]();
      await trial.check();
    }
  } catch (cause) {
    const message = `${player.kind.name} failed with RGBY_FAULT_SEED=${seed}, after: ${done.join(' ')}`;
    throw new Error(message, { cause });
  } finally {
    trial.stopWorker();
  }
}

class Trial {
  #player;
  #model;
  #rig;
  #pool;
  #journal;
  #lens;
  #gestures = 0;
  /** The model's tick at the last change or save. */
  #keptTick = 0;

  constructor(player, random) {
    this.#player = player;
    this.random = random;
  }

  async open() {
    const { kind } = this.#player;
    const setup = this.#player.setup(this.random);
    this.#model = new HistoryModel(kind, setup);
    this.#journal = journalOf({ world: kind.name, setup });
    this.#startWorker();
    expect(await this.#rig.call('create', kind.name, setup)).toMatchObject({ ok: true });
  }

  async check() {
    await this.#rig.clock.runFor(1);
    const expectedHash = this.#model.replay();
    expect(this.#rig.status).toMatchObject({
      tick: this.#model.tick,
      canUndo: this.#model.done.length > 0,
      canRedo: this.#model.undone.length > 0,
      seeking: null,
    });
    // This brings back a world that is away.
    await this.#rig.call('pause');
    expect(hashBytes(savedState(this.#player.kind, this.#rig.world))).toBe(expectedHash);
  }

  /** The next action may find the world half way through preparing steps back. */
  async rest() {
    await this.#rig.clock.runFor(this.random.pick([0, 0, 150, 400, 2000]));
  }

  async edit() {
    await this.#send({ epoch: this.#rig.status.epoch }, false);
  }

  async drag() {
    const gesture = ++this.#gestures;
    let hasBegun = false;
    for (let left = 3; left > 0; left--) {
      if (await this.#send({ gesture }, hasBegun)) hasBegun = true;
      if (this.random.chance(0.5)) await this.step();
    }
  }

  async step() {
    if (this.#rig.world.status().activity !== 'over') this.#model.tick++;
    await this.#rig.call('step');
  }

  async stepBack() {
    this.#model.tick = Math.max(0, this.#model.tick - 1);
    await this.#rig.call('stepBack');
  }

  async seek() {
    this.#model.tick = this.#someTick();
    await this.#rig.call('seek', this.#model.tick);
  }

  async play() {
    await this.#rig.call('setSpeed', this.random.pick([1, 4, 'full']));
    await this.#rig.call('play');
    await this.#pauseSoon();
  }

  async cancelSeek() {
    const seeking = this.#rig.start('seek', this.#someTick());
    await this.#pauseSoon();
    await seeking;
  }

  async undo() {
    this.#model.undo();
    await this.#rig.call('undo');
  }

  async redo() {
    this.#model.redo();
    await this.#rig.call('redo');
  }

  async look() {
    this.#lens = this.#player.lens?.(this.random, this.#rig.frame);
    await this.#rig.call('look', this.#lens);
  }

  async autosave() {
    const origin = { fileName: 'trial.rgby', bytes: await this.#rig.call('save') };
    this.#journal = journalOf(origin);
    this.#keptTick = this.#model.tick;
    const session = readSession(origin.fileName, origin.bytes);
    for (const row of replaySession([this.#player.kind], origin.fileName, session, plainHost())) {
      expect(row.replayedHash).toBe(row.hash);
    }
    return origin;
  }

  async reopen() {
    const { fileName, bytes } = await this.autosave();
    if (this.random.chance(0.5)) this.#startWorker();
    expect(await this.#rig.call('load', fileName, bytes)).toMatchObject({ ok: true });
  }

  async killHelper() {
    this.#pool.doom(this.random.below(12), this.random.fraction());
    await this.play();
  }

  async killWorker() {
    const { origin, changes } = this.#journal;
    const point = structuredClone({ origin, changes, lens: this.#lens, status: this.#rig.status });
    this.#startWorker();
    expect(await this.#rig.call('recover', point)).toMatchObject({ ok: true });
  }

  /** Only the journal outlives a page, so the world comes back at its last change or save. */
  async killPage() {
    const { origin, changes } = structuredClone({ ...this.#journal });
    this.#startWorker();
    expect(await this.#rig.call('open', origin, changes)).toMatchObject({ ok: true });
    await this.#rig.call('series');
    this.#model.tick = this.#keptTick;
  }

  stopWorker() {
    this.#pool?.stop();
    this.#rig?.world?.dispose?.();
  }

  /** Each worker has its own thread count, speed of ticks and room for keyframes. */
  #startWorker() {
    this.stopWorker();
    this.#pool = new FaultyPool(this.random.pick([1, 1, 2, 3]));
    this.#rig = new Rig([this.#player.kind], {
      pool: this.#pool,
      tickMs: this.random.pick([8, 30, 120]),
      snapshotMs: this.random.pick([0, 20]),
      keyframeBudgetBytes: this.random.pick([0, 30_000, undefined]),
      onLogChange: (change) => {
        this.#journal.changes.push(change);
        this.#keptTick = this.#model.tick;
      },
    });
  }

  async #send(options, joined) {
    const command = this.#player.command(this.random, this.#rig.frame);
    const { ok, isUnchanged } = await this.#rig.call('send', command, options);
    const isLogged = ok && !isUnchanged;
    if (isLogged) this.#model.edit(JSON.parse(JSON.stringify(command)), joined);
    return isLogged;
  }

  /** How far a run gets is the runtime's choice. What the state is there is not. */
  async #pauseSoon() {
    await this.#rig.clock.runFor(this.random.below(250));
    await this.#rig.call('pause');
    this.#model.tick = this.#rig.status.tick;
  }

  #someTick() {
    return this.random.below(this.#rig.status.lastTick + 15);
  }
}
