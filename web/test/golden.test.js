import { test } from "node:test";
import { checkGoldenReplays } from "./common.js";
import { newPage, visitIdle } from "./harness.js";

test("every golden replay ends on the hash that it has on other processors", async (t) => {
  const page = await newPage(t);
  await visitIdle(page);
  await checkGoldenReplays(page);
});
