import { beta } from "./beta.js";
import { boundaries, classification, coarse, fine } from "./classes.js";
import { confidence } from "./confidence.js";
import { coverage } from "./coverage.js";
import { errors, sentences } from "./errors.js";
import { entities } from "./kinds.js";
import { links } from "./links.js";
import { relaxed } from "./relaxed.js";

/** Each is the field of the scores that has its name. Its counts are stored under that name too. */
export const MEASURES = {
  fine,
  coarse,
  boundaries,
  classification,
  relaxed,
  links,
  confidence,
  coverage,
  entities,
  errors,
  sentences,
  beta,
};
