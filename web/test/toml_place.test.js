import assert from "node:assert/strict";
import { test } from "node:test";
import { placeAtEnd } from "../site/toml_place.js";

test("the place in unfinished TOML is found through tables, lists, strings and comments", () => {
  const places = {
    "": "key in ",
    "[emitter.ring]\ncount = 3 # [a] = {\n": "key in emitter ring",
    "[emitter.ring]\r\n[[boss.'the eel'.": "key in boss the eel",
    "[[spawn]]\nemitter = ": "value in spawn emitter",
    "emitter.ring.color = ['red', \"": "string in emitter ring color",
    "[emitter.a]\nsteps = [\n  { at = 'max(1, 2)', x = [1, 2] },\n  { at = 1, ": "key in emitter a steps",
    'name = """\n[unit.a]\n"""\n': "key in ",
    "name = 'it' # so ": "comment in name",
  };
  for (const [text, expected] of Object.entries(places)) {
    const { within, path } = placeAtEnd(text);
    assert.equal(`${within} in ${path.join(" ")}`, expected, text);
  }
});
