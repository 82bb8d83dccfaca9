// The Python package's child process: a line of JSON in, a line of JSON out. It ends when its input does.
import { ComparisonError } from "../../shared/evaluation/systems.js";
import { ThresholdError } from "../../shared/evaluation/thresholds.js";
import { TagError } from "../../shared/tasks/ner/stand-ins/seqeval-entities.js";
import { UsageError } from "../local-inputs.js";
import { CALLS, ServerRefusal } from "./calls.js";
import { InvalidRun } from "./inputs.js";
import { isPackedLine, packedLines } from "./packed-tags.js";

/** `kind` chooses the exception in Python. */
function errorReply(error: unknown): {
  kind: string;
  message: string;
  report?: unknown;
  errno?: number;
  path?: string;
} {
  const { message, stack, errno, path } = error as NodeJS.ErrnoException;
  if (error instanceof InvalidRun) return { kind: "input", message, report: error.report };
  if (error instanceof ServerRefusal) return { kind: "server", message };
  if ([UsageError, ComparisonError, ThresholdError, TagError].some((kind) => error instanceof kind))
    return { kind: "value", message };
  if (errno !== undefined && path !== undefined) return { kind: "file", message, errno: -errno, path };
  return { kind: "fault", message: stack ?? String(error) };
}

async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n")) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]);
      pieces = [];
      chunk = chunk.subarray(end + 1);
    }
    pieces.push(chunk);
  }
}

for await (const line of linesOf(process.stdin)) {
  if (isPackedLine(line)) {
    packedLines.push(line);
    continue;
  }
  let reply: object;
  try {
    const { call, ...request } = JSON.parse(line.toString()) as { call: keyof typeof CALLS };
    reply = { result: await CALLS[call](request as never) };
  } catch (error) {
    reply = { error: errorReply(error) };
  }
  packedLines.length = 0;
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
