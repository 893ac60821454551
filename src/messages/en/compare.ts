/** Comparing answers with the right ones, in the command and on the page. */
export const compare = {};
