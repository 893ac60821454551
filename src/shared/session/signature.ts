/** "RGBY" among bytes that no text starts with, and that a transfer as text would spoil. */
export const SIGNATURE = [0x89, 0x52, 0x47, 0x42, 0x59, 0x0d, 0x0a, 0x1a];

/** True of a session even after it was read as text, which makes up to three bytes of its first. */
export function hasSessionMark(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE.length + 2));
  return start.includes(String.fromCharCode(...SIGNATURE.slice(1)));
}
