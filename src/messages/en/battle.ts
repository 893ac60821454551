/** Calabash Battle, on the page and in the command. */
export const battle = {};
