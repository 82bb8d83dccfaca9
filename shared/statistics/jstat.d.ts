/** The package has no types. These are the functions that are used. */
declare module "jstat" {
  const jStat: {
    normal: { inv(share: number, mean: number, deviation: number): number };
    studentt: { cdf(t: number, freedom: number): number };
  };
  export default jStat;
}
