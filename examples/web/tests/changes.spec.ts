import { expect } from "@playwright/test";
import { button, field, load, pick, save, tap, test, throwFaces, umpire, verdict } from "./page";

test("a pasted chart rules, and the command reads it once saved", async ({ page }) => {
  await pick(page, "crt");
  await tap(page, "Change");
  const chart = field(page, "Paste from a spreadsheet");
  await chart.fill("d6\t1:1\t2:1\n1-3\tMiss\tPush\n4-5\tPush\t<b>Rout</b>");
  await tap(page, "Use this chart");
  await expect(chart).toHaveAccessibleDescription(/roll of 6 is missing/);
  await expect(page.getByRole("banner")).toContainText("the base rules");

  await chart.fill("d6\t1:1\t2:1\n1-3\tMiss\tPush\n4-6\tPush\t<b>Rout</b>");
  await tap(page, "Use this chart");
  const file = await save(page, "Save as a file");
  expect(
    umpire(["crt", "combat", "attackers=7", "defenders=3", "--dice", "6", "--variant", file]),
  ).toContain("Rout");

  await tap(page, "Rule");
  await expect(page.getByRole("banner")).toContainText("your results chart");
  await throwFaces(page, 6);
  await expect(verdict(page)).toContainText("<b>Rout</b>");

  await tap(page, "Compare", "attackers", "Plot");
  await expect(page.locator(".report")).toContainText("<b>Rout</b>");
});

test("figures, switches and variant files take effect and can be removed", async ({ page }) => {
  await pick(page, "tucker");
  await tap(page, "Change", "house modifiers");
  await load(
    page,
    "Load a variant file",
    "slow.json",
    '{"format":1,"ruleset":"tucker","set":{"units.infantry.move":2}}',
  );
  await page.getByText("Switches", { exact: true }).click();
  await page.getByLabel("sight.all_round", { exact: true }).selectOption("yes");
  await page.getByLabel("Find a figure").fill("light-cavalry.move");
  const figure = field(page, "units.light-cavalry.move");
  await figure.fill("fast");
  await figure.blur();
  await expect(figure).toHaveAccessibleDescription(/'fast' is not/);
  await figure.fill("13");
  await figure.blur();
  await page.reload();
  await expect(page.getByRole("banner")).toContainText(
    "house modifiers, slow.json, sight.all_round = yes, units.light-cavalry.move = 13",
  );
  await tap(page, "Rule", "Roll");
  await expect(verdict(page)).toContainText("13 inches");
  await tap(page, "infantry", "Roll");
  await expect(verdict(page)).toContainText("2 inches");
  await tap(page, "Change", "Remove slow.json", "Rule", "Roll");
  await expect(verdict(page)).toContainText("6 inches");
});

test("a sweep is plotted against a variant, and a fight is taken to the finish", async ({
  page,
}) => {
  await pick(page, "grant");
  await tap(page, "Compare", "Melee", "attackers");
  await field(page, "Values").fill("1..x");
  await tap(page, "Plot");
  await expect(field(page, "Values")).toHaveAttribute("aria-invalid", "true");
  await field(page, "Values").fill("1..3");
  await page.getByLabel("Finish").check();
  await tap(page, "Plot");
  await expect(page.locator(".report svg").first()).toContainText("best-die");
  await expect(page.locator(".report")).toContainText(/attacker wins/i);
});

test("long work leaves the page free, and cancelling ends its worker", async ({ page }) => {
  await pick(page, "tucker");
  await tap(page, "Compare", "Melee", "attackers");
  await page.locator("summary", { hasText: "More" }).last().click();
  await field(page, "Simulate").fill("100000000");
  await tap(page, "Plot");
  await expect(page.getByRole("status")).toHaveText("Working…");
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  const ended = Promise.race(
    page.workers().map((worker) => new Promise((done) => worker.once("close", done))),
  );
  await tap(page, "Cancel");
  await ended;
  await field(page, "Simulate").fill("");
  await button(page, "Plot").click();
  await expect(page.locator(".report")).toContainText("Exact odds");
});
