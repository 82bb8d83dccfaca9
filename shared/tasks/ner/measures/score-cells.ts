import { type Cell, type Column, columns } from "../../../text/table.js";
import { PRF } from "../../prf-columns.js";
import type { Score } from "./figures.js";

/** The columns of a score, with F-beta where the run has a `beta`. */
export function scoreColumns(beta: number | undefined): Column[] {
  return [
    ...columns("score", beta === undefined ? PRF : [...PRF, `F${beta}`]),
    ...columns("count", ["Gold", "Predicted", "Correct"]),
  ];
}

export function scoreCells(score: Partial<Score>, beta: number | undefined): Cell[] {
  const { precision, recall, f1, fBeta, gold = "", predicted = "", correct = "" } = score;
  return [precision ?? "", recall, f1 ?? "", ...(beta === undefined ? [] : [fBeta ?? ""]), gold, predicted, correct];
}
