/** What one cell did in one tick, and why. The engine's own rule code computes it. */
export interface Explanation {
  id: number;
  radius: number;
  range: number;
  before: Pose;
  after: Pose;
  /** What kept the cell from a full step; null when nothing did. */
  stoppedBy: { kind: 'wall' } | { kind: 'cell'; id: number } | null;
  /** How many cells it saw after the move, by the colour they had before recolouring. */
  seen: [red: number, green: number, blue: number, yellow: number];
  /** The colour that the rule gave: the next in the cycle, the previous, or the same. */
  outcome: 'next' | 'previous' | 'same';
}

export interface FullExplanation extends Explanation {
  /** Whom it saw, by the colour that they had before recolouring. */
  seenIds: number[][];
}

export interface ExplainedTick extends FullExplanation {
  tick: number;
}

export interface Pose {
  x: number;
  y: number;
  colour: number;
}

/** Cells that start in an illegal place. The lists hold the first few, by id. */
export interface Misplaced {
  overlappingCount: number;
  overlapping: [id: number, otherId: number][];
  outsideCount: number;
  outside: number[];
}
