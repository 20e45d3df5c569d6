// Serves the built site as a plain host would, for as long as a file's tests run.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after } from "node:test";

export const ROOT = join(import.meta.dirname, "../..");
const SITE = process.env.SEAGLOW_SITE ?? join(ROOT, "target/site");
/** Below the top, as on itch.io, so that a path that is not relative finds nothing. */
const FOLDER = encodeURI("/jeux vidéo/seaglow/");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The second half of the game waits for this. */
let gate = Promise.resolve();

const server = createServer(async ({ url = "" }, response) => {
  const path = join(SITE, basename(url));
  const body = url.startsWith(FOLDER) ? await readFile(path).catch(() => undefined) : undefined;
  response.writeHead(body ? 200 : 404, {
    "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
  });
  if (!body || extname(path) !== ".wasm") return void response.end(body);
  response.write(body.subarray(0, body.length >> 1));
  await gate;
  response.end(body.subarray(body.length >> 1));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());

export const BASE_URL = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${FOLDER}`;

/** Stops downloads of the game half way, until the function that this returns is called. */
export function stallDownloads() {
  let release = () => {};
  gate = new Promise((resolve) => (release = resolve));
  return release;
}
