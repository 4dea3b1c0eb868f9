// The engine of an iPhone's browser. Playwright cannot drive Debian's, so this speaks WebDriver.
import { expect, test } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { Builder, By, until } from "selenium-webdriver";
import { address } from "./page";

const PATIENCE_MS = 60_000;

test("in WebKit: a ruling, a game that survives a reload, and a script", async () => {
  const files = execFileSync("dpkg-query", ["--search", "*/MiniBrowser"], { encoding: "utf8" });
  const binary = /\/\S+/.exec(files)?.[0];
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const server = `http://127.0.0.1:${port}`;
  const service = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  await expect(() => fetch(`${server}/status`)).toPass();
  const driver = await new Builder()
    .usingServer(server)
    .withCapabilities({
      browserName: "MiniBrowser",
      "webkitgtk:browserOptions": { binary, args: ["--automation"] },
    })
    .build();
  const find = (path: string) => driver.wait(until.elementLocated(By.xpath(path)), PATIENCE_MS);
  const sees = async (text: string) =>
    expect(await find(`//main[contains(., "${text}")]`)).toBeTruthy();
  async function tap(...names: string[]) {
    for (const name of names) {
      await find("//body[not(@data-busy)]//main");
      const button = await find(
        `//button[normalize-space() = "${name}" or @data-unit = "${name}"][not(@disabled)]`,
      );
      await driver.executeScript("arguments[0].click()", button);
    }
    await find("//body[not(@data-busy)]//main");
  }
  try {
    await driver.get(address);
    await tap("Try a volley", "3", "5", "6", "1");
    await sees("5 figures lost");
    await tap("Home", "Try a small battle");
    await find('//*[@data-unit = "Militia"]');
    await tap("Units", "Militia", "Losses", "+", "Give the order");
    await driver.navigate().refresh();
    await sees("11/12");
    await tap("Home", "Try a ruleset to change");
    await sees("2 on average");
    await tap("Share", "Share as a link");
    await find('//input[@aria-label = "The link"]');
  } finally {
    await driver.quit();
    service.kill();
  }
});
