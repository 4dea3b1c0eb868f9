import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Ruleset } from "umpire-wargames";
import {
  fill,
  headline,
  load,
  native,
  open,
  pick,
  press,
  reload,
  save,
  tap,
  test,
  throwFaces,
  umpire,
  unfold,
} from "./page";

test("a house rule holds only its changes, warns of a slip, and can be compared", async ({
  page,
}) => {
  await pick(page, "My rules", "tucker");
  await tap(page, "New house rule");
  await unfold(page, "Ranges of small arms");
  await unfold(page, "Add a row");
  await fill(page, "Name of the row", "Jaeger");
  await tap(page, "rifled", "Add the row");
  await fill(page, "Find a figure", "rifled long");
  await fill(page, "Weapons › rifled › long", "4");
  await expect(page.locator(".dock")).toContainText("long (4) is less than short (8)");
  await fill(page, "Weapons › rifled › long", "20");
  await tap(page, "Modifiers");
  await unfold(page, "Add a modifier");
  await fill(page, "Name of the modifier", "Smoke");
  await tap(page, "Add the modifier", "Share");
  const path = await save(page, "Save as a file");
  expect(JSON.parse(readFileSync(path, "utf8"))).toHaveProperty("set", {
    "weapons.rifled.long": 20,
  });
  const volley = [
    "tucker",
    "fire",
    "weapon=jaeger",
    "attackers=2",
    "range=9",
    "smoke",
    "--dice",
    "3,6",
  ];
  expect(umpire([...volley, "--variant", path])).toContain("2 figures lost");

  await tap(page, "Compare", "jaeger", "Without My house rule");
  await fill(page, "Values", "1-3");
  await tap(page, "Plot");
  await reload(page);
  await unfold(page, "The figures");
  await expect(page.locator("tbody td:nth-child(2)")).toHaveText(["4", "4", "4"]);
  await tap(page, "Change the set-up", "Increase attackers", "Last result");
  await expect(page.getByText("Out of date")).toBeVisible();
});

test("what was turned on last rules, and what it overrides says so", async ({ page }) => {
  for (const long of [20, 24]) {
    await pick(page, "My rules", "tucker");
    await load(
      page,
      "Open a file",
      `long ${long}.json`,
      JSON.stringify({ format: 1, set: { "weapons.rifled.long": long } }),
    );
    await tap(page, "‹ Rules");
  }
  await expect(page.locator(".list li").first()).toContainText("Overridden by long 24");
});

test("a second chart leaves the first, and each can be switched to", async ({ page }) => {
  for (const result of ["AE", "DE"]) {
    await pick(page, "My rules", "crt");
    await tap(page, "Paste a results chart");
    await fill(page, /^The results chart/, `d6\t1:2\t1:1\n1-3\t${result}\t${result}\n4-6\tEX\tEX`);
    await tap(page, "‹ Rules");
  }
  await tap(page, "Ruling");
  await throwFaces(page, "1");
  await expect(headline(page)).toContainText("DE");
  await tap(page, "My rules");
  await page.getByRole("checkbox").first().check();
  await tap(page, "Ruling");
  await expect(headline(page)).toContainText("AE");
});

test("a starter's table and script are edited with the odds following, and shared", async ({
  page,
  browser,
}) => {
  await tap(page, "Try a ruleset to change");
  // Six bows hit on 4 or more, and spearmen then have no saves.
  await fill(page, "Units, row 5, column 4", "");
  await expect(page.locator(".odds")).toContainText("3 on average");
  await tap(page, "Script");
  const script = await page.getByLabel("The script").inputValue();
  await fill(page, "The script", script.replace("weapon.hit_on", "weapon.hit_no"));
  await expect(page.locator(".script .wrong")).toContainText(["hit_no"]);
  await fill(page, "The script", script.replace("dice = p.attackers", "dice = 2 * p.attackers"));
  await expect(page.locator(".odds")).toContainText("6 on average");
  await tap(page, "Share", "Share as a link");
  const request = [
    "fire",
    "attackers=1",
    "weapon=bow",
    "range=8",
    "target=spearmen",
    "--dice",
    "4,5",
  ];
  expect(
    umpire(["my-buckets", ...request, "--rules", await save(page, "Save as a file")]),
  ).toContain("loses 2");

  const friend = await open(
    await browser.newPage(),
    await page.getByLabel("The link").inputValue(),
  );
  await expect(friend.getByText("It has a script")).toBeVisible();
  await tap(friend, "Keep it");
  await expect(friend.locator(".odds")).toContainText("6 on average");
});

