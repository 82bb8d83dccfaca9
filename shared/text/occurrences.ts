import type { Place } from "./problems.js";

/** How often something came up, for one warning at the end that shows the first. */
export class Occurrences {
  count = 0;
  first: Place | undefined;
  sample = "";

  add(place: Place, count = 1, sample = ""): void {
    if (count === 0) return;
    if (this.count === 0) [this.first, this.sample] = [place, sample];
    this.count += count;
  }
}
