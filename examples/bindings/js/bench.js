// A ruling through the package, as a ratio to the bare JSON call. Run build.sh first.
import { randomFillSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { host } from "../../../build/js-work/package/esm/module.js";
import { loadSync } from "../../../build/js-work/package/esm/node.js";

const file = new URL("../../../build/js-work/package/umpire.wasm", import.meta.url);
const wasm = new WebAssembly.Module(readFileSync(file));
const { imports, start } = host(wasm, randomFillSync);
const callWithText = start(new WebAssembly.Instance(wasm, imports), false);
const tucker = loadSync({ wasm }).rules("tucker");

const params = { weapon: "rifled", attackers: 4, range: 7 };
const dice = [3, 5, 6, 1];
const text = JSON.stringify({ call: "resolve", ruleset: "tucker", action: "fire", params, dice });
const ways = [() => callWithText(text), () => tucker.resolve("fire", params, { dice })];

const CALLS = 10_000;
const least = ways.map(() => Infinity);
for (let round = 0; round < 9; round++)
  ways.forEach((way, index) => {
    const began = performance.now();
    for (let call = 0; call < CALLS; call++) way();
    least[index] = Math.min(least[index], ((performance.now() - began) * 1000) / CALLS);
  });
const [bare, packaged] = least;
console.log(`Bare ${bare.toFixed(0)} µs, and the package ${packaged.toFixed(0)} µs`);
console.log(`The ratio is ${(packaged / bare).toFixed(2)}, and should be at most 2`);
process.exitCode = Number(packaged > 2 * bare);
