/** What advice calls a press on this device, at the start of a sentence. */
export const CLICK = matchMedia('(pointer: coarse)').matches ? 'Tap' : 'Click';
