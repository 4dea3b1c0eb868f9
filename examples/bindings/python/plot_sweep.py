"""Plots how many rifles it takes to win a firefight. Usage: plot_sweep.py PAGE.html"""

import sys
from pathlib import Path

import umpire

if len(sys.argv) != 2:
    sys.exit(__doc__)

sweep = umpire.rules("tucker").compare(
    "firefight",
    attacker_weapon="rifled",
    defender_weapon="smoothbore",
    defenders=4,
    range=7,
    finish=True,
    vary={"attackers": range(1, 7)},
    against="attacker_weapon=smoothbore",
)
Path(sys.argv[1]).write_text(sweep.render("html"), encoding="utf-8")

for row in sweep.rows:
    if row["case"] == "base":
        print(f"{row['attackers']} against 4 stands of muskets: {row['attacker_wins']:.1%}")
