// What the kernels and their callers agree on. AssemblyScript compiles this file too, so it holds only numbers.

/** Lines are read through a window, which holds a whole chunk of a file. */
export const WINDOW_BYTES = 262144;

/** A stretch is a JSON record, or the rows between a header and blank lines. These are the places of its numbers. */
export const ROWS = 0;
/** How many of its rows have a token, and how many have a tag other than O. A record of spans has their number. */
export const TOKENS = 1;
export const TAGS = 2;
/** The start and the end of its id, and of the cell that names its sentence. The start is `UNKNOWN` where it has none. */
export const ID = 3;
export const NAME = 5;
/** What was learnt for the rest of its header. */
export const HEADER = 7;
export const BLANKS = 8;
/** The bytes that its tokens take in `WORDS`, and its text in `TEXTS`. */
export const WORD_BYTES = 9;
export const TEXT_BYTES = 10;
/** A JSON record has these in the place of others: its start, the end of `COPIES` after it, and the bounds of its spans. */
export const START = NAME;
export const COPIED_BYTES = NAME + 1;
export const SPANS = HEADER;
export const STRETCH_SIZE = 11;
/** A span's numbers are its start, its end, what was learnt for its label, and the bounds of its text. */
export const SPAN_SIZE = 5;

export const UNKNOWN = -1;
/** How a byte-order mark begins, as a little-endian number. */
export const MARK_START = 0xbbef;

/** The kinds of bytes that can be learnt. */
export const ROW_ENDING = 0;
export const HEADER_ENDING = 1;
export const TAG_TEXT = 2;
export const JSON_LABEL = 3;
export const MAX_LEARNT_BYTES = 256;

/** A shape has a head, and then its members, each in so many bytes. These are the places in the head, and in a member. */
export const MEMBER_BYTES = 64;
export const MAX_MEMBERS = 63;
export const OPENING = 0;
export const MEMBERS = 1;
export const KIND = 0;
export const KEY_LENGTH = 1;
export const KEY = 2;

/** What a record's member must be. Of a `SPAN_LIST` only the bounds are found, and `SPAN_ITEMS` have the spans' shape. */
export const TOKEN_LIST = 0;
export const TAG_LIST = 1;
export const SPAN_LIST = 2;
export const SPAN_ITEMS = 3;
export const ID_VALUE = 4;
export const TEXT_STRING = 5;
export const ANY_VALUE = 6;
/** What a span's member must be. */
export const START_OFFSET = 7;
export const END_OFFSET = 8;
export const LABEL_STRING = 9;
export const COPIED_STRING = 10;
export const COPIED_NUMBER = 11;
export const SCALAR = 12;
export const OWN_TEXT = 13;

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
/** Each record's text with a space after it, and the copied values of spans with a zero after each. */
export const TEXTS = WORDS + 2 * WINDOW_BYTES;
export const COPIES = TEXTS + 2 * WINDOW_BYTES;
/** Where each token starts among those of its stretch. A token and what follows it take two bytes at least. */
export const TOKEN_STARTS = COPIES + 2 * WINDOW_BYTES;
/** For each tag other than O: the number of its row in the stretch, and the tag. Or the numbers of each span. */
export const TAGGED_ROWS = TOKEN_STARTS + 2 * WINDOW_BYTES;
/** Coreference uses that for the row and the bounds of each last cell. */
export const CELLS = TAGGED_ROWS;
export const STRETCHES = TAGGED_ROWS + 4 * WINDOW_BYTES;
/** The bytes to be learnt. */
export const LESSON = STRETCHES + 4 * STRETCH_SIZE * WINDOW_BYTES;
export const OUTSIDE_ENDING = LESSON + MAX_LEARNT_BYTES;
export const RECORD_SHAPE = OUTSIDE_ENDING + 16;
export const SPAN_SHAPE = RECORD_SHAPE + MEMBER_BYTES * (MAX_MEMBERS + 1);
export const TABLE = SPAN_SHAPE + MEMBER_BYTES * (MAX_MEMBERS + 1);
export const ENTRIES = TABLE + (4 << SLOT_BITS);
/** A count of 16 bits for each row, a sum of 32 bits for each resample, and `RESAMPLES` weights of 16 bits for each row. */
export const COUNTS = ENTRIES + MAX_ENTRIES * (8 + MAX_LEARNT_BYTES);
export const SUMS = COUNTS + 2 * MAX_WEIGHTED_ROWS;
/** The weights of eight resamples, row after row, while they are drawn. */
export const DRAWN = SUMS + 4 * RESAMPLES;
export const WEIGHTS = DRAWN + 16 * MAX_WEIGHTED_ROWS;
export const MEMORY_BYTES = WEIGHTS + WEIGHT_SETS * 2 * RESAMPLES * MAX_WEIGHTED_ROWS;
