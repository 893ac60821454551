/** Any 32-bit number, each equally likely. */
export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** Short enough to read out, or to type after `--seed`. */
export function shortRandomSeed(): number {
  return randomSeed() % 1_000_000;
}
