import { expect } from "@playwright/test";
import type { Description, Ruleset } from "../src/replies";
import { address, native, test, umpire } from "./page";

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
  // The page's own worker is borrowed, so this is the module as it ships.
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(script: string | URL) {
        super(script);
        Object.assign(window, { borrowed: this });
      }
    };
  });
  await page.goto(address);
  await page.locator("[aria-busy=false]").waitFor();

  const lines = requests();
  const replies = await page.evaluate(async (texts) => {
    const worker = (window as unknown as { borrowed: Worker }).borrowed;
    const answers: string[] = [];
    for (const text of texts) {
      worker.postMessage(text);
      answers.push(
        await new Promise(
          (done) => (worker.onmessage = ({ data }: MessageEvent<string>) => done(data)),
        ),
      );
    }
    return answers;
  }, lines);

  const expected = umpire(["serve"], `${lines.join("\n")}\n`)
    .trimEnd()
    .split("\n");
  expect(
    expected.filter((reply) => reply.startsWith('{"status": "resolved", "basis"')).length,
  ).toBeGreaterThan(300);
  expect(replies.map((reply) => reply.trimEnd())).toEqual(expected);
});
