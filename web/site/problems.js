// Reads the game's report on a level, which looks like a compiler's.

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} help Empty if there is none.
 * @property {Place} [place]
 */

/**
 * Lines and columns count from 1. Columns and `length` count characters, not UTF-16 units.
 * @typedef {{file: string, line: number, column: number, length: number}} Place
 */

/**
 * @param {string} report
 * @returns {Problem[]}
 */
export function parseProblems(report) {
  const entries = report.split(/\n\n(?=(?:error|warning): )/).filter(Boolean);
  return entries.map((entry) => {
    const severity = entry.startsWith("warning") ? "warning" : "error";
    const [heading, snippet = ""] = entry.slice(severity.length + 2).split(/\n *--> /);
    const [, file, line, column] = /^(.*):(\d+):(\d+)$/m.exec(snippet) ?? [];
    const [, carets = "^", help = ""] = /^ *\| *(\^+) ?(.*)$/m.exec(snippet) ?? [];
    const place = file
      ? { file, line: Number(line), column: Number(column), length: carets.length }
      : undefined;
    return { severity, message: heading, help, place };
  });
}
