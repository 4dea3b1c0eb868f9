import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { card, press, tap, test, throwFaces, unfold } from "./page";

async function audit(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .setLegacyMode()
    .analyze();
  expect
    .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)))
    .toEqual([]);
  const spilling = await page
    .locator("#app, .pane, .dock, nav")
    .evaluateAll((parts) =>
      parts
        .filter((part) => part.scrollWidth > part.clientWidth + 1)
        .map((part) => part.ariaLabel ?? part.tagName),
    );
  expect.soft(spilling).toEqual([]);
}

for (const [colorScheme, width, text] of [
  ["light", 360, "150%"],
  ["dark", 1280, "100%"],
] as const)
  test(`axe finds nothing, and nothing spills, in ${colorScheme} at ${width} px with text at ${text}`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 740 });
    await page.addStyleTag({ content: `html { font-size: ${text} }` });
    const visit = async (...names: (string | RegExp)[]) => (await tap(page, ...names), audit(page));
    await visit();
    await visit("Try a volley");
    await throwFaces(page, "3561");
    await visit();
    await visit("Compare", "Plot");
    await visit("My rules");
    await tap(page, "New house rule");
    await unfold(page, "Moves");
    await visit();
    await visit("Home", "Try a small battle");
    await tap(page, "Units");
    await press(card(page, "Militia"));
    await visit();
    await visit("More", "Show it to French");
    await tap(page, "Hand back");
    await page.getByLabel(/^Umpire only/).fill("umpire");
    await visit("‹ Games", "With your own armies", "Add a unit to Blue");
    await visit("Home", "Try a ruleset to change");
    await visit("Script");
  });

test("the page carries its dependencies' notices", async ({ page }) => {
  await unfold(page, "Licences");
  const owners = {
    jansson: "Petri Lehtinen",
    libcsv: "LESSER GENERAL PUBLIC",
    Lua: "PUC-Rio",
    preact: "Jason Miller",
    idb: "Jake Archibald",
    papaparse: "Matthew Holt",
    "d3-zoom": "Mike Bostock",
  };
  for (const [name, words] of Object.entries(owners)) {
    await unfold(page, name);
    await expect(page.locator("main")).toContainText(words);
  }
});
