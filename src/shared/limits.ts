/** The limits on what a user may give us. Each is checked before anything large is allocated. */

/** Alive at one time. */
export const MAX_CELLS = 4_000_000;
/** The ids that one world may give out: a million a second for thirty years. */
export const MAX_IDS = 1e15;
/** The library's columns by id, which for this many take 1 GB. */
export const MAX_IDS_IN_COLUMNS = 30_000_000;
export const MAX_QUERIES = 10_000_000;
export const MAX_TIME_SECONDS = 1e6;
export const MAX_SIDE = 1e6;
export const MAX_FILE_BYTES = 2 ** 30;
/** Of what a program prints for one of the judge's scenes, in the page. */
export const MAX_OUTPUT_BYTES = 20_000_000;
/** Comments, titles and empty lines in a row. */
export const MAX_LINES_WITHOUT_DATA = 1_000_000;
export const MAX_BYTES_WITHOUT_DATA = 2 ** 24;
export const MAX_THREADS = 64;
/** For the command, the library and battles. */
export const MAX_SEED = 2 ** 32 - 1;

/** The largest radius, and the furthest a centre may lie from the origin on either axis. */
export const MAX_LENGTH = 1e9;

export const MAX_BATTLE_UNITS = 20_000;
export const MAX_FIELD_SIDE = 400;
/** Entries in one side's list of units. */
export const MAX_UNIT_KINDS = 32;
export const MAX_MATCHES = 100_000_000;
/** For a roster, or a shard's results. */
export const MAX_JSON_BYTES = 2 ** 20;

/** The memory that a history's keyframes may take, however long it runs... */
export const KEYFRAME_BUDGET_BYTES = 256_000_000;
/** ...but this many are kept besides the start, so that even the largest world steps back quickly. */
export const FEWEST_KEYFRAMES = 3;
/** The share of that budget that may go to the differences by which a large world steps back. */
export const DIFFERENCES_SHARE = 0.25;
/** The furthest that a history can be sent, which leaves room to count on in whole numbers. */
export const MAX_TICK = 1e15;

/** A video is held in memory until it is whole. */
export const MAX_VIDEO_BYTES = 256_000_000;
export const MAX_VIDEO_SECONDS = 300;
export const MAX_GIF_SECONDS = 30;

/** The sides of a Snake board, in squares. */
export const MIN_SNAKE_SIDE = 4;
export const MAX_SNAKE_SIDE = 200;

/** A link's packed content, and what that may unpack to. */
export const MAX_LINK_CHARACTERS = 64_000;
export const MAX_LINK_CONTENT_BYTES = 2 ** 22;

/** Pause waits for the tick under way, so the page gives up brute force if one takes longer. */
export const MAX_BRUTE_FORCE_TICK_MS = 200;
export const MAX_PASTED_CELLS = 20_000;
export const MAX_LINKED_CELLS = 20_000;
export const MAX_LINKED_EDITS = 20_000;

/** A world from the user's own picture: its image or its words, and its cells. */
export const MAX_IMAGE_MEGAPIXELS = 120;
export const MAX_PICTURE_CHARACTERS = 120;
export const MIN_PICTURE_CELLS = 1000;
export const MAX_PICTURE_CELLS = 250_000;

/** The search for a program's mistakes: the largest scene, and its work in tests of two cells. */
export const MAX_DIAGNOSED_CELLS = 100_000;
export const MAX_DIAGNOSED_QUERIES = 1_000_000;
export const MAX_DIAGNOSIS_WORK = 400_000_000;
