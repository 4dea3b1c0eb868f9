#!/usr/bin/env bash
# Records the playthroughs again, with the command given. Do so only when play is meant to change.
set -euo pipefail
umpire=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/playthroughs"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A playthrough's first line is its scenario, its seed and perhaps a setting.
for file in *.txt; do
    read -r scenario seed setting <"$file"
    "$umpire" game new "$scratch/$file" --scenario "$scenario" --seed "$seed" \
        ${setting:+--set "$setting"} >/dev/null
    "$umpire" game auto "$scratch/$file" --json >/dev/null
    {
        echo "$scenario $seed${setting:+ $setting}"
        jq -r 'select(.order) | .sum[:8] + " " + .order' "$scratch/$file"
    } >"$file"
done
