import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Children } from "../components/blocks.js";

/** Brings a verdict onto the screen when it appears, and when `news` changes. On a phone it lies below its form. */
export function Spotlight({ news, children }: Children & { news?: string }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [news]);
  return (
    <div ref={element} class="spotlight" aria-live="polite">
      {children}
    </div>
  );
}
