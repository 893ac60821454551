import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { commandSchema, type CellCommand } from '#shared/cells/commands.ts';
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import { describeMisplaced } from '#shared/cells/explanation.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { sceneChunks } from '#shared/cells/files/write-scene.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE, createCellTable, createQueries } from '#shared/cells/scene.ts';
import type { Box } from '#shared/cells/shapes.ts';
import type {
  CellLens,
  CellReadouts,
  CellSetup,
  CellTypes,
  TypicalSizes,
} from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_SIDE } from '#shared/limits.ts';
import { OK, valueOf } from '#shared/result.ts';
import type { Steps } from '#shared/steps.ts';
import {
  UNCHANGED,
  type Answerers,
  type Applied,
  type Host,
  type Jobs,
  type Route,
  type World,
  type WorldKind,
  type WorldStatus,
} from '#worker/runtime/world.ts';
import { drawWorld, typicalSizes } from './draw-world.ts';
import { cellNear, changesNothing, copyCells, edit, editedBox, movesBack } from './edits.ts';
import { CellEngine } from './engine/engine.ts';
import { gradingJobs } from './grader.ts';
import { IndexChoice } from './index-choice.ts';
import { LastTick } from './last-tick.ts';
import { measureOpenWorld } from './measure-rates.ts';
import { compareSearches, meanSeen, shareable } from './questions.ts';
import { findLivelyRule } from './rule-search.ts';
import { CELLS_SESSION, readState, sideSchema, writeState } from './saved-state.ts';
import { renumberQueries } from './smaller-worlds.ts';
import { SnapshotTaker, arraysOf, difference, type CellSnapshot } from './snapshots.ts';

/** A smaller world gets a new tree on every seek, whose splits then fit its cells exactly. */
const QUICKLY_INDEXED_CELLS = 50_000;

export const cells: WorldKind<CellTypes, CellSnapshot> = {
  ...CELLS_SESSION,
  commandSchema,
  create(setup, host) {
    const state = startingState(setup, host);
    host.progress(message('cells.indexing'), 1);
    const world = new CellWorld(state, host, state);
    if (setup.from === 'file') world.warnOfMisplaced();
    return world;
  },
  open: (state, host, start) => new CellWorld({ ...state, queries: start.queries }, host, start),
  writeState,
  readState,
  arraysOf,
  difference,
};

/** The engine as the runtime sees it: with checked edits, snapshots, frames and a lens. */
class CellWorld implements World<CellTypes, CellSnapshot> {
  readonly #engine: CellEngine;
  /** The scene as it was opened. */
  readonly #start: CellSnapshot;
  readonly #typical: TypicalSizes;
  readonly #hasCellsOutside: boolean;
  readonly #host: Host;
  readonly #index: IndexChoice;
  readonly #lastTick: LastTick;
  #snapshots: SnapshotTaker;
  #hasMoved = false;
  #editedBox: Box | undefined;
  /** Counted when first wanted after a change: the chart and the frame both ask. */
  #populations: number[] | undefined;
  #lens: CellLens = { index: 'kd', indexBoxes: null, inspectedId: null };

