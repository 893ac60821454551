/** Snake, on the page and in the command. */
export const snake = {};
