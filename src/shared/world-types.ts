/**
 * The plain data that passes between one world and its view. Each world declares its own in
 * `src/shared/NAME/types.ts`; the runtime and the shell carry them without looking inside.
 */
export interface WorldTypes {
  /** What a new world is made from: a file, a seed, a board size. */
  setup: unknown;
  /** A change to the world. Logged, so it is JSON and holds no unresolved randomness. */
  command: unknown;
  /** What an accepted command gives back, if anything, such as the cells that it cut out. */
  receipt?: unknown;
  /** How the world is being watched, such as the inspected cell. Never affects its state. */
  lens: unknown;
  /** Read-only requests that are answered at once, by name. */
  questions: Record<string, Question>;
  /** Read-only requests that take long, and so have progress and can be cancelled. */
  jobs: Record<string, Question>;
  /** The small JSON part of a frame. */
  readouts: unknown;
}

export interface Question<Request = unknown, Answer = unknown> {
  request: Request;
  answer: Answer;
}
