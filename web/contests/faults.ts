import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../shared/text/problems.js";
import { ApiError } from "../api/client.js";

/** As the API names a wrong setting: `file` is the field's path, such as `phases.0.limits.total`. */
export type Fault = Pick<Problem, "file" | "message">;

export type Faults = {
  /** What is wrong with the field at this path, or with anything in it. */
  at(path: string): string | undefined;
  /** Marks fields, and gives the error for the form's foot. That holds the faults which have no field. */
  mark(faults: Fault[]): Error;
  /** A call whose refusal marks the fields that it names. */
  marking<Reply>(call: Promise<Reply>): Promise<Reply>;
  clear(): void;
};

const isWithin = ({ file }: Fault, path: string): boolean => `${file}.`.startsWith(`${path}.`);
const textOf = (faults: Fault[]): string => [...new Set(faults.map(({ message }) => message))].join(" ");

export function useFaults(): Faults {
  const [marked, setMarked] = useState<Fault[]>([]);
  const fields = useRef(new Set<string>()).current;
  fields.clear();
  useEffect(() => {
    if (marked.length === 0) return;
    const first = document.querySelector<HTMLElement>("[aria-invalid]");
    first?.focus({ preventScroll: true });
    first?.scrollIntoView({ block: "center" });
  }, [marked]);

  const mark = (faults: Fault[]): Error => {
    setMarked(faults);
    const others = faults.filter((fault) => ![...fields].some((path) => isWithin(fault, path)));
    const pointer = others.length < faults.length && "See what is marked above.";
    return new Error(["Nothing was saved.", textOf(others), pointer].filter(Boolean).join(" "));
  };
  const clear = (): void => setMarked([]);
  return {
    at(path) {
      fields.add(path);
      return textOf(marked.filter((fault) => isWithin(fault, path))) || undefined;
    },
    mark,
    clear,
    marking(call) {
      clear();
      return call.catch((error) => {
        const faults = error instanceof ApiError ? error.problems.filter(({ code }) => code === "bad-setting") : [];
        throw faults.length > 0 ? mark(faults) : error;
      });
    },
  };
}