  readonly questions: Answerers<CellTypes> = {
    sceneFile: (_, { tick }) => {
      const state = this.#engine.view();
      // A query's time counts from tick 0, so it would mean something else in a later state.
      const queries = tick === 0 ? renumberQueries(this.#start.queries, state.ids) : undefined;
      const chunks = sceneChunks({ ...state, queries });
      return { file: new Blob([...chunks], { type: 'text/plain' }), rule: this.#engine.rule };
    },
    shareable: (_, when) => shareable(this.#engine, this.#start, when),
    cellsIn: (box) => valueOf(copyCells(this.#engine, box)),
    cellAt: ({ point, slack }) => cellNear(this.#engine, point, slack),
    meanSeen: () => meanSeen(this.#engine),
  };
  readonly jobs: Jobs<CellTypes>;

  constructor(state: CellSnapshot, host: Host, start: CellSnapshot) {
    this.#engine = new CellEngine(state, { pool: host.pool });
    this.#start = start;
    this.#host = host;
    this.#lastTick = new LastTick(this.#engine);
    this.#snapshots = new SnapshotTaker(state);
    this.#typical = typicalSizes(start.cells);
    this.#hasCellsOutside = hasCentreOutside(start);
    const nowMs = (): number => host.nowMs?.() ?? 0;
    this.#index = new IndexChoice(this.#engine, host.pool, nowMs);
    this.jobs = {
      ...gradingJobs(start, host.pool),
      surprise: (seed) => findLivelyRule(this.#engine, seed),
      compareSearches: ({ id }, { tick }) => compareSearches(this.#engine, id, tick),
      measureRates: (_, { tick }) => measureOpenWorld(this.snapshot(), tick, nowMs),
    };
  }

  apply(command: CellCommand, occasion?: 'replay'): Applied<CellTypes['receipt']> {
    // In a replay even an edit that changes no cell is made, because it clears the state's `recipe`.
    if (occasion !== 'replay' && changesNothing(this.#engine, command)) return UNCHANGED;
    const isCut = command.type === 'clear' && command.isCut;
    const receipt = isCut ? copyCells(this.#engine, command.box) : OK;
    if (!receipt.ok) return receipt;

    this.#lastTick.keep(this.#lens.inspectedId);
    const box = editedBox(this.#engine, command);
    const objection = edit(this.#engine, command);
    if (objection !== undefined) return { ok: false, reason: objection };
    this.#snapshots.noteEdit(command);
    this.#lastTick.noteEdit();
    this.#noteChange(box);
    return receipt;
  }

  step(): void {
    this.#lastTick.forget();
    this.#index.step();
    this.#snapshots.noteTick();
    this.#hasMoved = true;
    this.#noteChange();
  }

  status(): WorldStatus {
    const { frozen, period, threads, upkeep } = this.#engine;
    return {
      ticksPerSecond: TICKS_PER_SECOND,
      activity: frozen ? 'frozen' : 'live',
      period: Number.isFinite(period) ? period : undefined,
      threads,
      upkeep,
      frameGapMs: this.#lens.frameGapMs,
    };
  }

  snapshot(): CellSnapshot {
    return this.#snapshots.take(this.#engine);
  }

  restore(snapshot: CellSnapshot): void {
    this.#lastTick.forget();
    this.#engine.load(snapshot, { mayKeepTree: this.#engine.count > QUICKLY_INDEXED_CELLS });
    this.#snapshots = new SnapshotTaker(snapshot);
    this.#hasMoved = false;
    this.#noteChange();
  }

  draw(reserve: (byteLength: number) => Uint8Array): CellReadouts {
    const { width, height, rule, index, count } = this.#engine;
    const context = {
      lens: this.#lens,
      largeRadius: this.#typical.largeRadius,
      hasCellsOutside: this.#hasCellsOutside,
      hasMoved: this.#hasMoved,
      lastTick: this.#lastTick,
      editedBox: this.#editedBox,
    };
    return {
      ...drawWorld(this.#engine, context, reserve),
      count,
      width,
      height,
      rule,
      index,
      slowBruteForceMs: this.#index.slowBruteForceMs,
      populations: this.measure(),
      queryCount: this.#start.queries.id.length,
      typical: this.#typical,
    };
  }

  insistOn(command: CellCommand): CellCommand[] {
    return command.type === 'move' ? movesBack(this.#engine, command) : [];
  }

  look(lens: CellLens): void {
    if (lens.index !== this.#lens.index) this.#lastTick.keep(lens.inspectedId);
    this.#lens = lens;
    this.#chooseIndex();
  }

  needsRetrace(): boolean {
    const id = this.#lens.inspectedId;
    if (id === null || !this.#engine.cell(id)) return false;
    return this.#lastTick.accountOf(id).kind === 'unknown';
  }

  retrace(route: Route<CellSnapshot>): Steps<void> {
    if (route.isEditedSince) this.#lastTick.noteEdit();
    return this.#lastTick.retrace(() => {
      const copy = new CellWorld(route.from, this.#host, this.#start);
      return { engine: copy.#engine, catchUp: route.follow(copy) };
    });
  }

  measure(): number[] {
    return (this.#populations ??= this.#engine.populations());
  }

  dispose(): void {
    this.#lastTick.forget();
    this.#engine.dispose();
  }

  warnOfMisplaced(): void {
    const warning = describeMisplaced(this.#engine.misplaced());
    if (warning) this.#host.warn(warning);
  }

  #noteChange(editedBox?: Box): void {
    this.#editedBox = editedBox;
    this.#populations = undefined;
    this.#chooseIndex();
  }

  #chooseIndex(): void {
    if (this.#index.update(this.#lens.index)) this.#hasMoved = false;
  }
}

/** Only a file can put a cell beyond the walls: no edit may, and no tick takes one through a wall. */
function hasCentreOutside({ width, height, cells: { x, y } }: CellSnapshot): boolean {
  for (let row = 0; row < x.length; row++) {
    if (x[row] < 0 || x[row] > width || y[row] < 0 || y[row] > height) return true;
  }
  return false;
}

/** The state at tick 0 of the world that a setup describes. */
function startingState(setup: CellSetup, host: Host): CellSnapshot {
  const defaults = {
    queries: createQueries(0),
    recipe: null,
    rule: ('rule' in setup ? setup.rule : undefined) ?? DEFAULT_RULE,
  };
  switch (setup.from) {
    case 'file': {
      const { name, bytes } = setup;
      const onProgress = (read: number): void =>
        host.progress(message('cells.reading', name), read / bytes.length);
      const { scene, warnings } = readScene(bytes, { name, onProgress });
      for (const warning of warnings) host.warn(warning);
      return { ...defaults, ...scene };
    }
    case 'recipe':
      host.progress(message('cells.placing'), 0);
      return { ...defaults, ...generateArena(setup.recipe), recipe: setup.recipe };
    case 'nothing': {
      const { width, height } = setup;
      if (!v.is(sideSchema, width) || !v.is(sideSchema, height)) {
        throw new InputError(message('cells.badSides', MAX_SIDE));
      }
      return { ...defaults, width, height, cells: createCellTable(0) };
    }
  }
}
