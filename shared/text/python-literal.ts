const WORDS: Record<string, string> = { True: "true", False: "false", None: "null", nan: "null" };
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\n": "" };

/** A string, a number, NumPy's wrapping of a value, a word or a bracket, after any white space and commas. */
const TOKEN =
  /[\s,]*('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d*)?(?:e[-+]?\d+)?|np\.\w+\(|array\(|dtype=[^)]*|[a-z]+|[[\](){}:])/isy;

function unescaped(text: string): string {
  return text.replace(/\\(?:x(\w{2})|u(\w{4})|U(00(?:0\w|10)\w{4})|(.))/gs, (whole, x, u, wide, letter) => {
    if (letter !== undefined) return ESCAPES[letter] ?? (/['"\\/]/.test(letter) ? letter : whole);
    const code = Number(`0x${x ?? u ?? wide}`);
    return Number.isNaN(code) ? whole : String.fromCodePoint(code);
  });
}

function tokenAsJson(token: string): string {
  if (/^['"]/.test(token)) return JSON.stringify(unescaped(token.slice(1, -1)));
  if (/^-?\d/.test(token)) return String(Number(token));
  return token === "(" ? "[" : token === ")" ? "]" : Object.hasOwn(WORDS, token) ? WORDS[token] : token;
}

/**
 * The list, tuple or dict that Python or NumPy printed at `start`, as JSON, and where it ends. Commas may be left out
 * or left over. Whether the JSON is valid shows when it is parsed.
 */
export function pythonAsJson(text: string, start = 0): { json: string; end: number } | undefined {
  let [json, depth, followsValue] = ["", 0, false];
  /** The depths at which an `array(` or an `np.str_(` is open. */
  const wrappings: number[] = [];
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(text)?.[1]; token !== undefined; token = TOKEN.exec(text)?.[1]) {
    if (/^\w.*\($/.test(token)) wrappings.push(depth);
    if (/^(dtype=|\w.*\($)/.test(token)) continue;
    if (token === ")" && wrappings.at(-1) === depth) {
      wrappings.pop();
      continue;
    }
    const [opens, closes] = ["[({".includes(token), "])}".includes(token)];
    json += (followsValue && !closes && token !== ":" ? "," : "") + tokenAsJson(token);
    followsValue = !opens && token !== ":";
    depth += Number(opens) - Number(closes);
    if (depth <= 0) return closes ? { json, end: TOKEN.lastIndex } : undefined;
  }
  return undefined;
}
