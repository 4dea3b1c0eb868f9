"""Whole games."""

from __future__ import annotations

import copy
import os
from pathlib import Path
from typing import Any

import umpire
from support import ROSTER, Case, command, command_json, tucker, write

SHOT = "fire Foot at Ligne range=4"


def strength(game: umpire.Game, name: str) -> int:
    return next(int(unit["strength"]) for unit in game.position().units if unit["name"] == name)


class Games(Case):
    def test_a_game_is_the_commands_to_the_byte(self) -> None:
        command("game new theirs.jsonl --scenario hedgerow --seed 7")
        command("game auto theirs.jsonl --orders 60 --player careful")
        with tucker.new_game("hedgerow", seed=7, path=Path("ours.jsonl")) as game:
            game.auto(60, players="careful")
            self.assertEqual(game.journal(), Path("theirs.jsonl").read_text())
        self.assertEqual(Path("ours.jsonl").read_bytes(), Path("theirs.jsonl").read_bytes())

    def test_what_can_be_read_of_a_game_is_the_commands(self) -> None:
        command("game new g.jsonl --scenario hedgerow --seed 7")
        command("game auto g.jsonl --orders 36")
        game = umpire.open_game(Path("g.jsonl"))
        self.assertEqual(game.show(), command_json("game show g.jsonl"))
        self.assertEqual(game.legal("Howitzer"), command_json("game legal g.jsonl Howitzer"))
        self.assertEqual(game.report(), command_json("game report g.jsonl"))
        self.assertEqual(game.verify(), command_json("game verify g.jsonl"))
        self.assertEqual(game.log(2).log, game.log().log[-2:])
        self.assertFalse(game.verify(set={"casualty.unit": "stand"}).verified)
        command("game show g.jsonl --svg board.svg")
        self.assertEqual(game._repr_svg_(), Path("board.svg").read_text())

    def test_a_side_sees_only_what_it_knows(self) -> None:
        game = tucker.new_game("hedgerow")
        game.order("hide Militia")
        looks: list[Any] = [game.show, game.position, game.legal, game.report]
        for look in looks:
            self.assertIn("Militia", str(look()))
            self.assertNotIn("Militia", str(look(side="French")))
            with self.refused("unknown_name", "side"):
                look(side=None)
        self.assertEqual(game.sight("1,1", "4,5", facing="south").range, 5)
        self.assertIn("range", game.sight("Howitzer", "Militia"))
        with self.refused("bad_value", "'Militia' is not a place"):
            game.sight("Howitzer", "Militia", side="French")

    def test_orders_and_their_mending(self) -> None:
        # Twelve figures, and faces 1 to 6 cost 0, 0, 1, 1, 2 and 2 of them.
        game = tucker.new_game(write("armies.csv", ROSTER, "utf-16"))
        self.assertEqual(game.odds(SHOT).mean["defender_losses"], 4)
        self.assertEqual(game.order(SHOT, dice=[1, 3, 5, 6]).outcome["defender_losses"], 5)
        self.assertEqual(strength(game, "Ligne"), 7)
        game.undo()
        self.assertEqual(strength(game, "Ligne"), 12)
        self.assertEqual(game.order(SHOT + " modifier=0", same_dice=True).dice, [1, 3, 5, 6])
        game.undo()
        game.redo(dice=[1, 1, 1, 3])
        self.assertEqual(strength(game, "Ligne"), 11)
        game.amend(game.log().log[0]["line"], SHOT, dice=[6, 6, 1, 1])
        self.assertEqual(strength(game, "Ligne"), 8)

    def test_skip_and_a_longer_undo(self) -> None:
        game = tucker.new_game("hedgerow")
        phases = game.skip().phases
        self.assertEqual(game.position().active, "French")
        game.undo(phases)
        self.assertEqual(game.log().log, [])

    def test_forbidden_and_bad_orders_change_nothing(self) -> None:
        game = tucker.new_game(text=ROSTER)
        before = game.journal()
        self.assertEqual(game.order("fire Foot at Ligne range=40").status, "not_allowed")
        with self.refused("unknown_name", "Guard"):
            game.order("fire Guard at Ligne range=4")
        with self.refused("bad_value", "at least 1"):
            game.auto(0)
        self.assertEqual(game.journal(), before)
        self.assertIsNone(game._repr_svg_())

    def test_a_game_has_its_rules_changes(self) -> None:
        game = tucker.changed(set={"weapons.rifled.long": 40}).new_game(text=ROSTER)
        expected = tucker.resolve("fire weapon=rifled attackers=4 range=16", seed=5)
        self.assertEqual(game.order("fire Foot at Ligne range=40", seed=5).dice, expected.dice)

    def test_a_journal_stays_put_when_the_folder_changes(self) -> None:
        game = tucker.new_game(text=ROSTER, path="битва.jsonl", system_dice=True)
        os.mkdir("elsewhere")
        os.chdir("elsewhere")
        game.order("loss Ligne 2")
        self.assertEqual(strength(umpire.open_game("../битва.jsonl"), "Ligne"), 10)

    def test_another_programs_orders_bring_a_warning(self) -> None:
        game = tucker.new_game(text=ROSTER, path="g.jsonl")
        command("game order g.jsonl loss Ligne 3")
        with self.assertWarns(umpire.UmpireWarning):
            self.assertEqual(strength(game, "Ligne"), 9)

    def test_bad_files(self) -> None:
        with self.refused("bad_file", "absent.jsonl"):
            umpire.open_game("absent.jsonl")
        with self.refused("bad_file", "hedgerow"):
            tucker.new_game(Path("hedgerow"))
        with self.refused("bad_file", "is for '1870'"):
            tucker.new_game("brickworks")

    def test_a_closed_game_is_refused_and_its_clones_live_on(self) -> None:
        with tucker.new_game(text=ROSTER) as game:
            clone = game.clone()
        game.close()
        with self.refused("bad_usage", "is closed"):
            game.show()
        self.assertEqual(strength(clone, "Foot"), 12)
        with self.assertRaisesRegex(TypeError, "clone"):
            copy.copy(clone)

    def test_any_number_of_clones_play_alike_from_one_seed(self) -> None:
        game = tucker.new_game("hedgerow", seed=1)
        game.auto(30)
        clones = [game.clone(seed=9) for _ in range(100)]
        self.assertEqual(clones[0].auto(), clones[-1].auto())
        self.assertEqual(clones[0].journal(), clones[-1].journal())
        self.assertEqual(len(game.log().log), 30)

    def test_games_by_number_are_only_for_the_bare_call(self) -> None:
        number = umpire.call("game.new", scenario="hedgerow").game_id
        self.assertEqual(umpire.call("game.sight", game=number, from_="1,1", to="4,5").range, 5)
        umpire.call("game.close", game=number)
        with self.refused("bad_usage", "new_game()"):
            tucker.call("game.new", scenario="hedgerow")
        with self.refused("bad_usage", "clone()"):
            tucker.new_game("hedgerow").call("game.clone")
