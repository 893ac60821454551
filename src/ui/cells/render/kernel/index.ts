/** AssemblyScript. Easing touches every pixel of every frame, which in JavaScript costs more than drawing. */

/**
 * Takes the pixels at `shown` toward those at `exact`, as `blend` in ../bitmap.ts would. It goes
 * on to the end of a vector.
 */
export function easePixels(
  shown: usize,
  exact: usize,
  byteLength: usize,
  share: i32,
  rounding: i32,
): void {
  const shares = i16x8.splat(i16(share));
  const roundings = i16x8.splat(i16(rounding));
  const lowBytes = i16x8.splat(0xff);
  for (let at: usize = 0; at < byteLength; at += sizeof<v128>()) {
    const from = v128.load(shown + at);
    const to = v128.load(exact + at);
    const low = mix(v128.and(from, lowBytes), v128.and(to, lowBytes), shares, roundings);
    const high = mix(i16x8.shr_u(from, 8), i16x8.shr_u(to, 8), shares, roundings);
    v128.store(shown + at, v128.or(i16x8.shr_u(low, 8), v128.andnot(high, lowBytes)));
  }
}

/** Each level of the mix is in the high byte of its lane. */
function mix(from: v128, to: v128, shares: v128, roundings: v128): v128 {
  const gains = i16x8.mul(i16x8.sub(to, from), shares);
  return i16x8.add(i16x8.add(i16x8.shl(from, 8), roundings), gains);
}
