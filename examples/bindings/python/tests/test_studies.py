"""Odds, comparisons, battles and the questions: their replies, rows and renderings."""

from __future__ import annotations

import csv
import pickle
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any

import umpire
from support import ROSTER, VOLLEY, Case, command, command_json, morschauser, tucker, write

FIGHT = "firefight attackers=4 defenders=5"
LIMITS: dict[str, Any] = {"finish": True, "rounds": 9, "attacker_breaks": 2, "defender_breaks": 3}
LIMIT_FLAGS = "--finish --rounds 9 --attacker-breaks 2 --defender-breaks 3"


class Replies(Case):
    def test_odds(self) -> None:
        expected = command_json(f"odds morschauser {FIGHT} {LIMIT_FLAGS} --simulate 500 --seed 3")
        self.assertEqual(morschauser.odds(FIGHT, simulate=500, seed=3, **LIMITS), expected)

    def test_odds_that_are_too_large(self) -> None:
        huge = "firefight attackers=1500 defenders=1500"
        with self.refused("over_limit", "simulate"):
            morschauser.odds(huge, finish=True)
        self.assertEqual(morschauser.odds(huge, finish=True, or_simulate=5).trials, 5)
        self.assertEqual(morschauser.compare(huge, finish=True, or_simulate=5).method, "simulated")

    def test_compare(self) -> None:
        expected = command_json(
            f"compare morschauser {FIGHT} {LIMIT_FLAGS} --vary attackers=3..4 --against defenders=6"
        )
        sweeps: list[Any] = ["attackers=3..4", {"attackers": "3..4"}, {"attackers": range(3, 5)}]
        for vary in sweeps:
            found = morschauser.compare(FIGHT, vary=vary, against="defenders=6", **LIMITS)
            self.assertEqual(found, expected)

    def test_a_sweep_over_lists(self) -> None:
        rules, request = umpire.rules("1870"), "fire weapon=chassepot attackers=2 range=1"
        expected = command_json(f"compare 1870 {request} --vary cover=woods,woods+wall")
        found = rules.compare(request, vary={"cover": ["woods", ["woods", "wall"]]})
        self.assertEqual(found, expected)
        with self.refused("bad_value", "has a comma"):
            rules.compare(request, vary={"cover": ["woods,wall"]})

    def test_cases_from_files(self) -> None:
        variant = write("short.json", '{"format": 1, "set": {"weapons.rifled.short": 6}}')
        chart = write("short.csv", "weapons,short,long\ncarbine,1,2\nsmoothbore,1,2\nrifled,2,4\n")
        cases: list[Any] = [variant, {"name": "chart", "charts": {"weapons": chart}}]
        rows = tucker.compare(VOLLEY, against=cases).rows
        self.assertEqual(
            [(row["case"], row["status"]) for row in rows],
            [("base", "resolved"), ("short.json", "resolved"), ("chart", "not_allowed")],
        )
        changes = tucker.diff(variant, action="fire").changes
        self.assertEqual([(change["from"], change["to"]) for change in changes], [(8, 6)])

    def test_diff(self) -> None:
        expected = command_json("diff 1870 fire --against literal-cover")
        self.assertEqual(umpire.rules("1870").diff("literal-cover", action="fire"), expected)

    def test_solve(self) -> None:
        expected = command_json(
            f"solve morschauser {FIGHT} {LIMIT_FLAGS} --for attackers=1..8 "
            "--outcome attacker_wins --target 0.4"
        )
        found = morschauser.solve(
            FIGHT, for_="attackers=1..8", outcome="attacker_wins", target=0.4, **LIMITS
        )
        self.assertEqual(found, expected)

    def test_rank(self) -> None:
        expected = command_json(f"rank morschauser {FIGHT} {LIMIT_FLAGS} --outcome attacker_wins")
        self.assertEqual(morschauser.rank(FIGHT, outcome="attacker_wins", **LIMITS), expected)
        expected = command_json(f"rank tucker {VOLLEY} --only weapons,casualty.unit")
        self.assertEqual(tucker.rank(VOLLEY, only=["weapons", "casualty.unit"]), expected)

    def test_describe(self) -> None:
        self.assertEqual(tucker.describe("fire").render(), command("describe tucker fire"))
        self.assertEqual(umpire.rulesets(), command_json("rulesets")["rulesets"])

    def test_battles(self) -> None:
        expected = command_json("battles --scenario hedgerow --games 6 --seed 2 --player simple")
        found = tucker.battles("hedgerow", games=6, seed=2, players="simple", threads=2)
        self.assertEqual(found, expected)


