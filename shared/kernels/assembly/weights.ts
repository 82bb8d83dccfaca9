import { COUNTS, DRAWN, RESAMPLES } from "../layout";

/** `randomBelow` of `statistics/random.ts` at eight positions from `first`, which has the seed added. */
function eightBelow(size: i32, key: i32, first: i32): v128 {
  const positions = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
  const later = i32x4.add(positions, i32x4.splat(4));
  return i16x8.narrow_i32x4_u(
    inline.always(fourBelow(size, key, positions)),
    inline.always(fourBelow(size, key, later)),
  );
}

function fourBelow(size: i32, key: i32, positions: v128): v128 {
  const bits = inline.always(mix(v128.xor(inline.always(mix(positions)), i32x4.splat(key))));
  const high = i32x4.mul(i32x4.shr_u(bits, 16), i32x4.splat(size));
  const low = i32x4.mul(v128.and(bits, i32x4.splat(0xffff)), i32x4.splat(size));
  return i32x4.shr_u(i32x4.add(high, i32x4.shr_u(low, 16)), 16);
}

function mix(value: v128): v128 {
  const once = i32x4.mul(v128.xor(value, i32x4.shr_u(value, 16)), i32x4.splat(0x85ebca6b));
  const twice = i32x4.mul(v128.xor(once, i32x4.shr_u(once, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(twice, i32x4.shr_u(twice, 16));
}

/** How often each resample draws each row. Eight are drawn side by side, where they fit in the processor's first cache. */
export function drawRows(weights: usize, rows: i32, key: i32, seed: i32): void {
  for (let first = 0; first < RESAMPLES; first += 8) {
    memory.fill(DRAWN, 0, 16 * rows);
    for (let lane = 0; lane < 8; lane++) drawResample(DRAWN + 2 * lane, rows, key, seed + (first + lane) * rows);
    for (let row = 0; row < rows; row++)
      v128.store(weights + 2 * (RESAMPLES * row + first), v128.load(DRAWN + 16 * row));
  }
}

function drawResample(cells: usize, rows: i32, key: i32, first: i32): void {
  for (let draw = 0; draw < rows; draw += 8) {
    v128.store(COUNTS + 2 * draw, inline.always(eightBelow(rows, key, first + draw)));
  }
  for (let draw = 0; draw < rows; draw++) {
    const cell = cells + 16 * <usize>load<u16>(COUNTS + 2 * draw);
    store<u16>(cell, load<u16>(cell) + 1);
  }
}

/** Whether each trial swaps each row. */
export function swapRows(weights: usize, rows: i32, key: i32, seed: i32): void {
  for (let at = 0; at < rows * RESAMPLES; at += 8) {
    v128.store(weights + 2 * at, i16x8.sub(i16x8.splat(1), inline.always(eightBelow(2, key, seed + at))));
  }
}
