import type { ComponentChildren, VNode } from "preact";
import { createStore } from "../store.js";
import { Notice } from "./blocks.js";

/** Work that sends files, from its first byte until it has taken effect. `name` is that of its button. */
export type Upload = { name: string; share: number; inView: boolean; stopper: AbortController };

const uploads = createStore<Upload[]>([]);

/** Lists how far some work is or, without `state`, that it has ended. */
export function noteUpload(stopper: AbortController, state?: Omit<Upload, "stopper">): void {
  const others = uploads.get().filter((upload) => upload.stopper !== stopper);
  uploads.set(state ? [...others, { ...state, stopper }].sort((a, b) => a.name.localeCompare(b.name)) : others);
}

addEventListener("beforeunload", (event) => {
  if (uploads.get().length > 0) event.preventDefault();
});

/** The progress of the work that `stopper` stops, if that sends files. */
export function UploadBar({ stopper }: { stopper?: AbortController }): VNode | null {
  const share = uploads.use().find((upload) => upload.stopper === stopper)?.share;
  if (share === undefined) return null;
  return (
    <span class="upload">
      {share > 0 && share < 1 ? (
        <progress key="known" aria-label="Uploading" value={share} />
      ) : (
        <progress aria-label="Working" />
      )}
      {share < 1 && (
        // The second half of a double click on the form's own button may land here.
        <button type="button" aria-label="Cancel the upload" onClick={({ detail }) => detail > 1 || stopper?.abort()}>
          Cancel
        </button>
      )}
    </span>
  );
}

/** The uploads whose view the user has left. */
export function UploadsElsewhere(): ComponentChildren {
  return uploads
    .use()
    .filter(({ inView, stopper }) => !inView && !stopper.signal.aborted)
    .map(({ name, stopper }) => (
      <Notice tone="info">
        <p>{`“${name}” is under way.`}</p>
        <UploadBar stopper={stopper} />
      </Notice>
    ));
}
