/** The judge's report, and the commands that test one program. */
export const judge = {};
