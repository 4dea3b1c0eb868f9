import assert from "node:assert/strict";
import test from "node:test";
import { load } from "umpire-wargames";

const umpire = await load();
const tucker = umpire.rules("tucker");
const roster =
  "name,side,type,weapon\nŁucznicy,Blue,infantry,rifled\nFoot,Red,infantry,smoothbore\n";
const volley = "fire Łucznicy at Foot range=7";
const strengths = (game) => game.show().units.map(({ strength }) => strength);

test("an order can be weighed, given, taken back, given again and amended", () => {
  const game = tucker.newGame(roster);
  assert.equal(game.odds(volley).mean.defender_losses, 4);
  assert.ok(game.legal({ unit: "Łucznicy" }).legal.some(({ target }) => target === "Foot"));
  assert.equal(game.order("fire Łucznicy at Foot range=70").status, "not_allowed");
  assert.throws(() => game.order("fire Nobody at Foot"), /Nobody/);
  game.order(volley, { dice: "3561" });
  assert.deepEqual(strengths(game), [12, 7]);
  assert.deepEqual(game.undo().taken_back, [volley]);
  assert.deepEqual(strengths(game), [12, 12]);
  game.redo({ dice: "1113" });
  assert.deepEqual(strengths(game), [12, 11]);
  game.amend(game.log()[0].line, `${volley} modifier=2`);
  assert.deepEqual(strengths(game), [12, 7]);
  assert.match(game.report({ side: "Red", format: "text" }).text, /12 -> 7/);
});

test("what the library says of a roster is kept", () => {
  const labelled = "name,side,type,weapon,colonel\nA,Blue,general,,Ney\nB,Red,infantry,rifled,\n";
  assert.match(tucker.newGame(labelled).warning, /colonel/);
  assert.throws(() => tucker.newGame("name,side\nA,Blue\n", { name: "mine.csv" }), /mine\.csv/);
});

test("a game or a clone that lay idle past the limit on open games goes on as it would have", () => {
  const begun = () => {
    const game = tucker.newGame("hedgerow", { seed: 3 });
    game.auto({ orders: 25 });
    game.undo();
    return [game, game.clone({ seed: 4 })];
  };
  const finished = (game) => (game.auto(), game.journal());
  const expected = begun().map(finished);
  const idle = begun();
  const undone = tucker.newGame(roster);
  undone.order(volley, { dice: "3561" });
  undone.undo();
  for (let i = 0; i < 1000; i++) tucker.newGame(roster);
  assert.deepEqual(idle.map(finished), expected);
  assert.notEqual(expected[0], expected[1]);
  assert.deepEqual(undone.redo().dice, [3, 5, 6, 1]);
});

test("one who asks for a side's view is never given the umpire's", () => {
  const game = tucker.newGame(roster);
  for (const method of ["show", "legal", "report"])
    assert.throws(() => game[method]({ side: undefined }), { where: "side" });
  for (const method of ["log", "journal"])
    assert.throws(() => game[method]({ side: "Red" }), /umpire's alone/);
  assert.throws(() => game.show(Promise.resolve({ side: "Red" })), TypeError);
});

test("a closed game says so", () => {
  const game = tucker.newGame(roster);
  game.close();
  game.close();
  assert.throws(() => game.show(), /closed/);
});
