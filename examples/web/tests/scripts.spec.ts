import { expect, type Page } from "@playwright/test";
import { fileURLToPath } from "node:url";
import { ask, field, load, pick, tap, test, throwFaces, umpire, verdict } from "./page";

const sample = (name: string) =>
  fileURLToPath(new URL(`../../../tests/samples/${name}`, import.meta.url));

const houseRule = (action: string, line: string) => ({
  format: 1,
  script: [`function actions.${action}(p, out, base)`, line, "end"],
});

async function loadMove(page: Page, line: string) {
  await tap(page, "Change");
  await load(page, "Load a variant file", "ours.json", JSON.stringify(houseRule("move", line)));
  await tap(page, "Rule");
}

test("a packed ruleset rules as the command does, and is kept", async ({ page }) => {
  await tap(page, "Change");
  await load(page, "Load a packed ruleset", "club.json", '{"format": 1, "id": "club"}');
  await expect(page.getByText("needs its script")).toBeVisible();
  await load(page, "Load a packed ruleset", "club.json", umpire(["pack", sample("club")]));
  await expect(page.getByLabel("Ruleset", { exact: true })).toHaveValue("club");
  await page.reload();

  await tap(page, "Rule", "rifle");
  await field(page, "Attackers").fill("3");
  await field(page, "Range").fill("10");
  await expect(page.getByRole("main")).toContainText("mean 1.5");
  await throwFaces(page, 4, 6, 2);
  const line = "club fire attackers=3 weapon=rifle range=10 --dice 4,6,2 --rules";
  const [said = ""] = umpire([...line.split(" "), sample("club")]).split("\n");
  expect(said).toBe("Defender loses 2");
  await expect(verdict(page)).toContainText(said);

  await tap(page, "Compare", "attackers", "Plot");
  await expect(page.locator(".report")).toContainText("attackers");

  await tap(page, "Game");
  const roster = "name,side,strength,weapon\nA,Red,2,rifle\nB,Blue,2,musket\n";
  await load(page, "Load a roster or scenario", "roster.csv", roster);
  await expect(page.getByRole("banner")).toContainText("in this game");
  await tap(page, "Change", "Remove the ruleset club");
  await expect(page.getByLabel("Ruleset", { exact: true })).not.toHaveValue("club");
  await tap(page, "Game");
  await expect(page.getByLabel("Ruleset", { exact: true })).toHaveValue("club");
});

test("a house rule's faults are reported, and it rules once mended", async ({ page }) => {
  await pick(page, "tucker");
  const main = page.getByRole("main");
  await loadMove(page, "out.allowance = 1 + nil");
  await expect(main).toContainText(/line 2.*attempt to perform arithmetic/);
  await loadMove(page, "while true do end");
  await expect(main).toContainText(/line 2.*Does a loop never end/);
  await loadMove(page, "out.allowance = base(p).allowance + 100");
  await expect(main).toContainText(/allowance 1\d\d inches/);
});

test("what release 1.0 stored still opens", async ({ page }) => {
  await page.evaluate(() => {
    const set = { "units.infantry.move": "7" };
    const tucker = { shipped: ["house-modifiers"], files: {}, charts: {}, set, strict: false };
    localStorage.setItem("umpire.1.ruleset", '"tucker"');
    localStorage.setItem("umpire.1.changes", JSON.stringify({ tucker }));
  });
  await page.reload();
  await expect(page.getByRole("banner")).toContainText("house modifiers, units.infantry.move = 7");
});

test("the module answers as the command does, even after thousands of errors", async ({ page }) => {
  const rules = umpire(["pack", sample("skirmish")]);
  const good = [
    "fire attackers=3 weapon=rifle range=10 cover=hedge",
    "melee attackers=3 defenders=2",
    "assault attackers=2 defenders=1",
    "move pace=run",
    "move",
  ].flatMap((request) => [
    { call: "odds", rules, request, format: "text", finish: request.startsWith("melee") },
    ...[1, 2, 3].map((seed) => ({ call: "resolve", rules, request, seed })),
  ]);
  const bad = (line: string) => ({
    call: "resolve",
    ruleset: "tucker",
    request: "move unit=infantry",
    variants: [houseRule("move", line)],
    seed: 1,
  });
  // This one is raised under C's frames, which must leave nothing on its stack.
  const slip = bad("table.sort({1, 2}, function() return string.format('%d', 0.5) end)");
  const faults = [
    slip,
    bad("while true do end"),
    bad("local function f() return 1 + f() end f()"),
    bad("local function f() table.sort({1, 2}, f) end f()"),
    bad("local s = 'x' while true do s = s .. s end"),
    bad(`return ${"(".repeat(1000)}`),
  ];
  const lines = (requests: object[]) => requests.map((request) => JSON.stringify(request));
  const expected = umpire(["serve", "--scripts"], `${lines([...faults, ...good]).join("\n")}\n`)
    .trimEnd()
    .split("\n");
  expect(expected.map((reply) => reply.startsWith('{"status": "error"'))).toEqual([
    ...faults.map(() => true),
    ...good.map(() => false),
  ]);

  const slips = Array<object>(5000).fill(slip);
  const replies = await ask(page, lines([...slips, ...faults, ...good]));
  expect(new Set(replies.slice(0, slips.length))).toEqual(new Set([expected[0]]));
  expect(replies.slice(slips.length)).toEqual(expected);
});
