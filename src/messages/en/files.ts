/** Reading scenes, answers and programs' output. */
export const files = {};
