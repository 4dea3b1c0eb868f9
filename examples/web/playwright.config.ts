import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: "../../build/web-work/test-results",
  forbidOnly: true,
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  // Long enough that only a hang fails on a busy machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
});
