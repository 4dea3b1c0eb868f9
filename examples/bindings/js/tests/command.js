// The native command, which the package is checked against.
import { execFileSync } from "node:child_process";

export function served(requests) {
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 };
  const lines = execFileSync(process.env.UMPIRE, ["serve", "--scripts"], options);
  return lines.trimEnd().split("\n").map(JSON.parse);
}
