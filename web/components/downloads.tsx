import type { VNode } from "preact";
import { request } from "../api/client.js";
import { ActionButton } from "./form.js";

const FORMATS = {
  html: { title: "HTML", extension: "html" },
  csv: { title: "CSV", extension: "csv" },
  markdown: { title: "Markdown", extension: "md" },
  latex: { title: "LaTeX", extension: "tex" },
  json: { title: "JSON", extension: "json" },
};
export type DownloadFormat = keyof typeof FORMATS;

export function saveAs(name: string, href: string): void {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function saveBlob(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  saveAs(name, href);
  URL.revokeObjectURL(href);
}

/** A plain link could not carry the token. With a body, the call is a POST. */
async function download(name: string, path: string, body?: object): Promise<void> {
  saveBlob(name, await (await request(body ? "POST" : "GET", path, body)).blob());
}

type DownloadsProps = {
  name: string;
  pathOf: (format: DownloadFormat) => string;
  formats?: DownloadFormat[];
  body?: object;
};

export function Downloads({
  name,
  pathOf,
  formats = Object.keys(FORMATS) as DownloadFormat[],
  body,
}: DownloadsProps): VNode {
  return (
    <div class="downloads">
      Download
      {formats.map((format) => (
        <ActionButton
          class="quiet"
          title={FORMATS[format].title}
          onPress={() => download(`${name}.${FORMATS[format].extension}`, pathOf(format), body)}
        />
      ))}
    </div>
  );
}
