import { expect, type Page } from "@playwright/test";
import { pick, reload, seeded, settle, tap, test } from "./page";

const TAPS = 120;
const FOR_PROGRAMMERS =
  /undefined|NaN|\[object|\bnull\b| --[a-z]|JSON|could not be shown|had to stop|[A-Z]{4,}\.\.\.|UNIT\b/;

const storedJournal = (page: Page) =>
  page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("umpire"));
    const games = database
      .transaction("records")
      .objectStore("records")
      .getAll(IDBKeyRange.bound("game/", "game0"));
    return ((await done(games)) as { text: string }[])[0]?.text ?? "";
  });

for (const [seed, ruleset] of ["morschauser", "1870", "tucker", "1863", "grant"].entries())
  test(`random taps lose no order and show no programmer's error, in ${ruleset}`, async ({
    page,
  }) => {
    const random = seeded(seed + 1);
    await pick(page, "Game", ruleset);
    await tap(page, /^Play /, "Units");
    let journal = await storedJournal(page);
    const first = journal;
    for (let count = 0; count < TAPS; count++) {
      const kind = random(20);
      const where =
        kind < 5
          ? ".card"
          : kind < 9
            ? ".dock .primary"
            : ".dock :is(button, summary, [type=checkbox])";
      // Rolled dice would make each run different, so faces are tapped in their place.
      const wantsDice = where === ".dock .primary" && (await page.locator(".faces").count());
      const controls = page
        .locator(wantsDice ? ".faces button" : `${where}:not(:disabled)`)
        .filter({ hasNotText: /^Roll / });
      const choices = await controls.count();
      if (kind === 19) await reload(page);
      else if (choices) await controls.nth(random(choices)).dispatchEvent("click");
      await settle(page);
      expect(await page.locator("#app").innerText()).not.toMatch(FOR_PROGRAMMERS);
      const now = await storedJournal(page);
      expect(now.startsWith(journal), "a journal is only ever added to").toBe(true);
      journal = now;
    }
    expect(journal).not.toBe(first);
  });
