import { expect } from "@playwright/test";
import type { Description, Ruleset } from "../src/replies";
import { ask, native, test, umpire } from "./page";

function requests() {
  const all: object[] = [];
  let game = 0;
  for (const { id: ruleset, scenarios } of native<{ rulesets: Ruleset[] }>({ call: "rulesets" })
    .rulesets) {
    for (const { name, example } of native<Description>({ call: "describe", ruleset }).actions)
      for (const seed of [1, 2, 3, 4, 5, 6, "4294967297", "18446744073709551615"])
        all.push({ call: "resolve", ruleset, request: `${name} ${example}`, seed });
    for (const scenario of scenarios)
      all.push(
        { call: "game.new", scenario, seed: 1 },
        { call: "game.auto", game: ++game, orders: 40 },
        { call: "game.journal", game },
      );
  }
  return all.map((request) => JSON.stringify(request));
}

test("seeded rulings and games are the same in the page's module as natively", async ({ page }) => {
  const lines = requests();
  const replies = await ask(page, lines);

  const expected = umpire(["serve"], `${lines.join("\n")}\n`)
    .trimEnd()
    .split("\n");
  expect(
    expected.filter((reply) => reply.startsWith('{"status": "resolved", "basis"')).length,
  ).toBeGreaterThan(300);
  expect(replies).toEqual(expected);
});
