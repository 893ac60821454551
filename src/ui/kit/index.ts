export * from './browser.ts';
export * from './click-word.ts';
export * from './controls.ts';
export * from './dom.ts';
export * from './drawing.ts';
export * from './fields.ts';
export * from './input.ts';
