import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** The folders of two built packages. */
export const RELEASED = resolve(".cache/release");
export const CURRENT = resolve(".");
if (!existsSync(`${RELEASED}/built-commit`)) throw new Error("The release is not built. Run .ci/install-release.");
