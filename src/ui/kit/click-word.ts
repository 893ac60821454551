// TRANSITION
export const CLICK = matchMedia('(pointer: coarse)').matches ? 'Tap' : 'Click';
