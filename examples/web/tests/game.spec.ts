import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { address, field, load, pick, save, tap, test, throwFaces, umpire, verdict } from "./page";

const unit = (page: Page, name: string) => page.locator(".army button", { hasText: name });
const log = (page: Page) => page.getByRole("group", { name: "Log" }).getByRole("listitem");

const awkward = '<i>Légère</i> "1"';
const roster = `name,side,type,weapon
42nd Foot,British,infantry,smoothbore
"${awkward.replaceAll('"', '""')}",French,infantry,smoothbore
`;

test("a game survives a reload, and its journal goes to the command and back", async ({ page }) => {
  await pick(page, "tucker");
  await tap(page, "Game");
  await load(page, "Load a roster or scenario", "armies.csv", Buffer.from(roster, "latin1"));
  await unit(page, "42nd Foot").click();
  await unit(page, awkward).click();
  await field(page, "Range").fill("4");
  await expect(page.getByText("mean 4 figures")).toBeVisible();
  await throwFaces(page, 3, 5, 6, 1);
  await expect(verdict(page)).toHaveText(`42nd Foot against ${awkward}: 5 figures lost`);

  await page.reload();
  await expect(unit(page, awkward)).toContainText("7/12");
  await expect(page.getByRole("group", { name: "Due now" })).toContainText("morale");
  const file = await save(page, "Save the journal");
  expect(umpire(["game", "verify", file])).toContain("as recorded");
  umpire(["game", "order", file, "loss", "42nd-foot", "2"]);

  await tap(page, "Close the game");
  await load(page, "Load a journal", "game.jsonl", readFileSync(file));
  await expect(unit(page, "42nd Foot")).toContainText("10/12");
  await tap(page, "Undo", "Undo");
  await page.reload();
  await expect(unit(page, awkward)).toContainText("12/12");
});

test("a unit is moved by tapping the table, and a second tab follows", async ({
  page,
  context,
}) => {
  await pick(page, "tucker");
  await tap(page, "Game", "Hedgerow");
  const other = await context.newPage();
  await other.goto(address);
  await expect(unit(other, "42nd Foot")).toContainText("18,26");

  await page.locator('[data-unit="42nd Foot"]').click();
  await expect(page.getByRole("group", { name: "Legal orders", exact: true })).toContainText(
    'move "42nd Foot"',
  );
  const table = page.locator(".board svg > rect").nth(1);
  const { width, height } = (await table.boundingBox())!;
  await table.click({ position: { x: (width * 18) / 48, y: (height * 22) / 30 }, force: true });
  await tap(page, "Give order");
  await expect(unit(other, "42nd Foot")).toContainText(/(17\.75|18|18\.25),(21\.75|22)/);
});

for (const [ruleset, scenario] of Object.entries({
  morschauser: "Tollhouse road",
  1870: "Churchyard wall",
  1863: "Tanyard ridge",
  grant: "Millers run",
}))
  test(`${scenario} starts and takes an order`, async ({ page }) => {
    await pick(page, ruleset);
    await tap(page, "Game", scenario);
    await expect(page.getByRole("img", { name: "The board" })).toBeVisible();
    const offers = page.getByRole("group", { name: /^(Due|Legal orders)$/ }).getByRole("button");
    for (const chip of await page.locator(".army button").all()) {
      if (await offers.count()) break;
      await chip.click();
      if (!(await offers.count())) await chip.click();
    }
    await offers.first().click();
    await tap(page, "Give order");
    await expect(log(page)).toHaveCount(1);
  });

test("a game shows the rules that it began with", async ({ page }) => {
  await pick(page, "tucker");
  await tap(
    page,
    "Change",
    "house modifiers",
    "Game",
    "Hedgerow",
    "Change",
    "house modifiers",
    "Game",
  );
  await expect(page.getByRole("banner")).toContainText("In force in this game: house-modifiers");
});

const breakages = {
  refused: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Refused", "SecurityError");
      },
    }),
  full: () => {
    for (let size = 1 << 23; size >= 1; size >>= 1)
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
  },
};

for (const [name, breakage] of Object.entries(breakages))
  test(`when storage is ${name}, the page says so and offers the file`, async ({ page }) => {
    await page.addInitScript(breakage);
    await page.reload();
    await pick(page, "tucker");
    await tap(page, "Game", "Hedgerow", "Next phase");
    await expect(page.getByRole("alert")).toContainText("storage is refused or full");
    expect(umpire(["game", "verify", await save(page, "Save the file")])).toContain("1 order");
  });

test("a stored game that is damaged is offered as a file", async ({ page }) => {
  await page.evaluate(() =>
    localStorage.setItem("umpire.1.journal", JSON.stringify("not a game\n")),
  );
  await page.reload();
  await tap(page, "Game");
  expect(readFileSync(await save(page, "Save its journal"), "utf8")).toBe("not a game\n");
});

test("a likely slip is carried out with a warning", async ({ page }) => {
  await pick(page, "tucker");
  await tap(page, "Game", "Hedgerow");
  await page.getByLabel("The order").fill("set 42nd strength=21");
  await tap(page, "Give order");
  await expect(page.getByText("21 is more than the full strength")).toBeVisible();
});

test("a roster in UTF-16 may spell a side in any case", async ({ page }) => {
  const rows = [
    "name,side,type",
    "Łucznicy,Łódź,infantry",
    "Foot,Red,infantry",
    "Żuawi,łódź,infantry",
  ];
  await pick(page, "tucker");
  await tap(page, "Game");
  const bytes = Buffer.from(`\uFEFF${rows.join("\r\n")}`, "utf16le");
  await load(page, "Load a roster or scenario", "armies.csv", bytes);
  await expect(unit(page, "Żuawi")).toBeVisible();
});

test("an order of battle shows its neutrals and late arrivals", async ({ page }) => {
  const rows = [
    "name,side,type,brigade,arrives",
    "Guards,Blue,infantry,Cooke's,3",
    "Ligne,Red,infantry,,",
    "Farmers,Neutral,infantry,,",
  ];
  await pick(page, "tucker");
  await tap(page, "Game");
  await load(page, "Load a roster or scenario", "armies.csv", Buffer.from(rows.join("\n")));
  await expect(unit(page, "Farmers")).toBeVisible();
  await expect(unit(page, "Guards")).toContainText(/Cooke's.*yet to arrive/);
});
