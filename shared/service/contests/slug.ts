/** Latin letters that Unicode does not take apart into a plain letter and a mark. */
const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

/** A contest's name for links, from its title. It is empty where the title has no Latin letter or digit. */
export function slugOf(title: string): string {
  const plain = title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/\p{L}/gu, (letter) => PLAIN[letter] ?? letter);
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 64).replace(/-$/, "");
}
