// What the tests and the benchmark run. The browsers are the system's own.
import { execFileSync } from "node:child_process";

export const STUDIO_URL = new URL("../dist/eemc-studio.html", import.meta.url).href;
export const FIREFOX = process.env.FIREFOX ?? "/usr/bin/firefox-esr";

export const chromiumOptions = {
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  // Chromium's sandbox does not start as root.
  chromiumSandbox: process.getuid?.() !== 0,
};

/** Runs the command line that `EEMC` names, which must be built with PDF. Fails if it does. */
export function eemc(...commandLine: string[]): string {
  const program = process.env.EEMC;
  if (!program) throw new Error("Set EEMC to an eemc built with `--features pdf`.");
  return execFileSync(program, commandLine, { encoding: "utf8", stdio: "pipe" });
}
