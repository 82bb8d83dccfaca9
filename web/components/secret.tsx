import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Note } from "./blocks.js";
import { openDialog } from "./dialog.js";

/** Text to hand on, such as a token or a link. */
export function Copyable({ label, text }: { label: string; text: string }): VNode {
  const [copied, setCopied] = useState(false);
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <div class="copyable">
      <input readOnly aria-label={label} value={text} onFocus={(event) => event.currentTarget.select()} />
      {navigator.clipboard && (
        <button type="button" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}

export function showToken(owner: string, token: string): Promise<void> {
  return openDialog(`The token of ${owner}`, (close) => (
    <>
      <Copyable label="New token" text={token} />
      <Note>Copy it and keep it safe. The server cannot show it again.</Note>
      <div>
        <button type="button" class="primary" onClick={close}>
          Done
        </button>
      </div>
    </>
  ));
}
