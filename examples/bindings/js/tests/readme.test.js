import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";

const installed = "node_modules/umpire-wargames";
const run = (file, input) => execFileSync("node", [file], { input, encoding: "utf8" });

for (const language of ["js", "cjs"])
  test(`the README's ${language} prints what its comments say`, () => {
    const blocks = readFileSync(`${installed}/README.md`, "utf8").split(/^```/m);
    const code = blocks
      .filter((block) => block.startsWith(`${language}\n`))
      .map((block) => block.slice(language.length))
      .join("");
    const promised = [...code.matchAll(/console\.log\(.*; \/\/ (.*\n)/g)].map(([, line]) => line);
    assert.ok(promised.length > 0);
    writeFileSync(`readme.${language}`, code);
    assert.equal(run(`readme.${language}`), promised.join(""));
  });

test("the chat example answers the lines that are for it", () => {
  copyFileSync(`${installed}/examples/chat.js`, "chat.js");
  const lines = [
    "good evening",
    "!tucker fire weapon=rifled attackers=4 range=7 dice 35612",
    "!tuker move",
    "!tucker odds fire weapon=rifled attackers=1 range=7",
  ];
  const [ruling, error, ...odds] = run("chat.js", lines.join("\n")).split("\n");
  assert.equal(ruling, "5 figures lost (dice 3 5 6 1). Not used: 2");
  assert.match(error, /tuker.*tucker/);
  assert.match(odds.join("\n"), /33\.3/);
});
