// What the kernels and their callers agree on. AssemblyScript compiles this file too, so it holds only numbers.

/** Lines are read through a window, which holds a whole chunk of a file. */
export const WINDOW_BYTES = 262144;

/** A stretch is a JSON record, or the rows between a header and blank lines. These are the places of its numbers. */
export const ROWS = 0;
/** How many of its rows have a token, and how many have a tag other than O. */
export const TOKENS = 1;
export const TAGS = 2;
/** The start and the end of its id, and of its text. The start is `UNKNOWN` where it has none. */
export const ID = 3;
export const TEXT = 5;
/** What was learnt for the rest of its header. */
export const HEADER = 7;
export const BLANKS = 8;
/** The bytes that its tokens take in `WORDS`. */
export const WORD_BYTES = 9;
/** Where a JSON record starts. In the place of a header and blanks, it has the start and the end of its list of spans. */
export const START = 10;
export const SPANS = HEADER;
export const STRETCH_SIZE = 11;

export const UNKNOWN = -1;

/** The kinds of bytes that can be learnt. The keys of the n-th shape of JSON record are of the kind `JSON_KEY + n`. */
export const ROW_ENDING = 0;
export const HEADER_ENDING = 1;
export const JSON_TAG = 2;
export const JSON_KEY = 3;
export const MAX_LEARNT_BYTES = 256;

/** What is learnt for a JSON key: its position times `MEMBER_KINDS`, plus what its value must be. */
export const MEMBER_KINDS = 16;
export const TOKEN_LIST = 0;
export const TAG_LIST = 1;
export const OTHER_LIST = 2;
export const ID_STRING = 3;
export const ID_NUMBER = 4;
export const TEXT_STRING = 5;
export const OTHER_STRING = 6;
export const OTHER_NUMBER = 7;
export const SPAN_LIST = 8;

/** The table of what is learnt has twice as many slots as entries. */
export const SLOT_BITS = 13;
export const MAX_ENTRIES = 4096;

/** The size of the weights that can be summed. */
export const RESAMPLES = 1000;
export const MAX_WEIGHTED_ROWS = 4000;
/** A comparison takes turns between two sets of weights. */
export const WEIGHT_SETS = 2;

// The memory, region after region. Pages that are never touched cost nothing. A kernel loads up to 32 bytes at once, and
// so may read a little past a region's end.

/** Below this, the compiler keeps its own data. */
export const WINDOW = 1024;
/** Each token with a space after it, or in coreference a line feed. */
export const WORDS = WINDOW + WINDOW_BYTES;
/** Where each token starts among those of its stretch. A token and what follows it take two bytes at least. */
export const TOKEN_STARTS = WORDS + 2 * WINDOW_BYTES;
/** For each tag other than O: the number of its row in the stretch, and the tag. */
export const TAGGED_ROWS = TOKEN_STARTS + 2 * WINDOW_BYTES;
/** Coreference uses that for the row and the bounds of each last cell. */
export const CELLS = TAGGED_ROWS;
export const STRETCHES = TAGGED_ROWS + 4 * WINDOW_BYTES;
/** The bytes to be learnt. */
export const LESSON = STRETCHES + 4 * STRETCH_SIZE * WINDOW_BYTES;
export const OUTSIDE_ENDING = LESSON + MAX_LEARNT_BYTES;
export const TABLE = OUTSIDE_ENDING + 16;
export const ENTRIES = TABLE + (4 << SLOT_BITS);
/** A count of 16 bits for each row, a sum of 32 bits for each resample, and `RESAMPLES` weights of 16 bits for each row. */
export const COUNTS = ENTRIES + MAX_ENTRIES * (8 + MAX_LEARNT_BYTES);
export const SUMS = COUNTS + 2 * MAX_WEIGHTED_ROWS;
export const WEIGHTS = SUMS + 4 * RESAMPLES;
export const MEMORY_BYTES = WEIGHTS + WEIGHT_SETS * 2 * RESAMPLES * MAX_WEIGHTED_ROWS;
