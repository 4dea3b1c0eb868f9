import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Legal, Position, Ruleset } from "umpire-wargames";
import { geometryOf } from "../src/board/geometry";
import {
  doubleTap,
  card,
  draftVolley,
  fill,
  headline,
  native,
  open,
  pick,
  press,
  reload,
  save,
  seeded,
  settle,
  startRosterGame,
  tap,
  test,
  throwFaces,
  umpire,
  unfold,
} from "./page";

const title = (name: string) =>
  name.replace(/^./, (first) => first.toUpperCase()).replace("-", " ");

async function tapBoard(page: Page, point = { x: 0, y: 0 }) {
  await tap(page, "Show the whole board");
  await page.locator(".map").evaluate((map: SVGGraphicsElement, at) => {
    const { x, y } = new DOMPoint(at.x, at.y).matrixTransform(map.getScreenCTM() ?? undefined);
    map.dispatchEvent(new MouseEvent("click", { clientX: x, clientY: y, bubbles: true }));
  }, point);
  await settle(page);
}

async function savedGame(page: Page) {
  await tap(page, "More");
  const path = await save(page, "Save as a file");
  return JSON.parse(umpire(["game", "show", path, "--json"])) as Position;
}

test("an order survives a reload at each step, and its dice can be changed and undone", async ({
  page,
}) => {
  await startRosterGame(page);
  await expect(card(page, "<b>Guards</b>").locator("b")).toHaveText("<b>Guards</b>");
  await draftVolley(page);
  for (const face of "3561") {
    await reload(page);
    await throwFaces(page, face);
  }
  await expect(card(page, "Ligne")).toContainText("7/12");
  await reload(page);
  await tap(page, "Change the 6");
  await throwFaces(page, "2");
  await expect(card(page, "Ligne")).toContainText("9/12");
  await tap(page, "Undo");
  await expect(card(page, "Ligne")).toContainText("12/12");
  await tap(page, "Increase modifier", "Give the order");
  await expect(card(page, "Ligne")).toContainText("8/12");

  await tap(page, /^Due: morale Ligne/);
  await expect(page.locator(".dock")).toContainText("The game gives -1");
  await tap(page, "Decrease modifier");
  await throwFaces(page, "4");
  await expect(card(page, "Ligne")).toContainText("disorganized");
  expect((await savedGame(page)).units[2]).toMatchObject({ strength: 8, state: "disorganized" });
});

test("a double tap on Next phase is one step, and throws no dice", async ({ page }) => {
  await startRosterGame(page);
  await doubleTap(page, "Next phase");
  await settle(page);
  expect((await savedGame(page)).orders).toBe(1);
  await tap(page, "Undo", "Units");
  await draftVolley(page);
  await throwFaces(page, "3561");
  await page.waitForTimeout(500);
  await doubleTap(page, "Next phase");
  await expect(headline(page)).toContainText("throw 1 die");
  expect((await savedGame(page)).orders).toBe(1);
});

test("two tabs share one game and the order in hand", async ({ page, context }) => {
  await startRosterGame(page);
  await draftVolley(page);
  await throwFaces(page, "35");
  const other = await open(await context.newPage());
  await throwFaces(other, "61");
  await expect(card(page, "Ligne")).toContainText("7/12");
  await press(card(page, "Foot"));
  await tap(page, "Losses");
  await fill(page, "Lost", "2");
  await tap(page, "Give the order");
  await expect(card(other, "Foot")).toContainText("10/12");
  await expect(card(other, "Ligne")).toContainText("7/12");
});

test("the umpire can split and hide, and a side's view has no way back by accident", async ({
  page,
}) => {
  await startRosterGame(page);
  await press(card(page, "Ligne"));
  await page.getByLabel("Other orders").selectOption("split");
  await fill(page, "Name of the new unit", "Left wing");
  await fill(page, "Its strength", "3");
  await tap(page, "Give the order");
  await expect(card(page, "Ligne")).toContainText("9/9");
  await press(card(page, "Left wing"));
  await page.getByLabel("Other orders").selectOption("hide");
  await tap(page, "Give the order", "More");
  expect(readFileSync(await save(page, "Save British’s report"), "utf8")).not.toContain(
    "Voltigeurs",
  );
  await tap(page, "Show it to British");
  await page.goBack();
  await reload(page);
  await expect(page.locator(".card b")).toHaveText(["Foot", "<b>Guards</b>", "Ligne"]);
  await tap(page, "Hand back");
  await fill(page, /^Umpire only/, "umpire");
  await tap(page, "Units");
  await expect(card(page, "Voltigeurs")).toContainText("hidden");
});

