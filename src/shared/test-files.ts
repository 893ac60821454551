/** The names of the files that Test my program hands out and takes back. */

/** Before these, a name holds a hash of its scene, so no output is taken for that of another scene. */
export const SCENE_ENDING = '.rgby.in';
export const OUTPUT_ENDING = '.rgby.out';

/** The folder in the zip of scenes. */
export const TESTS_FOLDER = 'rgby-tests';
