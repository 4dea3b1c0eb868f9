import { expect } from "@playwright/test";
import type { Ruleset, Ruling } from "../src/replies";
import { button, field, native, pick, tap, test, throwFaces, verdict } from "./page";

const rulings = {
  morschauser: ["Fire", "fire unit=line-infantry attackers=4 range=3"],
  1870: ["Fire", "fire weapon=chassepot attackers=2 range=1"],
  tucker: ["Melee", "melee attackers=4 defenders=4"],
  1863: ["Fire", "fire attackers=8 firer=small-arms range=1"],
  grant: ["Melee", "melee attacker=cavalry defender=infantry attackers=2 defenders=2"],
  crt: ["Combat", "combat attackers=7 defenders=3"],
} as const;

for (const [ruleset, [action, request]] of Object.entries(rulings))
  test(`a roll in ${ruleset} gives the command's ruling for those dice`, async ({ page }) => {
    await pick(page, ruleset);
    await tap(page, action, "Roll");
    await expect(page.locator(".verdict.resolved")).toBeVisible();
    const dice = (await page.locator(".die").allTextContents()).map(Number);
    const expected = native<Required<Ruling>>({ call: "resolve", ruleset, request, dice });
    await expect(verdict(page)).toHaveText(expected.verdict);
    for (const { text } of expected.steps)
      await expect(page.locator(".working")).toContainText(text);
  });

test("every action opens on a form that fits a phone and has no fault", async ({ page }) => {
  for (const { id } of native<{ rulesets: Ruleset[] }>({ call: "rulesets" }).rulesets) {
    await pick(page, id);
    for (const action of await page
      .getByRole("group", { name: "Action" })
      .getByRole("button")
      .all()) {
      await action.click();
      await expect(page.locator("[aria-busy=false]")).toBeVisible();
      expect
        .soft(
          await page.getByRole("alert").allTextContents(),
          `${id} ${await action.textContent()}`,
        )
        .toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  }
});

test("the odds follow the form, which is remembered, and faces can be tapped in", async ({
  page,
}) => {
  await pick(page, "tucker");
  await tap(page, "Fire");
  await field(page, "Range").fill("7");
  await expect(page.getByText("mean 4 figures")).toBeInViewport();
  await tap(page, "Decrease attackers");
  await expect(page.getByText("mean 3 figures")).toBeInViewport();
  await page.reload();
  await throwFaces(page, 3, 1);
  await field(page, "Faces, typed").fill("9");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("9");
  await tap(page, "Take one back", "5", "6");
  await expect(verdict(page)).toHaveText("5 figures lost");
  await tap(page, "Increase range");
  await expect(verdict(page)).toHaveCount(0);
});

test("a bad value is explained beside its field", async ({ page }) => {
  await tap(page, "Fire");
  await field(page, "Range").fill("far");
  await expect(field(page, "Range")).toHaveAccessibleDescription(/'far' is not/);
  await expect(field(page, "Attackers")).toHaveAttribute("aria-invalid", "false");
});

test("the keyboard alone makes a ruling", async ({ page }) => {
  const roll = button(page, "Roll");
  await roll.waitFor();
  while (!(await roll.evaluate((element) => element === document.activeElement)))
    await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toContainText("May move");
  await expect(roll).toBeFocused();
});
