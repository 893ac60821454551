/** Marking a class: downloads, builds, feedback and the class report. */
export const grade = {};
