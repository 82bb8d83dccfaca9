/** The width of a column of text that is too long for one line. */
export const WRAPPED_EM = 9;

/** Upper bounds on the widths of Computer Modern, in em. Any other sign is taken to be as wide as a W. */
const WIDTHS: [RegExp, number][] = [
  [/[.,:;'!il[\]]/, 0.28],
  [/[ fj()rstI-]/, 0.4],
  [/[\d–†/acegoz]/, 0.5],
  [/[bdhknpquvxy_³JS]/, 0.56],
  [/[A-LN-VX-Z±−+=w]/, 0.79],
  [/[m%]/, 0.84],
];
const WIDEST = 1.03;
export const BOLD = 1.16;

export function widthOf(text: string): number {
  return [...text].reduce((width, sign) => width + (WIDTHS.find(([signs]) => signs.test(sign))?.[1] ?? WIDEST), 0);
}
