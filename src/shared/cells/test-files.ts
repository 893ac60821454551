/**
 * The names of the files that Test my program hands out and takes back. A name holds a hash of its
 * scene, so an output is never taken for that of another scene.
 */
export const SCENE_ENDING = '.rgby.in';
export const OUTPUT_ENDING = '.rgby.out';

/** The folder in the zip of scenes. */
export const TESTS_FOLDER = 'rgby-tests';
