import { expect } from "@playwright/test";
import type { Description, Ruleset, Ruling } from "umpire-wargames";
import {
  button,
  doubleTap,
  fill,
  headline,
  native,
  pick,
  press,
  reload,
  settle,
  tap,
  test,
  throwFaces,
} from "./page";

// In Tucker's fire, 3 and 4 cost a figure each, and 5 and 6 cost two.
test("real dice rule, any die can be changed, and rulings are remembered", async ({ page }) => {
  await tap(page, "Try a volley");
  await throwFaces(page, "35");
  await fill(page, "Range", "7");
  await tap(page, "Home", "Ruling");
  await reload(page);
  await page.keyboard.type("761");
  await expect(headline(page)).toHaveText("5 figures lost");
  await tap(page, "Change the 1");
  await throwFaces(page, "6");
  await expect(headline(page)).toHaveText("7 figures lost");
  await tap(page, "Decrease modifier");
  await expect(headline(page)).toContainText("throw 4 dice");
  await tap(page, "Same dice");
  await expect(headline(page)).toHaveText("5 figures lost");
  await tap(page, "Recent");
  await expect(page.locator(".entry b")).toHaveText(["5 figures lost", "7 figures lost"]);
});

test("Roll throws only the dice that are lacking, and marks them", async ({ page }) => {
  await tap(page, "Try a volley");
  await throwFaces(page, "356");
  await doubleTap(page, "Roll the rest");
  await expect(page.locator(".die.rolled")).toHaveCount(1);
  await expect(page.locator(".die:not(.rolled)")).toHaveText(["3", "5", "6"]);
});

test("each throw has its name, with the form in view on a small phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await pick(page, "Ruling", "grant");
  await tap(page, "Charge");
  await expect(page.getByLabel("Attackers", { exact: true })).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".odds p").first()).toBeInViewport({ ratio: 1 });
  await throwFaces(page, "114");
  await expect(page.locator(".throws b")).toHaveText(["First volley", "Morale test", "Dice-off"]);
});

test("only choices that apply are offered, and no dice means an answer at once", async ({
  page,
}) => {
  await pick(page, "Ruling", "grant");
  await tap(page, "Move", "artillery");
  const modes = page.getByRole("group", { name: "Mode" }).getByRole("button");
  await expect(modes).toHaveText(["manhandled", "drawn"]);
  await expect(headline(page)).toHaveText("Give the mode");
  await pick(page, "Ruling", "1863");
  await tap(page, "Sight");
  await expect(headline(page)).toHaveClass(/resolved/);
  await expect(button(page, "Roll for me")).toHaveCount(0);
  await tap(page, "Fire");
  await expect(page.getByLabel("All across")).toHaveCount(0);
  await tap(page, "+ stream");
  await expect(page.getByLabel("All across")).toBeVisible();
});

test("every action rules as the command does on the dice that it threw", async ({ page }) => {
  let checked = 0;
  for (const { id } of native<{ rulesets: Ruleset[] }>({ call: "rulesets" }).rulesets) {
    await pick(page, "Ruling", id);
    for (const [index, { name }] of native<Description>({
      call: "describe",
      ruleset: id,
    }).actions.entries()) {
      await press(page.locator(".actions button").nth(index));
      await expect(headline(page)).not.toHaveClass(/error/);
      await expect(page.locator("main")).not.toContainText(/ --[a-z]|[a-z]\.[a-z]+\.[a-z]/, {
        useInnerText: true,
      });
      if (!(await button(page, "Roll for me").count())) continue;
      await tap(page, "Roll for me");
      await settle(page);
      if (!(await page.locator(".headline.resolved").count())) continue;
      const verdict = await headline(page).innerText();
      await tap(page, "Recent");
      const [, values = "", dice] =
        /: (.*)\. Dice (.*)/.exec(await page.locator(".entry span").first().innerText()) ?? [];
      await tap(page, "Recent");
      const pairs = values
        .split(", ")
        .map((pair) => pair.replace(/ (?=\S+$)/, "=").replaceAll(" ", "_"));
      // A value of two words cannot be told from its name in the list.
      const ruling = native<Partial<Ruling>>({
        call: "resolve",
        ruleset: id,
        request: `${name} ${pairs.join(" ")}`,
        dice,
      });
      if (!ruling.verdict) continue;
      expect(verdict).toBe(ruling.verdict);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(15);
});
