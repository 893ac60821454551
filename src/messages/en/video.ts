/** Exporting a video. */
export const video = {};
