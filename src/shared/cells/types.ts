import type { Message } from '#messages/message.ts';
import type { Question } from '#shared/protocol.ts';
import type { Edit } from '#shared/session/session.ts';
import type { Tolerance } from './answers.ts';
import type { CellCommand } from './commands.ts';
import type { Diagnosis } from './diagnosis.ts';
import type { Explanation, Pose } from './explanation.ts';
import type { DrawnCell, FrameLayout } from './frame.ts';
import type { Recipe } from './patterns/recipe.ts';
import type { WorldRates } from './rates.ts';
import type { Surprise } from './rule.ts';
import type { Cell, IndexName, Rule } from './scene.ts';
import type { SearchComparison, SearchSummary } from './search.ts';
import type { Box, Point } from './shapes.ts';

export type CellSetup =
  | { from: 'file'; name: string; bytes: Uint8Array; rule?: Rule }
  | { from: 'recipe'; recipe: Recipe; rule?: Rule }
  | { from: 'nothing'; width: number; height: number };

export type Rgb = readonly [red: number, green: number, blue: number];

/** What the page has on screen, and all that it takes to make an image of that. */
export interface CellViewpoint {
  box: Box;
  pxPerMetre: number;
  /** The inspected cell, and where it was. The view may have followed it since. */
  followed?: Point & { id: number };
  inks: readonly Rgb[];
  floor: Rgb;
}

export interface CellLens {
  index: IndexName;
  /** Without one, a frame holds every cell. */
  viewpoint?: CellViewpoint;
  /** Asks for the index's regions that are in `view` and at least `minSize` metres across. */
  indexBoxes: { view: Box; minSize: number } | null;
  inspectedId: number | null;
  /** Asks for the steps of the inspected cell's sight query. */
  showsSearch?: boolean;
  /** The least time between the frames of a running world. An edit or a pause does not wait. */
  frameGapMs?: number;
}

export type CellSize = Pick<Cell, 'radius' | 'range'>;

/** Of the cells that the world began with: the medians, and a radius that few exceed. */
export interface TypicalSizes extends CellSize {
  largeRadius: number;
}

export interface CellReadouts {
  width: number;
  height: number;
  layout: FrameLayout;
  count: number;
  populations: number[];
  rule: Rule;
  /** The index in use, which is not brute force in a world where that is too slow. */
  index: IndexName;
  /** What a tick by brute force was found to take, if it was asked for and that is too long. */
  slowBruteForceMs: number | null;
  queryCount: number;
  typical: TypicalSizes;
  inspection: Inspection | null;
  /** If the lens asks for it, and the inspected cell is alive. */
  search?: SearchSummary;
}

/** What is known of one cell's part in the tick that has just ended. */
export type TickAccount =
  /** `rule` is that of the tick, which an edit may have changed since. */
  | { kind: 'explained'; explanation: Explanation; rule: Rule; isEditedSince: boolean }
  /** The cell was added after that tick. */
  | { kind: 'new' }
  /** `retraced` is the share that is done of the replay that will tell, once that has begun. */
  | { kind: 'unknown'; retraced: number | null }
  | { kind: 'failed'; reason: Message };

export interface Inspection {
  id: number;
  /** Null when no cell has this id at this tick. */
  cell: Cell | null;
  /** The cells in its view now, by colour. */
  seen: number[];
  /** Null when there is no such cell. */
  lastTick: TickAccount | null;
  /** The cell that stopped it in that tick. */
  blocker: Cell | null;
  /** The last moves of the two, as a frame's tags hold them. */
  move: number;
  blockerMove: number;
}

/** What a link starts a world from: the recipe of a generated one, or a scene as text. */
export type LinkedStart = { rule: Rule } & ({ scene: string } | { recipe: Recipe });

/** What a link could hold. A part is absent if it is far too large. */
export interface Shareable {
  tick: number;
  /** The rule and the cells at that tick. */
  rule: Rule;
  scene?: string;
  /** The world as it began, and all the edits that followed. */
  run?: LinkedStart & { edits: Edit[] };
}

/** A file of answers, and how closely they are to match. */
export interface Submission {
  name: string;
  bytes: Uint8Array;
  tolerance: Tolerance;
}

export interface WrongAnswer {
  /** Its line in the answers file. */
  line: number;
  query: { id: number; tick: number };
  /** The cell's, in the scene as it was opened. */
  radius: number;
  given: Pose;
  expected: Pose;
}

/** `passedOver` is a sentence on the lines that are not answers, if there are any. */
export type Grade =
  /** The count of answers is off, or one is unreadable, so no cell can be blamed. */
  | { kind: 'malformed'; fault: Message; passedOver?: Message }
  | {
      kind: 'compared';
      total: number;
      wrong: number;
      /** The first of the wrong answers in order of time, since one mistake causes later ones. */
      earliest: WrongAnswer[];
      /** A sentence, if the answers are only rounded or a tighter tolerance would fail more. */
      precision?: Message;
      passedOver?: Message;
    };

export interface CellTypes {
  setup: CellSetup;
  command: CellCommand;
  receipt: Cell[] | undefined;
  lens: CellLens;
  readouts: CellReadouts;
  questions: {
    /** The cells as a scene file, and the rule, which that cannot hold. */
    sceneFile: Question<null, { file: Blob; rule: Rule }>;
    shareable: Question<null, Shareable>;
    /** The cells whose centres are in the box. */
    cellsIn: Question<Box, Cell[]>;
    /** The cell at a point, or else the one whose rim is nearest, if that is within `slack`. */
    cellAt: Question<{ point: Point; slack: number }, DrawnCell | undefined>;
    /** How many others a cell sees, on average. Undefined if there are no cells. */
    meanSeen: Question<null, number | undefined>;
  };
  jobs: {
    /** Checks a file of answers against the scene as it was opened. */
    grade: Question<Submission, Grade>;
    /** Looks for the known mistakes that would give those answers. */
    diagnose: Question<Submission, Diagnosis>;
    /** Tries rules, drawn from a seed, on a small copy of the world until one keeps it alive. */
    surprise: Question<number, Surprise>;
    /** Counts a cell's sight query on every index. */
    compareSearches: Question<{ id: number }, SearchComparison>;
    /** Times each index on copies of the world as it is now, and of smaller parts of it. */
    measureRates: Question<null, WorldRates>;
  };
}
