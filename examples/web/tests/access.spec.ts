import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { field, pick, tap, test } from "./page";

async function audit(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .setLegacyMode()
    .analyze();
  expect
    .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)))
    .toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1280],
] as const)
  test(`axe finds nothing on any screen, in ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 740 });
    await pick(page, "tucker");
    await tap(page, "Fire");
    await page.locator("[aria-busy=false] .bars").waitFor();
    await audit(page);
    await tap(page, "Enter dice", "3");
    await audit(page);
    await tap(page, "Roll");
    await audit(page);

    await tap(page, "Change", "house modifiers");
    await field(page, "Paste from a spreadsheet").fill("nonsense");
    await tap(page, "Use this chart");
    for (const fold of ["Switches", "Licences"])
      await page.getByText(fold, { exact: true }).click();
    await audit(page);

    await tap(page, "Compare", "range", "Plot");
    await page.locator(".report summary").first().click();
    await audit(page);

    await tap(page, "Game", "Hedgerow", "Next phase", "Undo");
    await page.locator(".army button").first().click();
    await audit(page);
  });

test("the page carries its dependencies' notices", async ({ page }) => {
  await tap(page, "Change");
  for (const words of [
    "Petri Lehtinen",
    "Robert Gamble",
    "LESSER GENERAL PUBLIC",
    "PUC-Rio",
    "wasi-libc",
    "Jason Miller",
  ])
    await expect(page.locator(".licences")).toContainText(words);
});
