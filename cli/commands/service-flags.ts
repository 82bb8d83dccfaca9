import { Option } from "commander";
import { repeatable } from "../program.js";

export const urlOption = (): Option =>
  new Option("--url <url>", "the API; its token is taken from SPANTALLY_TOKEN")
    .env("SPANTALLY_URL")
    .default("http://127.0.0.1:4400");

/** A flag that may be given several times, and gives a list. */
export const repeated = (flags: string, description: string): Option =>
  repeatable(
    new Option(flags, `${description}; repeat it for more`).argParser((value, all: string[] = []) => [...all, value]),
  );
