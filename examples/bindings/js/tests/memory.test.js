import assert from "node:assert/strict";
import test from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { load } from "umpire-wargames";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

function megabytes() {
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

test("memory stays flat over a million calls", async () => {
  const tucker = (await load()).rules("tucker");
  function work(thousands) {
    for (let i = 0; i < thousands; i++) {
      tucker
        .with({ set: { "units.infantry.move": 1 + (i % 50) } })
        .newGame("hedgerow")
        .order("next");
      assert.throws(() => tucker.resolve("move unit=nobody"));
      for (let call = 0; call < 996; call++) tucker.resolve("move", { unit: "infantry" });
    }
  }
  work(100);
  const warm = megabytes();
  work(900);
  // The least leak, of 8 bytes a call, would be 7 MB.
  assert.ok(megabytes() - warm < 2, `it grew by ${megabytes() - warm} MB`);
});
