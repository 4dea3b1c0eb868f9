// What the tests share: the page opened as a file, and the native command to check it against.
import { test as base, expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const folder = new URL("../../../build/web/", import.meta.url);
export const address = new URL("umpire.html", folder).href;

/** Every test also fails on a script error or on any request beyond the file. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const trouble: string[] = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("request", (request) => {
      if (request.url() !== address && !/^(blob|data):/.test(request.url()))
        trouble.push(request.url());
    });
    page.on("dialog", (dialog) => void dialog.accept());
    await page.goto(address);
    await use(page);
    expect(trouble).toEqual([]);
  },
});

export function umpire(parts: string[], input?: string) {
  const command =
    process.env.UMPIRE ?? fileURLToPath(new URL("../web-work/native/bin/umpire", folder));
  return execFileSync(command, parts, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

export const native = <T>(request: object) =>
  JSON.parse(umpire(["serve"], `${JSON.stringify(request)}\n`)) as T;

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export async function tap(page: Page, ...names: string[]) {
  for (const name of names) await button(page, name).click();
}

export const pick = (page: Page, ruleset: string) =>
  page.getByLabel("Ruleset", { exact: true }).selectOption(ruleset);

export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

export const verdict = (page: Page) => page.locator(".verdict");

export async function throwFaces(page: Page, ...faces: number[]) {
  await tap(page, "Enter dice");
  for (const face of faces)
    await page.getByRole("group", { name: "Faces" }).getByText(String(face)).click();
}

export const load = (page: Page, label: string, name: string, text: string | Buffer) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Returns the path of the file that a button saves. */
export async function save(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), tap(page, name)]);
  const path = base.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** Makes JSON calls. The page's own worker is borrowed, so this is the module as it ships. */
export async function ask(page: Page, lines: string[]) {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(script: string | URL) {
        super(script);
        Object.assign(window, { borrowed: this });
      }
    };
  });
  await page.goto(address);
  await page.locator("[aria-busy=false]").waitFor();

  return page.evaluate(async (texts) => {
    const worker = (window as unknown as { borrowed: Worker }).borrowed;
    const answers: string[] = [];
    for (const text of texts) {
      worker.postMessage(text);
      answers.push(
        await new Promise(
          (done) => (worker.onmessage = ({ data }: MessageEvent<string>) => done(data.trimEnd())),
        ),
      );
    }
    return answers;
  }, lines);
}
