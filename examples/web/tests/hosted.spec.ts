import { chromium, expect, test } from "@playwright/test";
import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { folder, tap } from "./page";

const types: Record<string, string> = {
  html: "text/html",
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
};

test("the page is under 1.5 MB", async () => {
  expect((await stat(new URL("umpire.html", folder))).size).toBeLessThan(1_500_000);
});

test("the hosted page is installable, and works once the host is gone", async ({
  launchOptions,
}, info) => {
  const server = createServer((request, response) => {
    const name = request.url?.split("/").at(-1) || "index.html";
    const headers = {
      "Content-Type": types[name.split(".").at(-1) ?? ""],
      "Cache-Control": "no-store",
    };
    readFile(new URL(name, folder)).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      () => response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/club/`;
  // Nothing is installable in the private windows that tests usually get.
  const context = await chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
  try {
    const page = await context.newPage();
    await page.goto(site);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const tools = await context.newCDPSession(page);
    expect((await tools.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);

    server.close().closeAllConnections();
    await context.setOffline(true);
    for (const name of ["", "umpire.html"]) {
      await page.goto(site + name);
      await tap(page, "Home", "Try a volley");
      await expect(page.locator(".bars").first()).toBeVisible();
    }
  } finally {
    server.close();
    await context.close();
  }
});
