#!/usr/bin/env bash
# sizes.sh UMPIRE [JOB...] measures the command at the usual size of each input, at ten times that,
# and near its limit. It prints the table in docs/limits.md.
set -euo pipefail
umpire=$(realpath "$1")
shift
# shellcheck source=examples/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../examples/setup.sh"
install_packages time

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# measure JOB SIZE ARGUMENT... takes the best processor time of up to five runs, within ten seconds.
# Each run reads the file "input", and starts with any "start.jsonl" as "game.jsonl".
measure() {
    local TIMEFORMAT='%3U %3S' until=$((SECONDS + 10)) run
    : >runs
    for ((run = 0; run < 5 && SECONDS < until; run++)); do
        rm -f game.jsonl
        [ ! -f start.jsonl ] || cp start.jsonl game.jsonl
        { time command time -f %M -o peak "$umpire" "${@:3}" <input >/dev/null 2>told; } 2>>runs ||
            { cat told >&2 && return 1; }
    done
    awk -v job="$1" -v size="$2" -v peak="$(cat peak)" '
        NR == 1 || $1 + $2 < best { best = $1 + $2 }
        END { printf "| %s | %s | %.3f s | %.1f MB |\n", job, size, best, peak / 1024 }' runs
    rm -f start.jsonl
}

# chart COLUMNS ROWS
chart() {
    awk -v columns="$1" -v rows="$2" 'BEGIN {
        printf "d6"
        for (c = 1; c <= columns; c++) printf ",%d:1", c
        for (r = 1; r <= rows; r++) {
            printf "\n%d", r
            for (c = 1; c <= columns; c++) printf ",R%d", (r + c) % 20
        }
    }' >input
    measure "Odds from a chart" "$1 by $2" \
        odds crt combat attackers=7 defenders=3 --chart results=input
}

roster() {
    awk -v units="$1" 'BEGIN {
        print "name,side,type,weapon"
        for (i = 0; i < units; i++) print "Unit " i "," (i % 2 ? "Red" : "Blue") ",infantry,rifled"
    }' >input
    measure "A new game from a roster" "$1 units" game new game.jsonl --ruleset tucker --scenario input
}

# board SIDE UNITS: hexes with woods on every seventh, and the two sides in rows three hexes apart.
board() {
    awk -v side="$1" -v units="$2" 'BEGIN {
        printf "{\"format\": 1, \"ruleset\": \"1863\", \"sides\": [\"Blue\", \"Red\"], \"board\": "
        printf "{\"width\": %d, \"height\": %d, \"stagger\": \"even-low\", ", side, side
        printf "\"terrain\": {\"woods\": [\"0101\""
        for (i = 7; i < side * side; i += 7) printf ", \"%02d%02d\"", i % side + 1, i / side + 1
        printf "]}}, \"units\": ["
        for (i = 0; i < units; i++) {
            place = int(i / 2)
            row = int(side / 2) + (i % 2 ? -1 : 1) * (2 + int(place / side))
            printf "%s{\"name\": \"Unit %d\", \"side\": \"%s\", ", i ? ", " : "", i, i % 2 ? "Red" : "Blue"
            printf "%s, ", place % 5 ? "\"strength\": 6" : "\"type\": \"leader\""
            printf "\"at\": \"%02d%02d\", \"facing\": %d}", place % side + 1, row, i % 2 * 180
        }
        print "]}"
    }' >input
    "$umpire" game new start.jsonl --scenario input --seed 1 >/dev/null
    measure "10 automatic orders on hexes" "$1 by $1, $2 units" game auto game.jsonl --orders 10
}

