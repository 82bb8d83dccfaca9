/** The seed of all resampling. The signature records it. */
export const SEED = 2023;

/** A fraction in [0, 1) that depends on `SEED`, the stream and the position alone (MurmurHash3's finaliser, twice). */
export function randomAt(stream: number, position: number): number {
  return (randomBits(stream, position) >>> 0) / 2 ** 32;
}

/** `Math.floor(randomAt(stream, position) * size)` in whole numbers, which is faster. `size` must fit in 16 bits. */
export function randomBelow(size: number, stream: number, position: number): number {
  const bits = randomBits(stream, position);
  return (Math.imul(bits >>> 16, size) + (Math.imul(bits & 0xffff, size) >>> 16)) >>> 16;
}

export const keyOf = (stream: number): number => Math.imul(stream + 1, 0x9e3779b9);

function randomBits(stream: number, position: number): number {
  return mix(mix((position + SEED) | 0) ^ keyOf(stream));
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
