import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/programs";

export default defineConfig({
  testDir: "tests",
  workers: 2,
  // A test that passes only when tried again is reported as flaky.
  retries: 1,
  forbidOnly: true,
  reporter: "list",
  // Only to end a test that is stuck. Speed is the benchmark's business.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  use: {
    launchOptions: chromiumOptions,
    viewport: { width: 1400, height: 900 },
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
  },
});
