import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { load, loadSync, UmpireError } from "umpire-wargames";

const umpire = loadSync();
const tucker = umpire.rules("tucker");
const volley = { weapon: "rifled", attackers: 4, range: 7 };
const scripted = (line) => ({
  format: 1,
  id: "club",
  actions: { fire: { params: {}, outcome: { defender_losses: {} } } },
  script: ["function actions.fire(p, out)", line, "end"],
});

test("bad input throws the library's message and place, and the next call works", () => {
  assert.throws(
    () => tucker.resolve("fire", { ...volley, weapon: "rifel", attackers: -1 }),
    (error) => {
      assert.ok(error instanceof UmpireError);
      assert.match(error.message, /^weapon: .*rifel.*rifled/);
      assert.deepEqual(
        error.errors.map(({ where }) => where),
        ["weapon", "attackers"],
      );
      return true;
    },
  );
  assert.throws(() => umpire.rules("tuker"), { code: "unknown_name" });
  assert.throws(() => tucker.with({ set: { "weapons.rifled.lnog": 1 } }), /long/);
  assert.throws(() => tucker.resolve("fire", volley, { dise: [1] }), /dice/);
  assert.equal(tucker.resolve("fire", volley, { dice: "6666" }).outcome.defender_losses, 8);
});

test("a number that JSON lacks is refused, and is not taken for a value left out", () => {
  for (const modifier of [NaN, Infinity])
    assert.throws(() => tucker.resolve("fire", { ...volley, modifier }), { where: "modifier" });
  assert.throws(() => tucker.resolve("fire", volley, { seed: NaN }), UmpireError);
});

test("a promise, a Map or a Buffer is refused by name, and is not taken for nothing", () => {
  const set = { "units.infantry.move": 9 };
  assert.throws(() => tucker.with(Promise.resolve({ set })), /Promise. Await/);
  assert.throws(() => tucker.with({ set: new Map(Object.entries(set)) }), /set cannot be a Map/);
  assert.throws(() => umpire.rules("tucker", { set: new Map() }), /set cannot be a Map/);
  assert.throws(() => tucker.resolve("fire", volley, 3561), /cannot be a Number/);
  assert.throws(() => tucker.newGame(Buffer.from("name,side")), /scenario cannot be a Uint8Array/);
  assert.throws(() => umpire.openGame(Buffer.from("{}")), /text cannot be a Uint8Array/);
  assert.throws(() => loadSync({ script: true }), /'script'.*scripts/);
});

test("changes stack, and leave the rules that they came from alone", () => {
  const set = { "weapons.rifled.long": 20 };
  const longer = tucker.with({ set });
  set["weapons.rifled.long"] = 1;
  const both = longer.with({ variants: [{ format: 1, set: { "units.infantry.move": 9 } }] });
  const far = { ...volley, range: 18 };
  assert.equal(tucker.resolve("fire", far).status, "not_allowed");
  assert.equal(both.resolve("fire", far).status, "resolved");
  assert.equal(both.resolve("move unit=infantry").outcome.allowance, 9);
  assert.equal(longer.resolve("move unit=infantry").outcome.allowance, 6);
});

test("a chart is CSV", () => {
  const chart = "d6,1:1,2:1\n1-3,AE,EX\n4-6,EX,DE\n";
  const rules = umpire.rules("crt", { charts: { results: chart } });
  const ruling = rules.resolve("combat", { attackers: 4, defenders: 2 }, { dice: [5] });
  assert.equal(ruling.outcome.result, "DE");
});

test("scripts run only once asked, and their errors leave the module whole", async () => {
  const good = scripted("out.defender_losses = roll('d6')");
  assert.throws(() => umpire.rules(good).resolve("fire"), /option 'scripts'/);
  const allowing = await load({ scripts: true });
  const bad = allowing.rules(scripted("error('no')"));
  for (let i = 0; i < 3000; i++) assert.throws(() => bad.resolve("fire"), /line 2/);
  const ruling = allowing.rules(JSON.stringify(good)).resolve("fire", {}, { dice: [4] });
  assert.equal(ruling.outcome.defender_losses, 4);
});

test("progress can cancel, can throw, and cannot call back in", () => {
  const fight = (onProgress) =>
    tucker.odds("fire", volley, { simulate: 2_000_000, seed: 1, onProgress });
  const told = [];
  assert.equal(fight((done) => void told.push(done)).method, "simulated");
  assert.ok(told.some((done) => done > 0 && done < 1));
  assert.throws(() => fight(() => false), { code: "cancelled" });
  assert.throws(() => fight(() => JSON.parse("{")), SyntaxError);
  assert.throws(() => fight(() => umpire.rulesets()), /onProgress/);
  assert.equal(tucker.odds("fire", volley).mean.defender_losses, 4);
});

test("the module may be given as bytes or compiled", async () => {
  const bytes = readFileSync("node_modules/umpire-wargames/umpire.wasm");
  for (const wasm of [bytes, await WebAssembly.compile(bytes)])
    assert.equal((await load({ wasm })).rulesets()[0].id, "morschauser");
});

test("each part of the module has its notice", () => {
  const notice = (name) =>
    readFileSync(`node_modules/umpire-wargames/licences/${name}.txt`, "utf8");
  for (const name of ["jansson", "utf8proc", "Lua", "wasi-libc"])
    assert.match(notice(name), /Copyright[^]*Permission is hereby granted|Apache License/);
  assert.match(notice("libcsv"), /Robert Gamble[^]*LESSER GENERAL PUBLIC LICENSE/);
});

test("every name that was released is still there", async () => {
  const methods = (kind, object) =>
    Object.getOwnPropertyNames(Object.getPrototypeOf(object)).map((name) => `${kind}.${name}`);
  const names = [
    ...Object.keys(await import("umpire-wargames")),
    ...methods("Umpire", umpire),
    ...methods("Rules", tucker),
    ...methods("Game", tucker.newGame("hedgerow")),
  ];
  assert.deepEqual(
    names.filter((name) => !name.endsWith(".constructor")).sort(),
    readFileSync("javascript-names.txt", "utf8").trimEnd().split("\n").sort(),
  );
});
