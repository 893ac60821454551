/** "RGBY" among bytes that no text starts with, and that a transfer as text would spoil. */
export const SIGNATURE = [0x89, 0x52, 0x47, 0x42, 0x59, 0x0d, 0x0a, 0x1a];

/**
 * Whether a file sets out to be a session, even one that is cut off or was handled as text. That can
 * change its line ends, or turn its first byte into as many as three.
 */
export function startsAsSession(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE.length + 2));
  const signature = String.fromCharCode(...SIGNATURE);
  const isPrefix = start !== '' && signature.startsWith(start.slice(0, 5));
  return isPrefix || start.includes(signature.slice(1));
}