class Rows(Case):
    def assert_flat(self, rows: list[dict[str, Any]]) -> None:
        self.assertEqual(len({tuple(row) for row in rows}), 1)
        kinds = {type(cell) for row in rows for cell in row.values()}
        self.assertLessEqual(kinds, {int, float, str, bool, type(None)})

    def test_odds_are_those_of_the_printed_table(self) -> None:
        throws = Counter(sum(costs) for costs in product([0, 0, 1, 1, 2, 2], repeat=4))
        rows = tucker.odds(VOLLEY).rows
        self.assert_flat(rows)
        self.assertEqual(
            {row["defender_losses"]: Fraction(row["fraction"]) for row in rows},
            {losses: Fraction(count, 6**4) for losses, count in throws.items()},
        )
        self.assertEqual(tucker.odds("fire weapon=rifled attackers=1 range=70").rows, [])

    def test_a_simulation_has_the_ends_of_its_intervals(self) -> None:
        odds = tucker.odds(VOLLEY, simulate=100)
        ends = [[row["probability_low"], row["probability_high"]] for row in odds.rows]
        self.assertEqual(ends, [outcome["interval"] for outcome in odds.outcomes])

    def test_a_sweep_agrees_with_the_commands_csv(self) -> None:
        line = f"compare morschauser {FIGHT} --finish --vary attackers=2..4 --against defenders=2"
        expected = list(csv.DictReader(command(line, "--csv").splitlines()))
        sweep = morschauser.compare(
            FIGHT, finish=True, vary="attackers=2..4", against="defenders=2"
        )
        self.assert_flat(sweep.rows)
        self.assertEqual([row["case"] for row in sweep.rows], [row["variant"] for row in expected])
        for row, theirs in zip(sweep.rows, expected):
            for column in ("attackers", "attacker_wins", "mean_defender_losses", "expected_rounds"):
                self.assertAlmostEqual(row[column], float(theirs[column]))

    def test_what_cannot_happen_is_0_and_what_is_forbidden_is_none(self) -> None:
        request = "fire weapon=rifled attackers=1 morale"
        rows = tucker.compare(request, vary={"range": [3, 70], "defender_strength": [2, 9]}).rows
        self.assert_flat(rows)
        # One die takes two figures on a 5 or a 6, and never nine.
        eliminated = [row["chances_defender_state_eliminated"] for row in rows]
        self.assertAlmostEqual(eliminated[0], 1 / 3)
        self.assertEqual(eliminated[1:], [0, None, None])

    def test_battles_agree_with_the_commands_csv(self) -> None:
        rows = tucker.battles(
            "hedgerow", games=6, seed=1, players="simple",
            vary={"turns": [2, 3]}, against="without=Militia",
        ).rows
        self.assert_flat(rows)
        text = command(
            "battles --scenario hedgerow --games 6 --seed 1 --player simple "
            "--vary turns=2,3 --against without=Militia --csv"
        )
        figures = list(csv.DictReader(text.splitlines()))
        for column, key in (("losses_French", ("losses", "French")), ("mean_turns", ("turns", ""))):
            expected = [one for one in figures if (one["measure"], one["side"]) == key]
            self.assertEqual(
                [(row["case"], row["turns"]) for row in rows],
                [(one["case"], int(one["turns"]) if one["turns"] else None) for one in expected],
            )
            for row, theirs in zip(rows, expected):
                self.assertAlmostEqual(row[column], float(theirs["value"]), places=5)
                self.assertAlmostEqual(row[f"{column}_low"], float(theirs["low"]), places=5)


class Renderings(Case):
    def test_a_notebook_gets_the_commands_plot_without_its_style_sheet(self) -> None:
        command(f"compare tucker {VOLLEY} --vary attackers=1..4 --html page.html")
        page = Path("page.html").read_text(encoding="utf-8")
        sweep = tucker.compare(VOLLEY, vary="attackers=1..4")
        self.assertEqual(sweep.render("html"), page)
        shown = sweep._repr_html_() or ""
        self.assertIn(page[page.index("viewBox") : page.index("</svg>")], shown)
        self.assertNotIn("<style", shown)

    def test_odds_and_battles_are_plotted_and_keep_users_text_as_text(self) -> None:
        self.assertIn("<svg", tucker.odds(VOLLEY)._repr_html_() or "")
        case = {"name": "<img src=x></main>", "set": {"turns": 2}}
        shown = tucker.battles("hedgerow", games=2, players="simple", against=case)._repr_html_()
        self.assertIn("<svg", shown or "")
        self.assertIn("&lt;img src=x", shown or "")
        self.assertNotIn("<img", shown or "")

    def test_a_simulation_is_rendered_from_its_own_seed(self) -> None:
        odds = pickle.loads(pickle.dumps(tucker.odds(VOLLEY, simulate=300)))
        expected = command(f"odds tucker {VOLLEY} --simulate 300 --csv --seed", odds.seed)
        self.assertEqual(odds.render("csv"), expected)

    def test_battles_that_ran_out_of_time_are_rendered_as_far_as_they_went(self) -> None:
        battles = tucker.battles("hedgerow", games=10**6, players="simple", seconds=1)
        first = next(csv.DictReader(battles.render("csv").splitlines()))
        self.assertTrue(battles.cancelled)
        self.assertEqual(int(first["games"]), battles.games)
        self.assertAlmostEqual(float(first["value"]), battles.wins["British"], places=5)

    def test_formats_that_a_report_lacks(self) -> None:
        self.assertIsNone(tucker.describe()._repr_html_())
        for format in ("svg", "json"):
            with self.refused("bad_usage", "format"):
                tucker.odds(VOLLEY).render(format)

    def test_the_odds_of_an_order_are_never_rendered_for_a_later_position(self) -> None:
        game = tucker.new_game(text=ROSTER)
        early, late = (game.odds("fire Foot at Ligne range=4") for _ in range(2))
        self.assertIn("<svg", early._repr_html_() or "")
        game.order("loss Foot 6")
        self.assertIsNone(late._repr_html_())
        with self.refused("bad_usage", "has moved on"):
            late.render()