test("every sweep that is offered gives a plot", async ({ page }) => {
  for (const { id } of native<{ rulesets: Ruleset[] }>({ call: "rulesets" }).rulesets) {
    await pick(page, "Compare", id);
    await page.setViewportSize({ width: 1100, height: 740 });
    for (const action of await page.locator(".actions button").all()) {
      await press(action);
      for (const across of await page
        .getByRole("group", { name: "Across" })
        .getByRole("button")
        .all()) {
        if ((await across.getAttribute("aria-pressed")) !== "true") await press(across);
        await tap(page, "Plot");
        const what = `${id} ${await action.innerText()} across ${await across.innerText()}`;
        expect.soft(await page.getByLabel("What to plot").count(), what).toBe(1);
      }
    }
  }
});

test("battles run with progress, can be cancelled, and come out as the command's do", async ({
  page,
}) => {
  await pick(page, "Compare", "tucker");
  await tap(page, "Whole battles");
  await fill(page, "Games", "90000");
  await page.getByRole("button", { name: "Play the battles" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await tap(page, "Cancel", "Change the set-up");
  await fill(page, "Games", "20");
  await tap(page, "Play the battles");
  const { wins } = native<{ wins: { British: number } }>({
    call: "battles",
    scenario: "chapel-farm",
    games: 20,
    seed: 1,
    players: "simple",
  });
  await expect(page.locator(".bar-line").first()).toContainText(
    `British ${Math.round(wins.British * 100)}% `,
  );
});

test("pasting over a chart can be undone", async ({ page }) => {
  const [first, second] = ["d6,1:1\n1-3,AE\n4-6,EX", "d6,2:1\n1-2,DE\n3-6,DR"];
  await pick(page, "My rules", "crt");
  await tap(page, "Paste a results chart");
  await fill(page, /^The results chart/, first);
  await fill(page, /^The results chart/, second);
  await tap(page, "Put it back");
  await expect(page.getByLabel(/^The results chart/)).toHaveValue(first);
});

test("each starter rules on tapped faces, and its game opens in the command", async ({ page }) => {
  for (const starter of [
    "Buckets of dice",
    "Results charts",
    "Opposed throws",
    "Dice with symbols",
  ]) {
    await pick(page, "My rules", "crt");
    await tap(page, starter, "Rule on it");
    while (await page.locator(".headline.needs_dice").count())
      await press(page.locator(".faces button").first());
    await expect(headline(page)).toHaveClass(/resolved/);
    await tap(page, "Game", /set-up/, "Start the game", "Next phase", "More");
    const path = await save(page, "Save as a file");
    expect(umpire(["game", "show", path])).toContain("1 order so far");
    await tap(page, "‹ Games", "My rules", "‹ Rules");
  }
});

test("a script that never ends is stopped at its line", async ({ page }) => {
  await tap(page, "Try a ruleset to change", "Script");
  const script = await page.getByLabel("The script").inputValue();
  await fill(page, "The script", script.replace("  local weapon =", "  while true do end\n$&"));
  await expect(page.locator(".script .wrong")).toContainText(["while true"]);
});

test("a link to a set-up brings the house rule that it needs", async ({ page, browser }) => {
  const jaeger = { format: 1, add: { weapons: { jaeger: { like: "rifled" } } } };
  await pick(page, "My rules", "tucker");
  await load(page, "Open a file", "jaeger.json", JSON.stringify(jaeger));
  await tap(page, "Game", "With your own armies", "Add a unit to Blue", "jaeger");
  await tap(page, "Add a unit to Red", "More", "Share as a link");
  const friend = await open(
    await browser.newPage(),
    await page.getByLabel("The link").inputValue(),
  );
  await tap(friend, "Keep it", "Start the game");
  await expect(friend.locator(".card").first()).toContainText("jaeger");
});
