// The heart of a chat bot: a line in, and a ruling out. Try it on a terminal with `node chat.js`.
//
//   !tucker fire weapon=rifled attackers=4 range=7 dice 3561
//   !tucker odds fire weapon=rifled attackers=4 range=7
import { createInterface } from "node:readline";
import { load, UmpireError } from "umpire-wargames";

const umpire = await load();

/** @param {string} line @returns {string | undefined} Nothing, if the line is not for the bot. */
function answer(line) {
  const asked = /^!(\S+) (odds )?(.*?)(?: dice (.*))?$/.exec(line.trim());
  if (!asked) return undefined;
  const [, ruleset = "", wantsOdds, request = "", dice] = asked;
  try {
    const rules = umpire.rules(ruleset);
    if (wantsOdds && dice) return "Odds take no dice.";
    // Strangers write these lines, so none may keep the bot busy.
    if (wantsOdds) return rules.odds(request, {}, { format: "text", seconds: 1 }).text.trimEnd();
    const ruling = rules.resolve(request, {}, { dice });
    const thrown = ruling.dice.length ? ` (dice ${ruling.dice.join(" ")})` : "";
    const spare = ruling.unused_dice ? `. Not used: ${ruling.unused_dice.join(" ")}` : "";
    return ruling.verdict + thrown + spare;
  } catch (error) {
    if (error instanceof UmpireError) return error.message;
    throw error;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply = answer(line);
  if (reply) console.log(reply);
}
