import { InputError } from "./problems.js";

/** `start` has the file's first bytes in hexadecimal. */
type Head = { bytes: Buffer; start: string; name: string };
type Known = { what: string; remedy: string; fits: (head: Head) => boolean };

const startsWith =
  (...marks: string[]) =>
  ({ start }: Head): boolean =>
    marks.some((mark) => start.startsWith(mark));

const REPACK = "Unpack it, and give the folder, a zip or gzipped files.";
const TO_JSON =
  "Write it as JSON Lines, with dataset.to_json(path) or frame.to_json(path, orient='records', lines=True).";
export const WORKBOOK = { what: "a workbook (.xlsx, .xls) or an office document", remedy: "Save it as CSV in UTF-8." };

/** Binary formats that people give in place of text, by their first bytes. */
const KNOWN: Known[] = [
  {
    what: "a Parquet file that is gzipped or lacks the extension .parquet",
    remedy: "Unpack or rename it.",
    fits: startsWith("5041523115"),
  },
  { what: "an Arrow file", remedy: TO_JSON, fits: startsWith("ffffffff", "4152524f573100") },
  {
    what: "a .spacy file (DocBin)",
    remedy: "Write each doc.to_json() on a line of its own.",
    fits: ({ start, name }) => /\.spacy$/i.test(name) || start.startsWith("789c"),
  },
  { what: "a Python pickle", remedy: "Write it with json.dump.", fits: startsWith("8002", "8003", "8004", "8005") },
  { what: "a NumPy array", remedy: "Write array.tolist() with json.dump.", fits: startsWith("934e554d5059") },
  {
    ...WORKBOOK,
    fits: ({ start, name }) =>
      start.startsWith("d0cf11e0") || (start.startsWith("504b0304") && /\.(xls[xm]|ods|docx)$/i.test(name)),
  },
  { what: "a zip without the extension .zip", remedy: "Rename it.", fits: startsWith("504b0304") },
  {
    what: "a tar archive (.tar, .tar.gz, .tgz)",
    remedy: REPACK,
    fits: ({ bytes }) => bytes.toString("latin1", 257, 262) === "ustar" && bytes.subarray(0, 257).includes(0),
  },
  { what: "a 7z or RAR archive", remedy: REPACK, fits: startsWith("377abcaf271c", "526172211a07") },
  {
    what: "packed with bzip2, xz or Zstandard",
    remedy: REPACK,
    fits: ({ start }) => /^(425a683\d314159265359|fd377a585a00|28b52ffd)/.test(start),
  },
];

export function notText(file: string, { what, remedy }: Omit<Known, "fits">): InputError {
  return new InputError("not-text", { file, line: 1 }, `the file is ${what}, which is not read. ${remedy}`);
}

/** Throws `InputError` if a file that starts with these bytes is not UTF-8 text. */
export function refuseNonText(file: string, head: Buffer): void {
  const start = head.toString("hex", 0, 10);
  const known = KNOWN.find(({ fits }) => fits({ bytes: head, start, name: file }));
  if (known) throw notText(file, known);
  const alternates = (at: number): boolean => head[at] === 0 && head[at + 2] === 0 && head[1 - at] > 0;
  if (/^(fffe|feff)/.test(start) || alternates(0) || alternates(1)) {
    const message = "the file is in UTF-16, as PowerShell's > and Excel's Unicode Text write it. Save it as UTF-8.";
    throw new InputError("utf-16", { file, line: 1 }, message);
  }
  if (head.subarray(0, 1024).includes(0)) {
    const message = "the file is not text. Give plain UTF-8 text, which may be in a gzip or zip file.";
    throw new InputError("not-text", { file, line: 1 }, message);
  }
}
