/** What the judge's worker makes of a program's outputs, for Test my program. */
import type { Label, Message } from '#messages/message.ts';
import type { Result } from '../result.ts';
import type { Pose } from './explanation.ts';
import type { Cell, Rule } from './scene.ts';
import type { WrongAnswer } from './types.ts';

/** What the program printed for each scene, by the scene's name without its ending. */
export type Outputs = ReadonlyMap<string, Uint8Array>;

export interface JudgeCalls {
  /** With no outputs, the report holds the first round. */
  report(
    rule: Rule,
    outputs: Outputs,
    onProgress: (fraction: number) => void,
  ): Promise<Result<TestReport>>;
}

export interface TestReport {
  rule: Rule;
  topics: TopicResult[];
  /** Only those that are sure, in the order in which to fix them. */
  findings: Finding[];
  notes: Message[];
  /** The outputs that were read. */
  used: string[];
  /** If there is none, the report is final. */
  nextRound?: Round;
}

export interface TopicResult {
  title: Label;
  /** Undefined until another round has settled it. */
  tally?: { passed: number; total: number };
  obstacle?: Message;
}

export interface Round {
  /** It also has the scenes that were answered, so that one run of one program gives every output. */
  zip: Uint8Array<ArrayBuffer>;
  names: string[];
  /** The scenes whose outputs the report waits for. */
  awaited: string[];
  reasons: Message[];
}

/** A mistake, or a failure that has no name, with a scene that shows it. */
export interface Finding {
  topic: Label;
  does: Message;
  advice: Message[];
  scene: { name: string; bytes: Uint8Array<ArrayBuffer> };
  /** The cell to look at, and when. */
  query: { id: number; tick: number; seconds: number };
  /** That cell and then the others that matter, as the rules leave them. */
  cells: MarkedCell[];
  /** Undefined if the program gave no answers. */
  answer?: WrongAnswer;
  /** Whether what the cell sees matters. */
  isAboutSight?: boolean;
  /** On that answer. */
  remarks: Message[];
}

export interface MarkedCell extends Cell {
  id: number;
  /** Its colour before the tick, which is the one that other cells see. */
  seenAs: Cell['colour'];
  /** The advice names it. */
  isCulprit: boolean;
  /** Where the program has a culprit, if that is well away from its right place. */
  misplaced?: Pose;
}
