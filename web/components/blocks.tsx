import type { ComponentChildren, VNode } from "preact";
import { useRemembered } from "../history.js";

export type Children = { children?: ComponentChildren };

type CardProps = Children & { title?: string; actions?: ComponentChildren; class?: string };

export function Card({ title, actions, class: kind = "", children }: CardProps): VNode {
  return (
    <section class={`card ${kind}`}>
      {title && (
        <header>
          <h2>{title}</h2>
          {actions && <div class="actions">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}

/** Cards side by side, where there is room. */
export const Pair = ({ children }: Children): VNode => <div class="pair">{children}</div>;

export const Note = ({ children }: Children): VNode => <p class="note">{children}</p>;

/** The project's own sentences mark commands with backticks. */
export function prose(sentence: string): ComponentChildren {
  return sentence.split("`").map((text, at) => (at % 2 === 1 ? <code>{text}</code> : text));
}

export type Tone = "info" | "good" | "warning" | "error";

export function Notice({ tone, children }: Children & { tone: Tone }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      {children}
    </div>
  );
}

export function Empty({ title, children }: Children & { title: string }): VNode {
  return (
    <section class="card empty">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export const Badge = ({ status }: { status: string }): VNode => <span class={`badge ${status}`}>{status}</span>;

export type Figure = { label: string; value: ComponentChildren; detail?: ComponentChildren };

/** The few figures to read first. */
export function Figures({ figures }: { figures: Figure[] }): VNode {
  return (
    <dl class="figures">
      {figures.map(({ label, value, detail }) => (
        <div>
          <dt>{label}</dt>
          <dd class="value">{value}</dd>
          {detail && <dd>{detail}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function Folded({ summary, open, children }: Children & { summary: string; open?: boolean }): VNode {
  const [isOpen, setOpen] = useRemembered(summary, open);
  return (
    <details
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== Boolean(isOpen) && setOpen(currentTarget.open)}
    >
      <summary>{summary}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function Signature({ signature }: { signature?: string }): VNode | null {
  if (!signature) return null;
  return (
    <p class="signature">
      Signature <code>{signature.split(/(?<=\|)/).map((field) => [field, <wbr />])}</code>
    </p>
  );
}

/** In the reader's own time zone, which `zone` names. */
export function Time({ iso, zone = false }: { iso: string; zone?: boolean }): VNode {
  const text = new Date(iso).toLocaleString(undefined, {
    ...{ year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
    timeZoneName: zone ? "short" : undefined,
  });
  return <time dateTime={iso}>{text.replaceAll(/[\u200e\u200f\u061c]/g, "")}</time>;
}

export function TagList({ tags = {} }: { tags?: Record<string, string | number> }): ComponentChildren {
  return Object.entries(tags).map(([key, value]) => <span class="tag">{`${key}=${value}`}</span>);
}
