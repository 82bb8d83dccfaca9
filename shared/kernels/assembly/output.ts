import { ID, NAME, STRETCH_SIZE, STRETCHES, TEXT_BYTES, UNKNOWN, WINDOW } from "../layout";

/** Where in the window the last call stopped. */
export let stoppedAt: i32 = 0;

export function stopAt(at: usize): void {
  stoppedAt = <i32>(at - WINDOW);
}

export function newStretch(number: i32): usize {
  const stretch = <usize>(STRETCHES + 4 * STRETCH_SIZE * number);
  set(stretch, ID, UNKNOWN);
  set(stretch, NAME, UNKNOWN);
  set(stretch, TEXT_BYTES, 0);
  return stretch;
}

export function set(stretch: usize, field: i32, value: i32): void {
  store<i32>(stretch + 4 * field, value);
}

/** Gives the place for the next pair. */
export function putPair(place: usize, first: i32, second: i32): usize {
  store<i32>(place, first);
  store<i32>(place, second, 4);
  return place + 8;
}

export function putBounds(place: usize, start: usize, end: usize): usize {
  return putPair(place, <i32>(start - WINDOW), <i32>(end - WINDOW));
}

export function pairsBetween(start: usize, end: usize): i32 {
  return <i32>((end - start) >> 3);
}

/** Copies a token to `words`, with this byte after it, and gives the place for the next. */
export function putWord(words: usize, start: usize, end: usize, after: i32): usize {
  v128.store(words, v128.load(start));
  for (let from = start + 16; from < end; from += 16) v128.store(words + (from - start), v128.load(from));
  store<u8>(words + (end - start), after);
  return words + (end - start) + 1;
}
