import { boundaries, classification, coarse, fine } from "./classes.js";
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
  entities,
  errors,
  sentences,
};
