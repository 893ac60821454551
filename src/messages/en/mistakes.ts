/** The mistakes that a program can make, and their topics. */
export const mistakes = {};
