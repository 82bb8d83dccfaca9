/** How a file is read is decided by its first rows, records or spans: so many of them. */
export const SAMPLE_SIZE = 500;
