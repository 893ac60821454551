/** The library's errors. */
export const library = {};
