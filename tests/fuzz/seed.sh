#!/usr/bin/env bash
# seed.sh UMPIRE FOLDER writes the fuzzers' first inputs into FOLDER/TARGET, and their
# dictionaries into FOLDER/words and FOLDER/lua-words. Each fuzz_TARGET.c describes its input.
set -euo pipefail
export LC_ALL=C
umpire=$1
folder=$2
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
mkdir -p "$folder"/{request,distance,rules,variant,chart,scenario,journal,batch,call,script,packed}

# seed TARGET [LINE...] makes one input of those lines and then standard input.
seed() {
    local file
    file=$(mktemp "$folder/new.XXXXXX")
    { [ $# -eq 1 ] || printf '%s\n' "${@:2}"; } >"$file"
    cat >>"$file"
    mv "$file" "$folder/$1/$(cksum <"$file" | tr ' ' -)"
}

# The example file of that name in the manual.
example() {
    sed -n "/^\`\`\`[a-z]* $1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" docs/*.md
}

# The first request for each action and each set of keys, with the dice that follow it.
seed_requests() {
    awk -v folder="$folder/request" '
        /^[a-z0-9]/ {
            close(file)
            sub(/ -[->].*/, "")
            keys = $0
            gsub(/=[^ ]*/, "", keys)
            file = seen[keys]++ ? "" : folder "/" NR
            sub(/ /, "\n")
            if (file) print >file
        }
        file && $1 == "dice" { sub(/:.*/, ""); print $2 >file; close(file); file = "" }
    ' tests/cases/*.txt
    seed request tucker fire 3,5,6,1 <<<"rif 4 7 1/2 mod=-1"
    seed request 1870 values "" <<<"2 2 front+flank"
}

# seed_game RULESET ORDERS OPTION... plays so many orders. Its last few are also given afresh.
seed_game() {
    local game=$folder/game.jsonl
    "$umpire" game new "$game" --ruleset "$1" --seed 1 "${@:3}" >/dev/null
    "$umpire" game auto "$game" --orders "$2" >/dev/null
    {
        head -n -6 "$game"
        echo
        tail -n 6 "$game" | sed -E 's/.*"order":"(([^"\\]|\\.)*)".*/\1/; s/\\(.)/\1/g'
    } | seed journal
    "$umpire" game undo "$game" >/dev/null
    seed journal <"$game"
    rm "$game"
}

seed_ruleset() {
    local id=$1 file slot slots
    seed rules "$id" <"rulesets/$id/rules.json"
    "$umpire" rules "$id" --json | seed variant "$id"
    "$umpire" game template "$id" | seed scenario "$id"
    for file in "rulesets/$id"/variants/*.json; do
        [ ! -f "$file" ] || seed variant "$id" <"$file"
    done
    for file in "rulesets/$id"/scenarios/*.json; do
        [ -f "$file" ] || continue
        seed scenario "$id" <"$file"
        seed_game "$id" 8 --scenario "$file"
        seed_game "$id" 60 --scenario "$file"
    done
    slots=$("$umpire" chart "$id" '?' 2>&1 | sed 's/.*Choose from: //; s/,//g' || true)
    for slot in $slots; do
        "$umpire" chart "$id" "$slot" --csv | seed chart "$id" "$slot"
    done
}

# seed_roster RULESET ORDERS OPTION...: a game with no board, and orders with ; between them.
# A journal records the names of its files, which must be the same on every run.
seed_roster() {
    "$umpire" game template "$1" >"$folder/roster.csv"
    (cd "$folder" &&
        "$umpire" game new game.jsonl --scenario roster.csv --ruleset "$1" --seed 1 "${@:3}" >/dev/null)
    printf '\n%s\n' "${2//;/$'\n'}" | cat "$folder/game.jsonl" - | seed journal
    rm "$folder/game.jsonl" "$folder/roster.csv"
}

seed_requests
for file in rulesets/*/rules.json; do
    id=$(basename "$(dirname "$file")")
    seed_ruleset "$id"
    seed_roster "$id" 'fire 1st-blue at "1st Red" range=2;next;melee 1st-blue against 1st-red anyway
loss 1st-red 1;set 1st-red state=routed facing=ne;set turn=3 active=Red;next'
    seed_roster "$id" 'split 1st-blue Wing strength=1 parent=Van;add Ney side=Red type=general arrives=2
set Van player=Ann;note Wing tired;rename Wing Flank;merge Flank at 1st-blue;set 1st-red side=Neutral'
    seed_roster "$id" 'hide 1st-red marker;add Decoy side=Red hidden=dummy;write Red hold;hide 1st-blue
fire 1st-blue at marker-b1 range=2;fire 1st-blue at marker-b2 range=2 anyway;reveal 1st-red'
done
example club.json >"$folder/club.json"
cp tests/release/format-1/chart.csv "$folder/terrain.csv"
example ford.csv >"$folder/ford.csv"
seed_roster tucker 'fire 1st-blue at 1st-red range=2 smoke defender_losses=2' --strict \
    --variant house-modifiers --variant club.json --set howitzer.hit_on=4
seed_roster crt 'combat 1st-blue against 1st-red line=woods' --chart results=terrain.csv
seed_roster crt 'combat 1st-blue against 1st-red table=assault town morale=green' --chart results=ford.csv

seed variant tucker <"$folder/club.json"
for file in assault.csv ford.csv spoilt.csv; do
    example "$file" | seed chart crt results
done
example armies.csv | seed scenario tucker
example wood.json | seed scenario ""
example turn.csv | seed batch tucker fire
example requests.jsonl | seed call

samples=tests/release/format-1
seed variant tucker <"$samples/variant.json"
seed chart crt results <"$samples/chart.csv"
seed chart tucker weapons <"$samples/table.csv"
seed scenario "" <"$samples/scenario.json"
seed scenario tucker <"$samples/roster.csv"
seed batch "" "" <"$samples/batch.csv"
seed journal <"$samples/crt.jsonl"
seed journal <"$samples/tucker.jsonl"
seed journal <"$samples/armies.jsonl"
seed journal <"$samples/victory.jsonl"
example battle.csv | seed scenario tucker
example corps.csv | seed scenario crt
example hill.json | seed scenario ""
example night.json | seed scenario ""
example ambush.csv | seed scenario tucker
seed journal <"$samples/hidden.jsonl"

for file in tests/samples/*/ rulesets/starters/*/; do
    "$umpire" pack "$file" | seed packed
done
seed script own <tests/samples/skirmish/rules.lua
seed script skirmish <tests/samples/skirmish/rules.lua

# In these files, a line of dashes ends each input.
for file in tests/fuzz/seeds/*.txt; do
    awk -v stem="$folder/$(basename "$file" .txt)/own-" '
        /^---$/ { close(stem (count++ + 0)); next }
        { print >(stem (count + 0)) }' "$file"
done
for value in 7.5 7,5 '7 1/2"' 7½in 19,05cm 1,500 -2 3-4+6 yes none c4 0203 BB10 '12,5;30' north-east \
    range=2..8..0.5 cover=none,woods+wall; do
    printf %s "$value" | seed distance
done

grep -rhoE '"[a-z][a-z0-9_.=-]{1,24}"' lib rulesets | sort -u >"$folder/words"
{
    grep -rhoE '"[a-z_]{2,24}"' lib/script
    printf '"%s"\n' "function() " " end" "local " "return " "if " " then " "for _, v in " " do " \
        "while " " and " " or " "not " " .. " " == " "..." "<close>" "goto " "p." "out." "base(p)"
} | sort -u >"$folder/lua-words"
