// Loads the game and joins it to a page. `src/platform/page.rs` is the other end.

/**
 * What a page does for the game. Bytes go back as they are, `undefined` as no reply, and all else as JSON.
 * @typedef {(subject: string, body: Uint8Array<ArrayBuffer>) => unknown} Service
 */

/** What the game is told in place of a reply's length when there is none. */
const NO_REPLY = -1;

/** @type {Promise<WebAssembly.Module> | undefined} */
let downloading;

/**
 * The compiled game, which the first call downloads. Only that call hears of the progress.
 * @param {(share: number) => void} onProgress
 */
export const program = (onProgress = () => {}) => (downloading ??= download(onProgress));

/**
 * @param {(share: number) => void} onProgress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function download(onProgress) {
  const [size, wasm] = await Promise.all([fetched("size.txt"), fetched("seaglow.wasm")]);
  const total = Number(await size.text());
  let arrived = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, onward) {
      arrived += chunk.length;
      onProgress(arrived / total);
      onward.enqueue(chunk);
    },
  });
  // Streaming needs this type, which not every host sends.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(wasm.body?.pipeThrough(counter), { headers }));
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} cannot be fetched (status ${response.status})`);
  return response;
}

/**
 * Makes a game that has yet to be started by its `main`.
 * @param {WebAssembly.Module} module
 * @param {Record<string, Service>} services
 * @returns {Promise<Game>}
 */
export async function instantiate(module, services) {
  /** @type {Uint8Array} */
  let reply = new Uint8Array();
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(game.memory.buffer, address, length);
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  const page = {
    /** @type {(a: number, b: number, c: number, d: number, e: number, f: number) => number} */
    call(name, nameLength, subject, subjectLength, body, bodyLength) {
      const service = services[decoder.decode(bytesAt(name, nameLength))];
      const result = service(
        decoder.decode(bytesAt(subject, subjectLength)),
        bytesAt(body, bodyLength).slice(),
      );
      if (result === undefined) return NO_REPLY;
      reply = result instanceof Uint8Array ? result : encoder.encode(JSON.stringify(result));
      return reply.length;
    },
    take_reply: (/** @type {number} */ address) => bytesAt(address, reply.length).set(reply),
    seconds: () => performance.now() / 1000,
  };
  const { exports } = await WebAssembly.instantiate(module, { env: importObject.env, page });
  const game = /** @type {Game} */ (/** @type {unknown} */ (exports));
  return game;
}

/**
 * Has a second copy of the program do one of the jobs of `src/web/jobs.rs`. It throws the job's error.
 * @param {WebAssembly.Module} module
 * @param {unknown} job
 * @param {Record<string, Service>} services
 * @returns {Promise<any>}
 */
export async function runJob(module, job, services) {
  let answer = "";
  const game = await instantiate(module, {
    ...services,
    purpose: () => ({ job }),
    answer: (json) => void (answer = json),
    panic: (message) => console.error(message),
  });
  game.main();
  const result = JSON.parse(answer);
  if (result.error) throw new Error(result.error);
  return result;
}
