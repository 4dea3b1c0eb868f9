#!/usr/bin/env bash
# Lists the names that scripts and stored files depend on, for CI to compare with surface.txt.
# A line may be added there, and never taken away: bash surface.sh UMPIRE > surface.txt
set -euo pipefail
umpire=$1
export LC_ALL=C

list() {
    "$umpire" --help | sed -En 's/^  umpire ([a-z]+( [a-z]+)?).*/command \1/p; s/^  (--[a-z-]+).*/option \1/p'
    "$umpire" serve <"$(dirname "${BASH_SOURCE[0]}")/calls.jsonl" |
        jq -r '"reply \(.id) " + (paths(type | . != "object" and . != "array") | map(strings) | join("."))'
    "$umpire" rulesets --json |
        jq -r '.rulesets[] | "\(.id) " + ("variant " + .variants[], "scenario " + .scenarios[])'
    for id in $("$umpire" rulesets --json | jq -r '.rulesets[].id'); do
        "$umpire" describe "$id" --json | jq -r '
            def names: .name as $name | $name, "\($name) alias " + .aliases[]?, "\($name)=" + .options[]?.name;
            "\(.ruleset) " + (.actions[] | "\(.name) " + ("takes " + (.params[] | names), "gives " + .outcome[].name))'
        "$umpire" schema "$id" | jq -r --arg id "$id" '"\($id) key " + (.properties.set.properties | keys[])'
        "$umpire" game template "$id" | sed -n "1s/^/$id column /; 1s/,/\n$id column /gp"
    done
}

list | sort -u
