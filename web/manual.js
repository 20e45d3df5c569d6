// The pages of `docs/` that an author needs in the playground, as one page of HTML.

import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import { Marked } from "marked";

const TOPICS = "emitters steps expressions forces water state bullets units spawns media errors".split(" ");
const PAGES = [
  "tutorial.md",
  "playground.md",
  "gallery.md",
  "levels.md",
  ...TOPICS.map((topic) => `levels/${topic}.md`),
  "bulletml.md",
  "preview.md",
];

/** @type {(page: string, heading?: string) => string} */
const anchor = (page, heading = "") => `${posix.basename(page, ".md")}${heading && `-${heading}`}`;

/** A link to an example opens it in the playground. Any other that leaves the manual becomes plain text. @type {(page: string, text: string) => string} */
function section(page, text) {
  const marked = new Marked({
    renderer: {
      heading({ depth, text, tokens }) {
        const name =
          depth === 1
            ? ""
            : text
                .toLowerCase()
                .replace(/[^\w -]/g, "")
                .replaceAll(" ", "-");
        return `<h${depth} id="${anchor(page, name)}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      link({ href, tokens }) {
        const [path, heading] = href.split("#");
        const [target, words] = [
          path ? posix.join(posix.dirname(page), path) : page,
          this.parser.parseInline(tokens),
        ];
        const [, example] = /^\.\.\/levels\/examples\/(.*\.(toml|xml))$/.exec(target) ?? [];
        if (example) return `<a href="playground.html#example=${example}" target="_blank">${words}</a>`;
        return PAGES.includes(target) ? `<a href="#${anchor(target, heading)}">${words}</a>` : words;
      },
      image: () => "",
    },
  });
  // The pictures would add a sixth to the site's size, and leave rows of tables empty.
  return marked.parse(text, { async: false }).replace(/<tr>(\s*<t[hd]><\/t[hd]>)+\s*<\/tr>/g, "");
}

/** @param {string} docs The folder. */
export async function manual(docs) {
  const texts = await Promise.all(PAGES.map((page) => readFile(posix.join(docs, page), "utf8")));
  const contents = PAGES.map(
    (page, index) => `<a class="button" href="#${anchor(page)}">${/^# (.*)/.exec(texts[index])?.[1]}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Seaglow's manual</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="theme.css">
<link rel="stylesheet" href="manual.css">
<nav>${contents.join("")}</nav>
${PAGES.map((page, index) => section(page, texts[index])).join("")}`;
}
