// Writes the pages' scripts, the manual and the pack that stands for Seaglow into the site, and adds the licences of what they bundle: node bundle.js SITE

import { appendFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { FluentBundle, FluentResource } from "@fluent/bundle";
import { build } from "esbuild";
import { manual } from "./manual.js";
import { NO_GAME } from "./site/pack.js";

const site = process.argv[2];

/** Reads the pages' own messages from a Fluent file, with their arguments left in braces. @param {{path: string}} file */
async function pageWords({ path }) {
  const [resource, bundle] = [
    new FluentResource(await readFile(path, "utf8")),
    new FluentBundle("en", { useIsolating: false }),
  ];
  const ofPages = resource.body.filter(({ id }) => id.startsWith("page-"));
  const words = ofPages.map(({ id, value }) => [id, bundle.formatPattern(value ?? "", {}, [])]);
  return { contents: `export default ${JSON.stringify(Object.fromEntries(words))}` };
}

const { metafile } = await build({
  absWorkingDir: import.meta.dirname,
  // The last lets another page verify replays.
  entryPoints: ["site/game.js", "site/playground.js", "site/engine.js"],
  outdir: site,
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  loader: { ".toml": "text" },
  plugins: [{ name: "words", setup: (bundler) => bundler.onLoad({ filter: /\.ftl$/ }, pageWords) }],
});

for (const folder of new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
)) {
  const licence = await readFile(join(import.meta.dirname, folder, "LICENSE"), "utf8");
  await appendFile(
    join(site, "THIRD-PARTY.txt"),
    `\n\n======== ${folder.replace("node_modules/", "")} ========\n\n${licence}`,
  );
}

await writeFile(join(site, "game.zip"), NO_GAME);
await writeFile(join(site, "manual.html"), await manual(join(import.meta.dirname, "../docs")));
