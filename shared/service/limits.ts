const MB = 2 ** 20;
const GB = 2 ** 30;

/** Lambda gives a function one whole core at this size. A smaller one has less time for work as well as less room. */
const ONE_CORE_MB = 1769;
const memoryMb = Number(globalThis.process?.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE) || ONE_CORE_MB;
const scaled = (amount: number, unit: number): number =>
  unit * Math.floor(amount * Math.min(1, memoryMb / ONE_CORE_MB));

export const LIMITS = {
  /** The share of the limits on documents, mentions and tokens. */
  room: scaled(4, 1 / 4),
  fileBytes: GB,
  /** All the files of one upload. */
  uploadBytes: 4 * GB,
  /** A run with its gold, unpacked. */
  runBytes: scaled(4096, MB),
  /** The small files that a job fetches ahead. */
  heldBytes: scaled(128, MB),
  /** What one request can score in the gateway's 30 seconds, unpacked. */
  scoreNowBytes: scaled(200, MB),
  /** In base64 this just fits the 6 MB that Lambda takes. */
  bodyBytes: 4 * MB,
  /** A gzipped body, which is unpacked in memory. */
  unpackedBodyBytes: scaled(64, MB),
  /** In a body of JSON: all values; and its lists, objects and keys, which take far more memory. */
  jsonValues: scaled(100, 100_000),
  jsonNodes: scaled(10, 100_000),
  /** Lambda returns 6 MB, headers and JSON escapes included. */
  replyBytes: 5.5 * MB,
  /** A body that holds no files. */
  settingsBytes: MB,
  settingsValues: 20_000,
  tagsBytes: 2048,
  /** With its endings, a name must fit the 255 bytes of a file's name. */
  nameBytes: 200,
  pathBytes: 500,
  filesPerUpload: 500,
  /** The systems or teams that vote on suspects, and their files as stored, with the gold's once for each run or team. */
  voters: 50,
  votingBytes: scaled(2048, MB),
  /** It leaves a job the time to say that it gave up. */
  votingMs: 180_000,
  suspects: 2000,
  /** The rows of the gold's inconsistencies, and of its units in the training data. Each page of suspects carries them. */
  doubts: 100,
  /** The gold is held in memory for its suspects, and several times over to be corrected. */
  reviewedTokens: scaled(50, 100_000),
  correctedBytes: scaled(100, MB),
};

export function sizeText(bytes: number): string {
  const [unit, name] = bytes >= GB ? [GB, "GB"] : bytes >= MB ? [MB, "MB"] : [1024, "KB"];
  return `${Math.ceil((100 * bytes) / unit) / 100} ${name}`;
}