for (const [ruleset, scenario, kind] of [
  ["morschauser", "abbey-bridge", "squares"],
  ["1870", "brickworks", "squares"],
  ["1863", "tanyard-ridge", "hexes"],
] as const)
  test(`a legal place picked at random is gone to, in ${ruleset}`, async ({ page }) => {
    const { board = { width: 0, height: 0 }, units } = native<Position>({
      call: "game.new",
      scenario,
    });
    const { legal } = native<Legal>(
      { call: "game.new", scenario },
      { call: "game.legal", game: 1 },
    );
    const moves = legal.filter(({ to }) => to && !units.some(({ at }) => at === to));
    const random = seeded(7);
    await pick(page, "Game", ruleset);
    await tap(page, `Play ${title(scenario)}`);
    for (let trial = 0; trial < 4; trial++) {
      const { unit = "", to } = moves[random(moves.length)] ?? {};
      await tap(page, "Units");
      await press(card(page, unit));
      await tap(page, "Board");
      await tapBoard(page, geometryOf(kind, board).centre(to ?? ""));
      await expect(headline(page)).toContainText(unit);
      await tap(page, "Give the order", "Units");
      await expect(card(page, unit)).toContainText(`· ${to}`);
      await tap(page, "Undo", "Cancel");
    }
  });

test("an army, terrain and places are set up by touch, and a gunner picks his shot", async ({
  page,
}) => {
  await pick(page, "Game", "tucker");
  await tap(page, "With your own armies", "Add a unit to Blue", "foot artillery");
  await unfold(page, "Paste an army");
  await fill(page, /^Rows from/, "name;type;weapon\nMilitia;infantry;smoothbore");
  await tap(page, "Add to Red", "Board", "Add a board");
  await tapBoard(page, { x: 20, y: 30 });
  await tapBoard(page, { x: 20, y: 20 });
  await tap(page, "Terrain");
  await tapBoard(page, { x: 2, y: 2 });
  await tapBoard(page, { x: 8, y: 8 });
  await tap(page, "Start the game");
  await tapBoard(page, { x: 20, y: 30 });
  await expect(page.locator(".odds-label")).toHaveCount(1);
  await tapBoard(page, { x: 21, y: 21.5 });
  await expect(headline(page)).toHaveText("Give the shot");
  await tap(page, "Cancel");
  await tapBoard(page, { x: 20, y: 30 });
  await tapBoard(page, { x: 40, y: 30 });
  await expect(headline(page)).toContainText("Not allowed");
  await tap(page, "As far as it may", "east", "Give the order");
  const { units, board } = await savedGame(page);
  // Foot artillery moves 6 inches. A finger is good to about half an inch here.
  expect(parseFloat(units[0]?.at ?? "")).toBeCloseTo(26, 0);
  expect(units[0]?.facing).toBe("east");
  expect(board?.terrain?.woods).toHaveLength(1);
});

test("a copy of each of our scenarios starts the same game", async ({ page }) => {
  for (const { id, scenarios } of native<{ rulesets: Ruleset[] }>({ call: "rulesets" }).rulesets)
    for (const scenario of scenarios) {
      await pick(page, "Game", id);
      await tap(page, `Change a copy of ${title(scenario)}`, "More");
      const text = readFileSync(await save(page, "Save as a file"), "utf8");
      const started = (from: object) => {
        const { units, board, victory, game } = native<Position>({
          call: "game.new",
          seed: 1,
          ...from,
        });
        return { units, board, victory, game };
      };
      expect(started({ text })).toEqual(started({ scenario }));
      await tap(page, "‹ Games");
    }
});
