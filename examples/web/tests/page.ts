// What the tests share: the page opened as a file, and the native command to check it against.
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const folder = new URL("../../../build/web/", import.meta.url);
export const address = new URL("umpire.html", folder).href;

export const sample = (name: string) =>
  readFileSync(new URL(`../../../tests/release/page/${name}`, import.meta.url), "utf8");

export async function settle(page: Page) {
  await page.locator("main").waitFor();
  await page.waitForFunction(() => !("busy" in document.body.dataset));
}

export async function open(page: Page, at = address) {
  await page.goto(at);
  await settle(page);
  return page;
}

export async function reload(page: Page) {
  await settle(page);
  await page.reload();
  await settle(page);
}

/** Every test also fails on a script error or on any request beyond the file. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const trouble: string[] = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().startsWith(address) && !/^(blob|data):/.test(request.url()))
        trouble.push(request.url());
    });
    page.on("dialog", (dialog) => void dialog.accept());
    await use(await open(page));
    expect(trouble).toEqual([]);
  },
});

export const umpire = (parts: string[], input?: string) =>
  execFileSync(process.env.UMPIRE ?? "umpire", parts, { input, encoding: "utf8" });

/** The command's reply to the last of the calls. */
export function native<T>(...calls: object[]) {
  const replies = umpire(["serve"], calls.map((call) => `${JSON.stringify(call)}\n`).join(""));
  return JSON.parse(replies.trimEnd().split("\n").at(-1) ?? "") as T;
}

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).first();

/** A click with no pointer, which the guard against double taps lets through at any speed. */
export async function press(control: Locator) {
  await expect(control).toBeEnabled();
  await control.dispatchEvent("click");
  await settle(control.page());
}

export async function tap(page: Page, ...names: (string | RegExp)[]) {
  for (const name of names) await press(button(page, name));
}

/** Two real taps, stamped a tenth of a second apart however long the page takes in between. */
export async function doubleTap(page: Page, name: string) {
  const { x = 0, y = 0, width = 0 } = (await button(page, name).boundingBox()) ?? {};
  const tools = await page.context().newCDPSession(page);
  const now = Date.now() / 1000;
  for (const timestamp of [now, now + 0.1]) {
    const at = { x: x + width / 2, y: y + 20, button: "left", clickCount: 1, timestamp } as const;
    for (const type of ["mousePressed", "mouseReleased"] as const)
      await tools.send("Input.dispatchMouseEvent", { ...at, type });
    await settle(page);
  }
}

export const unfold = (page: Page, summary: string) =>
  press(page.locator("summary", { hasText: summary }).first());

export async function fill(page: Page, name: string | RegExp, text: string) {
  await page.getByLabel(name, { exact: true }).first().fill(text);
  await settle(page);
}

export async function pick(page: Page, screen: string, ruleset: string) {
  await tap(page, screen);
  await page.getByLabel("Ruleset", { exact: true }).selectOption(ruleset);
  await settle(page);
}

export async function throwFaces(page: Page, faces: string) {
  for (const face of faces)
    await press(page.getByRole("group", { name: "Faces" }).getByRole("button", { name: face }));
}

export const headline = (page: Page) => page.locator(".headline");

export const card = (page: Page, name: string) => page.locator(`.card[data-unit="${name}"]`);

export async function load(page: Page, label: string, name: string, text: string | Buffer) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByLabel(label).setInputFiles(file);
  await settle(page);
}

/** Returns the path of the file that a button saves. */
export async function save(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), tap(page, name)]);
  const path = base.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** The same numbers from 0 to `count` - 1 on every run. */
export function seeded(seed: number) {
  return (count: number) => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return Math.floor((seed / 2 ** 32) * count);
  };
}

/** Starts a game of Tucker from a pasted roster, in which Voltigeurs is hidden. */
export async function startRosterGame(page: Page) {
  await pick(page, "Game", "tucker");
  await tap(page, "With your own armies");
  await unfold(page, "Paste an army");
  const rows = [
    "name,side,brigade,type,weapon,morale_modifier,hidden",
    "Foot,British,1st,infantry,rifled,,",
    "<b>Guards</b>,British,1st,infantry,rifled,,",
    "Ligne,French,2nd,infantry,smoothbore,-1,",
    "Voltigeurs,French,2nd,infantry,rifled,,yes",
  ];
  await fill(page, /^Rows from/, rows.join("\n").replaceAll(",", "\t"));
  await tap(page, "Add to Blue", "Start the game");
}

export async function draftVolley(page: Page) {
  await press(card(page, "Foot"));
  await press(card(page, "Ligne"));
  await tap(page, "Fire");
  await fill(page, "Range", "7");
}
