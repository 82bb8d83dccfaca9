/** What pdfLaTeX cannot set with any of the Latin font encodings that it has at hand. */
const BEYOND_LATIN = /[^\0-\u017fƒǄ-ǔǢǣǦ-ǫǰǴǵȘ-ț‐-‖‘-‚“-„†-•…‰€™←-↓]|[ĦħĸĿŀŉŦŧſ]/gu;
/** What it can set only in the encoding T1. */
const T1_ONLY = /[«»‚„ÐðÞþĐđŊŋĄąĘęĮįŲųǪǫ]/gu;
const LETTERS_SHOWN = 8;

function lettersIn(latex: string, letters: RegExp): string {
  return [...new Set(latex.match(letters))].slice(0, LETTERS_SHOWN).join(" ");
}

/** LaTeX's own error would name a letter or an accent, and no remedy. `\Umathcode` marks XeTeX and LuaTeX. */
function stopPdfLatex(unless: string, need: string): string {
  return `\\ifdefined\\Umathcode\\else${unless}\\else\\errmessage{\\detokenize{Names in these tables need ${need}}}\\fi\\fi`;
}

/** The lines that say what the tables in `latex` need: in a comment, and in an error where the document lacks it. */
export function needsOf(latex: string): string[] {
  const lines = ["% Needs \\usepackage{booktabs}."];
  const [beyondLatin, t1] = [lettersIn(latex, BEYOND_LATIN), lettersIn(latex, T1_ONLY)];
  if (beyondLatin) {
    const need = "XeLaTeX or LuaLaTeX, with \\usepackage{fontspec} and a \\setmainfont that has their letters";
    const [first] = beyondLatin;
    const isProvided = `\\ifnum0\\ifdefined\\CJK1\\fi\\ifcsname u8:\\detokenize{${first}}\\endcsname1\\fi>0 `;
    lines.push(
      `% Names with ${beyondLatin} need ${need}. Noto Serif CJK SC has Chinese.`,
      stopPdfLatex(isProvided, need),
      "% A letter that the font lacks is then an error, and not a gap.",
      "\\ifdefined\\Umathcode\\tracinglostchars=3 \\fi",
    );
  } else if (t1) {
    const need = "\\usepackage[T1]{fontenc}";
    lines.push(`% Names with ${t1} need ${need}.`, stopPdfLatex("\\ifnum\\pdfstrcmp{\\encodingdefault}{OT1}=1 ", need));
  }
  return lines;
}
