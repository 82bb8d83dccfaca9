import { Occurrences } from "../../../text/occurrences.js";
import { plural, quote } from "../../../text/problems.js";
import { scanTexts } from "../../../text/scanner.js";
import { isLabel, UNLABELLED } from "../labels.js";
import type { Plan } from "../plan/plan.js";
import type { Sample } from "../plan/sample.js";
import { most } from "../plan/thresholds.js";
import type { NerFormat } from "../reader/format.js";
import type { Writer } from "../reader/writer.js";
import { isTag } from "../tags/tags.js";
import { OpenTags, pairedTags, unescaped } from "./markup.js";

/** A sentence on each line, as `<PER>Ada</PER> left` or `<span class="PER">Ada</span> left`. */
export const inlineXml: NerFormat<Plan & { hasMarks: boolean }> = {
  name: "inline-xml",
  sign: "lines have tags such as <PER> and </PER>, and are no rows of columns",
  fits,
  mayBeRewritten: true,
  mayBePlain: true,
  plan: ({ lines }) => ({ offsets: { unit: "utf16", isCertain: true }, hasMarks: !lines.some(hasTags) }),

  async read(file, out, { isLikeFolder, hasMarks }) {
    const strays = new Occurrences();
    const openTags = new OpenTags();
    let isTagged = false;
    function readLine(written: string, number: number): void {
      const line = hasMarks ? marksAsTags(written) : written;
      const tags = pairedTags(line);
      for (const opened of openTags.closedBy(line, number, tags)) {
        const message = `${quote(opened.written)} is closed only on line ${number}, but each line is a sentence. Join the lines of each sentence.`;
        out.problems.error("wrapped-entity", out.place(opened.line), message);
      }
      if (line === "") return;
      const { marks, unpaired } = tags;
      if (unpaired.length > 0) strays.add(out.place(number), unpaired.length, unpaired[0]);
      isTagged ||= marks.length > 0;
      let text = "";
      let taken = 0;
      for (const mark of marks) {
        text += unescaped(line.slice(taken, mark.index));
        taken = mark.index + mark.length;
        mark.offset = text.length;
        const { opening } = mark;
        if (opening && !opening.isWrapper && opening.offset < text.length)
          addSpan(out, opening.label, opening.offset, text.length, number);
      }
      out.batch.setText(text + unescaped(line.slice(taken)));
      out.endSpans(number);
    }
    await scanTexts(file, readLine);

    if (strays.first) {
      const message = `${plural(strays.count, "tag")} without a partner counted as text, such as ${quote(strays.sample)} here. Close each tag on the line that opens it.`;
      out.problems.warn("unpaired-tags", strays.first, message);
    }
    // Only the user or the folder can tell a model that found nothing from a file that was never tagged.
    const { side, settings } = out.context;
    return {
      blindLine: isTagged || isLikeFolder || (side !== "gold" && settings.predFormat !== undefined) ? undefined : 1,
    };
  },
};

function addSpan(out: Writer, label: string, start: number, end: number, line: number): void {
  if (isLabel(label)) out.batch.spans.add(start, end, out.label(label));
  else
    out.problems.error(
      "bad-tag",
      out.place(line),
      `${quote(label)} is not a label. Write tags such as <PER>Ada</PER>.`,
    );
}

/** GPT-NER marks an entity as `@@Ada##`, without a label. */
const marksAsTags = (line: string): string =>
  line.includes("@@") ? line.replace(/@@([^\s@#][^@#]*)##/g, `<span type="${UNLABELLED}">$1</span>`) : line;

const hasTags = ({ text }: { text: string }): boolean => text.includes("<") && pairedTags(text).marks.length > 0;

function fits({ lines }: Sample): boolean {
  const isTagged = ({ text }: { text: string }): boolean => hasTags({ text: marksAsTags(text) });
  if (!lines.some(isTagged)) return false;
  return (
    lines.every(isTagged) ||
    most(lines, ({ text }) => !text.split(/[ \t,;]+/).some((field) => isTag(field) || field === "_"))
  );
}
