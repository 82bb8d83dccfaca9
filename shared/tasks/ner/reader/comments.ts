import { type Attributes, NO_ATTRIBUTES } from "../../../spans/batch.js";
import { FieldCache } from "../../../text/field-cache.js";
import type { Line } from "../../../text/line.js";
import type { Writer } from "./writer.js";

/** A value runs to the next `key=`, and may hold spaces. */
function parseAttributes(text: string): Attributes {
  const [, ...pieces] = ` ${text.replace(/[ \t\r]+/g, " ")}`.split(/ ([A-Za-z_][\w.:-]*)=/);
  return pieces.flatMap((key, at) => (at % 2 === 0 ? [[key, pieces[at + 1]] as const] : []));
}

export const isHeader = (line: Line): boolean => line.is(0, "#") && line.is(1, "id");

/** Reads the lines that start with #, in a file with a token on each row. */
export class Comments {
  private readonly attributes = new FieldCache(parseAttributes);

  constructor(private readonly out: Writer) {}

  /** `# id 7 domain=en`, which starts a sentence. */
  readHeader(line: Line): void {
    const { out } = this;
    const id = line.is(2, "=") ? 3 : 2;
    out.endRows();
    if (id < line.count) out.batch.setIdAt(line.bytes, line.bounds[2 * id], line.bounds[2 * id + 1]);
    else out.batch.setId("");
    out.attributes = id + 1 < line.count ? this.attributes.get(line, id + 1, line.count - 1) : NO_ATTRIBUTES;
  }

  /** CoNLL-U's `# sent_id = 7` and `# text = …`, above a sentence. Any other comment is passed over. */
  read(line: Line): void {
    const { tags, batch } = this.out;
    if (tags.length > 0 || line.count < 4 || !line.is(0, "#") || !line.is(2, "=")) return;
    if (line.is(1, "text")) batch.setText(line.text(3));
    else if (line.is(1, "sent_id") && !batch.hasOpenId)
      batch.setIdAt(line.bytes, line.bounds[6], line.bounds[2 * line.count - 1]);
  }
}
