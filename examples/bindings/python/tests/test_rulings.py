"""Rulings, the values that they take, and bad input."""

from __future__ import annotations

import json
import pickle
from array import array
from decimal import Decimal
from fractions import Fraction
from typing import Any

import umpire
from support import VOLLEY, Case, command_json, tucker

CLASHING = {
    "format": 1,
    "id": "clash",
    "actions": {"fire": {"params": {"dice": {}, "seed": {}}, "outcome": {"probability": {}}}},
    "script": [
        "function actions.fire(p, out)",
        "  out.probability = p.seed + pool{'To hit', dice = p.dice, at_least = 4}",
        "end",
    ],
}


class Rulings(Case):
    def test_seeded_rulings_of_every_action_are_the_commands(self) -> None:
        count = 0
        for ruleset in umpire.rulesets():
            rules = umpire.rules(ruleset["id"])
            for action in rules.describe().actions:
                words = [word.partition("=") for word in action["example"].split()]
                params: dict[str, Any] = {name: value or True for name, _, value in words}
                line = f"{rules.id} {action['name']} {action['example']} --seed"
                for seed in range(count, count + 8):
                    ruling = rules.resolve(action["name"], seed=seed, **params)
                    self.assertEqual(ruling, command_json(line, seed), line)
                count += 8
        self.assertGreater(count, 300)

    def test_the_largest_seed(self) -> None:
        expected = command_json(f"tucker {VOLLEY} --seed", 2**64 - 1)
        self.assertEqual(tucker.resolve(VOLLEY, seed=2**64 - 1), expected)

    def test_rulings_without_a_seed_differ(self) -> None:
        self.assertGreater(len({tuple(tucker.resolve(VOLLEY).dice) for _ in range(20)}), 5)

    def test_a_forbidden_action_is_a_result(self) -> None:
        ruling = tucker.resolve("fire", weapon="rifled", attackers=4, range=17)
        self.assertEqual((ruling.status, ruling.outcome), ("not_allowed", {}))

    def test_no_dice_are_not_the_librarys_dice(self) -> None:
        self.assertEqual(tucker.resolve(VOLLEY, dice=[]).needs["dice"], 4)

    def test_from_is_written_with_an_underscore(self) -> None:
        expected = command_json("1870 melee attackers=4 defenders=4 from=flank --seed 1")
        found = umpire.rules("1870").resolve("melee attackers=4 defenders=4", from_="flank", seed=1)
        self.assertEqual(found, expected)

    def test_parameters_that_have_our_names(self) -> None:
        rules = umpire.rules(CLASHING, scripts=True)
        by_keyword = rules.resolve("fire", dice_=3, seed_=10, dice=[4, 1, 6])
        self.assertEqual(by_keyword.outcome, {"probability": 12})
        self.assertEqual(rules.resolve("fire", {"dice": 3, "seed": 10}, dice=[4, 1, 6]), by_keyword)
        row = rules.odds("fire", dice_=1, seed_=10).rows[0]
        self.assertEqual((row["probability"], row["probability_"]), (10, 0.5))

    def test_other_kinds_of_number_and_list(self) -> None:
        expected = command_json("tucker fire weapon=rifled attackers=2 range=7.5 --dice 3,4")
        forms: list[tuple[Any, Any]] = [
            (7.5, "3,4"),
            (Fraction(15, 2), range(3, 5)),
            (Decimal("7.5"), array("i", [3, 4])),
        ]
        for distance, dice in forms:
            ruling = tucker.resolve(
                "fire", weapon="rifled", attackers=2, range=distance, modifier=None, dice=dice
            )
            self.assertEqual(ruling, expected)

    def test_a_reply_is_a_plain_dictionary_too(self) -> None:
        reply = umpire.call("resolve", ruleset="tucker", request=VOLLEY, id={"any": "Wörth"})
        self.assertEqual(reply.id, {"any": "Wörth"})
        self.assertIn("verdict", dir(reply))
        self.assertEqual(json.loads(json.dumps(reply)), pickle.loads(pickle.dumps(reply)))
        with self.assertRaisesRegex(AttributeError, "'needs'.*verdict"):
            reply.needs


class BadInput(Case):
    def test_an_error_has_the_librarys_faults(self) -> None:
        with self.assertRaises(umpire.UmpireError) as caught:
            tucker.resolve("fire", weapon="bow", attackers="many", range=7)
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.code, error.where), ("bad_value", "weapon"))
        self.assertIn("smoothbore", error.message)
        self.assertEqual([fault["where"] for fault in error.errors], ["weapon", "attackers"])
        self.assertEqual(str(error).splitlines()[0], f"weapon: {error.message}")

    def test_unknown_names(self) -> None:
        with self.refused("unknown_name", "tucker"):
            umpire.rules("tuker")
        with self.refused("unknown_name", "rnage"):
            tucker.resolve(VOLLEY, rnage=3)
        with self.refused("unknown_name", "resolv"):
            umpire.call("resolv")

    def test_nothing_is_given_twice(self) -> None:
        with self.refused("bad_value", "modifier: is given twice"):
            tucker.resolve(VOLLEY, {"modifier": 1}, modifier=2)
        with self.refused("bad_value", "ruleset: is given twice"):
            tucker.call("describe", ruleset="grant")

    def test_values_that_json_cannot_hold(self) -> None:
        for value in (float("nan"), object(), b"1"):
            with self.refused("bad_value", "resolve: "):
                tucker.resolve(VOLLEY, modifier=value)
        with self.refused("bad_value", "params: must be a mapping"):
            tucker.resolve("fire", "range=7")  # type: ignore[arg-type]

    def test_a_null_character_does_not_cut_a_request_short(self) -> None:
        with self.refused("bad_file", "request"):
            tucker.resolve(VOLLEY + "\0 modifier=1")

    def test_input_that_is_of_no_use_gets_a_warning_at_the_callers_line(self) -> None:
        with self.assertWarnsRegex(umpire.UmpireWarning, "seed") as caught:
            tucker.resolve(VOLLEY, dice=[1, 2, 3, 4], seed=1)
        self.assertEqual(caught.filename, __file__)

    def test_a_batch_with_a_bad_row_keeps_the_others(self) -> None:
        batch = tucker.call("batch", text="action,unit\nmove,infantry\nmove,camel\n")
        self.assertEqual(batch.status, "error")
        self.assertIn("May move 6 inches", batch.text)
