import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Me } from "../../shared/service/schema.js";
import { hasStatus, send } from "../api/client.js";
import { joinedContestAt, savedTokens, saveToken, token } from "../api/token.js";
import { asCaller } from "../caller.js";
import { go, pathOf, route } from "../route.js";
import { Note, Notice, prose } from "./blocks.js";
import { Check, Input } from "./fields.js";
import { Form } from "./form.js";

const WHERE_FROM =
  "Ask an admin for one, or a contest's organisers. On your own server, use the value of `SPANTALLY_TOKEN`.";
const NOT_ACCEPTED = "That token was not accepted. It may be mistyped or revoked.";

/** A `secondary` form stands beside another, which has the focus and says where a token comes from. */
type TokenFormProps = { onSaved?: () => void; class?: string; secondary?: boolean };

export function TokenForm({ onSaved, class: kind, secondary }: TokenFormProps): VNode {
  const [text, setText] = useState("");
  const [lasting, setLasting] = useState(false);
  const save = async (): Promise<void> => {
    const typed = text.trim();
    // Only the server knows whose it is, and a mistyped one must not replace one that works.
    const { contest } = await send<Me>("GET", asCaller("/me", typed), undefined, typed).catch((error) => {
      throw hasStatus(error, 401) ? new Error(NOT_ACCEPTED) : error;
    });
    saveToken(typed, lasting, contest);
    onSaved?.();
    if (contest && joinedContestAt(route.get(), savedTokens.get()) !== contest) go(pathOf(["contests", contest]));
  };
  return (
    <Form class={kind} action="Continue" onSubmit={save}>
      {/* Only visible ASCII can travel in a header. */}
      <Input
        label="Token"
        type="password"
        required
        autofocus={!secondary}
        pattern="\s*[!-~][ -~]*"
        value={text}
        onChange={setText}
      />
      {!secondary && <Note>{prose(WHERE_FROM)}</Note>}
      <Check label="Remember it on this device" value={lasting} onChange={setLasting} />
    </Form>
  );
}

export function TokenGate(): VNode {
  return (
    <div class="narrow">
      <h1>This server needs a token</h1>
      {token.use() && (
        <Notice tone="error">
          <p>{NOT_ACCEPTED}</p>
        </Notice>
      )}
      <TokenForm class="card" />
    </div>
  );
}
