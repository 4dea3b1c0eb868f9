import assert from "node:assert/strict";
import test from "node:test";
import { load } from "umpire-wargames";
import { served } from "./command.js";

const umpire = await load();
const seeds = [1, 2, 3, 4, 5, 6, 4294967297n, 18446744073709551615n];

test("seeded rulings and exact odds are the command's", () => {
  const asked = [];
  const answers = [];
  for (const { id: ruleset } of umpire.rulesets()) {
    const rules = umpire.rules(ruleset);
    for (const { name, example } of rules.describe().actions) {
      const request = `${name} ${example}`;
      const pairs = example.split(" ").filter(Boolean);
      const params = Object.fromEntries(pairs.map((pair) => [...pair.split("="), true]));
      for (const seed of seeds) {
        asked.push({ call: "resolve", ruleset, request, seed: String(seed) });
        answers.push(rules.resolve(name, params, { seed }));
      }
      asked.push({ call: "odds", ruleset, request });
      answers.push(rules.odds(request));
    }
  }
  assert.ok(answers.filter(({ status, dice }) => status === "resolved" && dice).length > 300);
  assert.deepEqual(answers, served(asked));
});

test("seeded games and battles are the command's", () => {
  for (const { id, scenarios } of umpire.rulesets())
    for (const scenario of scenarios) {
      const options = { games: 2, seed: 5, players: "simple" };
      const [, , journal, battles] = served([
        { call: "game.new", scenario, seed: 1 },
        { call: "game.auto", game: 1, orders: 30, players: "careful" },
        { call: "game.journal", game: 1 },
        { call: "battles", scenario, ...options },
      ]);
      const game = umpire.rules(id).newGame(scenario, { seed: 1 });
      game.auto({ orders: 30, players: "careful" });
      assert.equal(game.journal(), journal.text);
      assert.deepEqual(umpire.rules(id).battles(scenario, options), battles);
    }
});
