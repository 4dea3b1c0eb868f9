import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import {
  address,
  card,
  headline,
  load,
  open,
  pick,
  reload,
  sample,
  save,
  settle,
  startRosterGame,
  tap,
  test,
  throwFaces,
  unfold,
} from "./page";

/** The samples hold a game of Hedgerow, a longer rifle, an added weapon and a chart. */
async function expectTheSamplesWork(page: Page) {
  await tap(page, "Home", /^The hedgerow/, "Units");
  await expect(card(page, "Militia")).toContainText("7/12");
  await pick(page, "Ruling", "tucker");
  await expect(page.locator(".in-force")).toHaveText(
    "In force: House modifiers, jaeger.json, My figures",
  );
  await expect(page.locator(".working")).toContainText("8/20 inches");
  await expect(page.getByRole("button", { name: "jaeger" })).toBeVisible();
  await pick(page, "Ruling", "crt");
  await throwFaces(page, "6");
  await expect(page.locator(".in-force")).toHaveText("In force: My results chart");
  await expect(headline(page)).toHaveClass(/resolved/);
}

test("what release 1.0 stored is carried over, once", async ({ page }) => {
  await page.evaluate((stored) => {
    Object.assign(localStorage, JSON.parse(stored));
    sessionStorage.clear();
  }, sample("local-storage.json"));
  await reload(page);
  await expect(page.locator(".standing")).toContainText("Turn 1");
  await expectTheSamplesWork(page);
  await pick(page, "Ruling", "tucker");
  await expect(page.getByLabel("Range", { exact: true })).toHaveValue("18");
  await reload(page);
  await tap(page, "Home");
  await expect(page.locator(".entry")).toHaveCount(4);
});

test("a backup and a link of format 1 open", async ({ page }) => {
  await load(page, "Open a file", "backup.json", sample("backup.json"));
  await tap(page, "Keep it");
  await expectTheSamplesWork(page);
  await tap(page, "Home", /^My figures/, "Share", "Delete");
  await open(page, address + sample("link.txt").trim());
  await expect(page.getByText("Weapons › rifled › long: 16 → 20")).toBeVisible();
  await tap(page, "No, thank you", "Home");
  await expect(page.locator(".entry", { hasText: "My figures" })).toHaveCount(0);
  await open(page, address + sample("link.txt").slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("cut short");
});

test("a deleted game comes back, and a backup restores it elsewhere", async ({ page, browser }) => {
  await startRosterGame(page);
  await tap(page, "More", "Delete");
  await reload(page);
  await tap(page, "Home");
  await unfold(page, "Deleted");
  await tap(page, "Put back My battle");
  const backup = readFileSync(await save(page, "Save a backup"));
  const other = await open(await browser.newPage());
  for (let time = 0; time < 2; time++) {
    await load(other, "Open a file", "backup.json", backup);
    await tap(other, "Keep it");
  }
  await expect(other.locator(".entry small")).toHaveText([/game|set-up/, /game|set-up/]);
  await load(other, "Open a file", "backup.json", backup.subarray(0, -50));
  await expect(other.getByRole("alert")).toContainText("damaged");
});

test("if storage is refused the page says so, and still rules", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  });
  await reload(page);
  await tap(page, "Try a volley");
  await throwFaces(page, "3561");
  await settle(page);
  await expect(headline(page)).toHaveText("5 figures lost");
  await expect(page.getByRole("alert")).toContainText("refused or full");
});

test("a backup with its keys sorted, and a roster with mixed line ends, read as clean ones do", async ({
  page,
}) => {
  const { things, ...rest } = JSON.parse(sample("backup.json")) as { things: object };
  await load(page, "Open a file", "backup.json", JSON.stringify({ things, ...rest }));
  await tap(page, "Keep it");
  await expect(page.locator(".entry")).toHaveCount(4);
  await pick(page, "Game", "morschauser");
  await tap(page, "With your own armies");
  await unfold(page, "Paste an army");
  await load(page, "Open a roster", "army.csv", "name,type\r\nNey,general\nSoult,general\r\n");
  await expect(page.locator(".card b")).toHaveText(["Ney", "Soult"]);
});
