import type { ComponentChildren, VNode } from "preact";
import { useOutOfDate } from "../api/use-data.js";
import { createStore } from "../store.js";
import { Notice, type Tone } from "./blocks.js";
import { withFieldNames } from "./field-names.js";
import { UploadsElsewhere } from "./uploads.js";

const GOOD_NEWS_MS = 8000;

type Message = { tone: Tone; content: ComponentChildren };
const messages = createStore<Message[]>([]);

const dismiss = (message: Message): void => messages.set(messages.get().filter((other) => other !== message));

/** Tells the user something in whichever view they are. Bad news stays until it is dismissed. */
export function announce(tone: Tone, content: ComponentChildren): void {
  const message = { tone, content };
  messages.set([...messages.get(), message]);
  if (tone !== "error") setTimeout(() => dismiss(message), GOOD_NEWS_MS);
}

export function Messages(): VNode {
  return (
    <div class="messages">
      {useOutOfDate() && (
        <Notice tone="warning">
          <p>The server does not answer, so this view may be out of date. Reconnecting…</p>
        </Notice>
      )}
      <UploadsElsewhere />
      {messages.use().map((message) => (
        <Notice tone={message.tone}>
          <p>{typeof message.content === "string" ? withFieldNames(message.content) : message.content}</p>
          <button type="button" class="quiet" onClick={() => dismiss(message)}>
            Dismiss
          </button>
        </Notice>
      ))}
    </div>
  );
}