# table UNITS: the two sides in ranks of 30, on the largest table. To show it lists their orders.
table() {
    awk -v units="$1" 'BEGIN {
        printf "{\"format\": 1, \"ruleset\": \"grant\", \"sides\": [\"Blue\", \"Red\"], "
        printf "\"board\": {\"width\": 240, \"height\": 240}, \"units\": ["
        for (i = 0; i < units; i++) {
            place = int(i / 2)
            south = 120 + (i % 2 ? -1 : 1) * (6 + 3 * int(place / 30))
            printf "%s{\"name\": \"Unit %d\", \"side\": \"%s\", ", i ? ", " : "", i, i % 2 ? "Red" : "Blue"
            printf "\"width\": 6, \"depth\": 1, "
            printf "\"at\": \"%g,%d\", \"facing\": %d}", 4 + 7.5 * (place % 30), south, i % 2 * 180
        }
        print "]}"
    }' >input
    measure "A new game on a table" "$1 units" game new game.jsonl --scenario input
}

# sweep ATTACKERS RANGES
sweep() {
    : >input
    measure "A sweep of two cases" "$(($1 * $2)) points" compare tucker fire weapon=rifled \
        --vary "attackers=1..$1" --vary "range=0.1..$(($2 / 10))..0.1" --against house-modifiers --csv
}

batch() {
    awk -v rows="$1" 'BEGIN {
        print "weapon,attackers,range"
        for (i = 0; i < rows; i++) print "rifled," i % 8 + 1 "," i % 16 + 1
    }' >input
    measure "A batch" "$1 rows" batch input --ruleset tucker --action fire --seed 1
}

journal() {
    awk -v orders="$1" 'BEGIN {
        printf "{\"call\": \"game.new\", \"ruleset\": \"crt\", \"seed\": 1, \"text\": \"name,side,strength"
        for (i = 0; i < 100; i++) printf "\\nU%d,%s,100000", i, i % 2 ? "Red" : "Blue"
        print "\"}"
        for (i = 0; i < orders; i++) {
            printf "{\"call\": \"game.order\", \"game\": 1, \"format\": \"text\", \"order\": "
            printf "\"combat U%d at U%d attacker_losses=1 defender_losses=1\"}\n", i % 50 * 2, i % 50 * 2 + 1
        }
        print "{\"call\": \"game.journal\", \"game\": 1}"
    }' | "$umpire" serve | tail -n 1 |
        sed 's/^.*"text": "//; s/\\n"}$//; s/\\n/\n/g; s/\\"/"/g' >start.jsonl
    : >input
    measure "Showing a game" "$(($(wc -l <start.jsonl) - 1)) orders, $(($(wc -c <start.jsonl) / 1024)) KB" \
        game show game.jsonl
}

# Rulings, odds and bad requests. In every thousand there are also new rules, and a whole small game.
serve() {
    awk -v requests="$1" 'BEGIN {
        for (i = 0; i < requests; i++) {
            step = i % 1000
            game = "\"game\": " int(i / 1000) + 1
            fire = "\"ruleset\": \"tucker\", \"request\": \"fire weapon=rifled range=5 attackers=" i % 8 + 1 "\""
            if (step == 0) call = "game.new\", \"scenario\": \"hedgerow\""
            else if (step == 1) call = "game.auto\", \"orders\": 3, " game
            else if (step == 2) call = "game.close\", " game
            else if (step == 3) call = "resolve\", \"set\": {\"weapons.rifled.long\": " 16 + i / 1e5 "}, " fire
            else if (i % 10 == 4) call = "odds\", " fire
            else if (i % 10 == 5) call = "resolve\", \"dice\": \"x\", " fire
            else call = "resolve\", " fire
            print "{\"id\": " i ", \"call\": \"" call "}"
        }
    }' >input
    measure "\`serve\`" "$1 requests" serve
}

declare -A sizes=([chart]="12,11 38,35 255,500" [roster]="40 400 2000" [board]="20,40 63,400 99,2000"
    [table]="20 200 2000" [sweep]="10,10 10,100 100,100" [batch]="1000 10000 1000000"
    [journal]="1000 10000 200000" [serve]="10000 100000 1000000")
[ $# -gt 0 ] || set -- chart roster board table sweep batch journal serve
for job in "$@"; do
    for size in ${sizes[$job]}; do
        IFS=, read -ra arguments <<<"$size"
        "$job" "${arguments[@]}"
    done
done
