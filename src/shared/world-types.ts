/**
 * The plain data that passes between one world and its view. Each world declares its own in
 * `src/shared/`; the runtime and the shell carry them without looking inside.
 */
export interface WorldTypes {
  /** What a new world is made from: a file, a seed, a board size. */
  setup: unknown;
  /** A change to the world. Logged, so it is JSON and holds no unresolved randomness. */
  command: unknown;
  /** How the world is being watched, such as the inspected cell. Never affects its state. */
  lens: unknown;
  /** Read-only requests, by name. */
  questions: Record<string, { request: unknown; answer: unknown }>;
  /** The small JSON part of a frame. */
  readouts: unknown;
}

/** Errors lose their fields between threads, so anything that can be refused returns one of these. */
export type Result<Value = undefined> = { ok: true; value: Value } | { ok: false; reason: string };
