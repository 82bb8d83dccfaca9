export type Problem = {
  severity: "error" | "warning";
  /** Stable, so that a script can tell the kinds apart. */
  code: string;
  file: string;
  line?: number;
  /** What is wrong, and what to do about it. */
  message: string;
  /** The options that the message proposes. Each is one way to read the files. */
  fixes?: Fix[];
  /** Set where the gold's annotations leave a doubt about how a file was read. */
  doubt?: true;
};

/** Options by their names in the API, and a few words for the button that applies them. */
export type Fix = { label: string; options: Record<string, string | number | boolean | Record<string, string>> };

export type Place = { file: string; line?: number };

const MAX_LISTED = 100;
/** A file is read no further after so many, since a bad line takes as long as a hundred good ones. */
export const MAX_ERRORS = 10_000;
const MAX_QUOTED = 60;

/** An input that cannot be read any further. Anything else that is thrown is a fault of ours or of the storage. */
export class InputError extends Error {
  override name = "InputError";
  readonly fixes?: Fix[];
  constructor(
    readonly code: string,
    readonly place: Place,
    message: string,
    options?: ErrorOptions & { fixes?: Fix[] },
  ) {
    super(message, options);
    this.fixes = options?.fixes;
  }
}

/** Plain data, so that it can cross from one thread to another. */
export type ProblemLog = Record<Problem["severity"], { listed: Problem[]; count: number }>;

/** Lists the first hundred problems, errors first, and counts the rest. */
export class Problems {
  readonly log: ProblemLog = { error: { listed: [], count: 0 }, warning: { listed: [], count: 0 } };

  get errorCount(): number {
    return this.log.error.count;
  }

  error(code: string, place: Place, message: string, fixes?: Fix[]): void {
    this.add({ severity: "error", code, ...place, message, ...(fixes && { fixes }) });
  }

  /**
   * A refusal that rests on the gold's annotations, such as "would match far more with the other kind of end". Scoring
   * goes on, since a contest must not tell a team. Anywhere else, `refuseDoubts` then makes it an error.
   */
  doubt(code: string, place: Place, message: string, fixes?: Fix[]): void {
    this.add({ severity: "warning", code, ...place, message, ...(fixes && { fixes }), doubt: true });
  }

  /** Turns the doubts into errors, and says whether there were any. */
  refuseDoubts(): boolean {
    const { warning } = this.log;
    const doubts = warning.listed.filter(({ doubt }) => doubt);
    warning.listed = warning.listed.filter(({ doubt }) => !doubt);
    warning.count -= doubts.length;
    for (const doubt of doubts) this.add({ ...doubt, severity: "error" });
    return doubts.length > 0;
  }

  warn(code: string, place: Place, message: string): void {
    this.add({ severity: "warning", code, ...place, message });
  }

  /** Counts errors that there is no room to list. */
  countUnlisted(errors: number): void {
    this.log.error.count += errors;
  }

  /** Runs `read`. An `InputError` is recorded, and gives `undefined`. */
  async attempt<T>(read: () => Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.error(error.code, error.place, error.message, error.fixes);
      return undefined;
    }
  }

  /** Runs one step with a log of its own, which is then added to this one. What the step throws is passed on. */
  async outcome<T>(work: (problems: Problems) => Promise<T>): Promise<{ value: T; failed: boolean }> {
    const own = new Problems();
    try {
      return { value: await work(own), failed: own.errorCount > 0 };
    } finally {
      this.merge(own.log);
    }
  }

  /** Like `outcome`, but a step that recorded or threw an error gives `undefined`. */
  async step<T>(work: (problems: Problems) => Promise<T>): Promise<T | undefined> {
    const { value, failed } = await this.outcome((own) => own.attempt(() => work(own)));
    return failed ? undefined : value;
  }

  merge(other: ProblemLog): void {
    for (const severity of ["error", "warning"] as const) {
      const { listed, count } = other[severity];
      for (const problem of listed) this.add(problem);
      this.log[severity].count += count - listed.length;
    }
  }

  list(): Problem[] {
    const { error, warning } = this.log;
    const listed = [...error.listed, ...warning.listed].slice(0, MAX_LISTED);
    const rest = error.count + warning.count - listed.length;
    if (rest === 0) return listed;
    const severity = error.count > MAX_LISTED ? "error" : "warning";
    const message = `${error.count > MAX_ERRORS ? "at least " : ""}${plural(rest, "more problem")} not listed. Mend those above, and try again.`;
    return [...listed, { severity, code: "more-problems", file: listed[MAX_LISTED - 1].file, message }];
  }

  private add(problem: Problem): void {
    const kind = this.log[problem.severity];
    // No number of warnings may hide a doubt.
    kind.listed.splice(problem.doubt ? kind.listed.findLastIndex(({ doubt }) => doubt) + 1 : MAX_LISTED, 0, problem);
    kind.listed.length = Math.min(kind.listed.length, MAX_LISTED);
    kind.count++;
  }
}

/** A user's text for a message: in quotes, short, and with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);
}

/** `file:line`, or as much of it as is known. */
export function placeText({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

const MAX_LISTED_NAMES = 30;

/** Names for a message, such as those of parts. A long list ends in `and 12 more`. */
export function listed(names: readonly string[], most = MAX_LISTED_NAMES): string {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
