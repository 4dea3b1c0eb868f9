"""Variants, charts, settings and users' own rulesets."""

from __future__ import annotations

import json
import pickle
from pathlib import Path
from typing import Any

import umpire
from support import CLUB, VOLLEY, Case, command, command_json, tucker, write

WEAPONS = "weapons,short,long\ncarbine,3,6\nsmoothbore,5,10\nrifled,9,30\n"
CLUB_FIRE = "fire attackers=3 weapon=rifle range=10 cover"


def reach(rules: umpire.Rules) -> int:
    shots = rules.compare("fire weapon=rifled attackers=1", vary="range=1..40").rows
    return max(int(shot["range"]) for shot in shots if shot["status"] == "resolved")


def variant_file(name: str, **members: Any) -> Path:
    return write(name, json.dumps({"format": 1, **members}))


class Changes(Case):
    def test_each_form_of_variant(self) -> None:
        variant = {"format": 1, "set": {"weapons.rifled.long": 21}}
        path = write("long.json", json.dumps(variant), "utf-8-sig")
        forms: list[Any] = [variant, json.dumps(variant), path, ("house-modifiers", path)]
        for form in forms:
            self.assertEqual(reach(umpire.rules("tucker", variants=form)), 21)

    def test_each_form_of_chart(self) -> None:
        forms: list[Any] = [WEAPONS, write("mine.csv", WEAPONS, "utf-8-sig"), "mine.csv"]
        for form in forms:
            self.assertEqual(reach(umpire.rules("tucker", charts={"weapons": form})), 30)

    def test_a_variant_brings_the_files_beside_it(self) -> None:
        write("house/weapons.csv", WEAPONS)
        write("house/fire.lua", "function actions.fire(p, out, base)\r\n"
              "  return base(p, {reroll = 'ones'})\r\nend\r\n")
        path = variant_file("house/v.json", script="fire.lua", charts={"weapons": "weapons.csv"})
        rules = umpire.rules("tucker", variants=path, scripts=True)
        expected = command_json(f"odds tucker {VOLLEY} --variant", path)
        self.assertEqual(rules.odds(VOLLEY).outcomes, expected["outcomes"])
        self.assertEqual(reach(rules), 30)
        with self.refused("bad_file", "scripts=True"):
            umpire.rules("tucker", variants=path)

    def test_changes_add_up_and_leave_the_first_rules_alone(self) -> None:
        settings = {"weapons.rifled.long": 20}
        first = tucker.changed(set=settings, variants="house-modifiers")
        settings["weapons.rifled.long"] = 39
        second = first.changed(set={"weapons.carbine.long": 7}, variants="automatic-modifiers")
        third = second.changed(set={"weapons.rifled.long": 22})
        self.assertEqual(list(map(reach, (tucker, first, second, third))), [16, 20, 20, 22])
        expected = command_json(
            "rules tucker --variant house-modifiers --variant automatic-modifiers "
            "--set weapons.carbine.long=7 --set weapons.rifled.long=22"
        )
        self.assertEqual(third.call("rules").variant, expected)
        self.assertEqual(reach(pickle.loads(pickle.dumps(third))), 22)

    def test_strict_rules_refuse_house_values(self) -> None:
        request = "morale men=12 lost=3"
        strict = umpire.rules("grant", strict=True)
        self.assertEqual(strict.resolve(request).status, "needs_value")
        self.assertIn("house", strict.changed(strict=False).resolve(request).basis)

    def test_bad_changes_are_refused_at_once_with_their_place(self) -> None:
        for path, code, text in (
            (Path("absent.json"), "bad_file", "absent.json: cannot be read"),
            (write("cut.json", '{\n"format":'), "bad_file", "cut.json, line 2, column 10"),
            (write("list.json", "[]"), "bad_file", "list.json: must hold a JSON object"),
            (write("deep.json", "[" * 200_000), "over_limit", "deep.json"),
            (write("twice.json", '{"set": {}, "set": {}}'), "bad_file", '"set" twice'),
            (write("old.json", '{"name": "Wörth"}', "cp1252"), "bad_file", "is not in UTF-8"),
            (variant_file("key.json", set={"wepons": 1}), "unknown_name", "key.json"),
            (variant_file("up.json", script="../a.lua"), "bad_file", "in this one's folder"),
        ):
            with self.subTest(path), self.refused(code, text):
                tucker.changed(variants=path)
        with self.refused("bad_file", "pathlib.Path"):
            tucker.changed(variants="club.json")


class OwnRules(Case):
    def test_each_form_of_ruleset(self) -> None:
        packed = command("pack", CLUB)
        expected = command_json(f"club {CLUB_FIRE} --seed 4 --rules", CLUB)
        for form in (CLUB, CLUB / "rules.json", write("club.json", packed), json.loads(packed)):
            club = umpire.rules(form, scripts=True)
            self.assertEqual((club.id, club.resolve(CLUB_FIRE, seed=4)), ("club", expected))

    def test_asking_for_scripts_once_does_not_turn_them_on_for_all(self) -> None:
        changed = umpire.rules(CLUB, scripts=True).changed(set={"save_on": 4})
        # Three dice hit on a half, and half of the hits are saved.
        self.assertEqual(changed.odds(CLUB_FIRE).mean["defender_losses"], 0.75)
        with self.refused("bad_usage", "scripts=True"):
            umpire.rules(CLUB).resolve(CLUB_FIRE)
        with self.refused("bad_usage", "scripts are off"):
            umpire.call("resolve", rules=command("pack", CLUB), request=CLUB_FIRE)

    def test_a_journal_runs_its_script_only_once_asked(self) -> None:
        roster = "name,side,strength,weapon\nA,Blue,3,rifle\nB,Red,3,musket\n"
        game = umpire.rules(CLUB, scripts=True).new_game(text=roster)
        with self.refused("bad_usage", "scripts=True"):
            umpire.open_game(text=game.journal()).order("fire A at B range=5")
        clones = [game.clone() for _ in range(70)]
        for allowed in (clones[0], clones[-1], umpire.open_game(text=game.journal(), scripts=True)):
            ruling = allowed.order("fire A at B range=5", dice=[4, 6, 1])
            self.assertEqual(ruling.outcome["defender_losses"], 2)

    def test_faults_name_their_file(self) -> None:
        write("club/rules.json", (CLUB / "rules.json").read_text())
        write("club/rules.lua", "function actions.fire(p, out)\n  out = = 1\nend\n")
        with self.assertRaises(umpire.UmpireError) as caught:
            umpire.rules(Path("club"), scripts=True)
        self.assertIn("club/rules.lua, line 2", caught.exception.where)
        with self.refused("bad_file", "absent: cannot be opened"):
            umpire.rules(Path("absent"))
        with self.refused("bad_file", "null character"):
            umpire.rules(Path(f"{CLUB}\0more"))
