#!/usr/bin/env bash
# Cross-builds umpire.exe and umpire.dll into build/windows, zips them, and tries them under Wine.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_packages cmake make dpkg-dev gcc-mingw-w64-x86-64 wine wine64 zip
samples=$PWD/tests/samples
out=$PWD/build/windows
work=$PWD/build/windows-work
fetch_dependencies "$work/sources"

cmake -S . -B "$work/build" -DBUILD_TESTING=OFF -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_C_FLAGS=-D__USE_MINGW_ANSI_STDIO=1 \
    -DUMPIRE_JANSSON_SOURCE="$jansson" -DUMPIRE_CSV_SOURCE="$libcsv" \
    -DUMPIRE_UTF8PROC_SOURCE="$utf8proc" -DUMPIRE_LUA_SOURCE="$lua"
cmake --build "$work/build" --parallel "$(cores)" --target umpire_cli broadside

rm -rf "$out"
mkdir -p "$out/include/umpire" "$out/licences"
cp "$work"/build/bin/umpire.{exe,dll} "$work/build/libumpire.dll.a" README.md "$out"
x86_64-w64-mingw32-strip "$out"/umpire.{exe,dll}
cp include/umpire/*.h "$out/include/umpire"
cp LICENSE "$out/licences/umpire.txt"
cp "$jansson/LICENSE" "$out/licences/jansson.txt"
cp "$utf8proc/LICENSE.md" "$out/licences/utf8proc.txt"
write_lua_licence "$out/licences/lua.txt"
# libcsv is compiled in, so its licence asks that its source goes along.
cp "$libcsv"/{COPYING.LESSER,libcsv.c,csv.h} "$out/licences"
(cd "$out" && zip -qr umpire-windows.zip .)

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
mkdir -p "$work/play"
cd "$work/play"
rm -f ./*.jsonl

# expect TEXT ARGUMENT... runs the command, whose output must hold the text.
expect() {
    wine "$out/umpire.exe" "${@:2}" >output
    grep -F -m 1 -- "$1" output || {
        cat output
        return 1
    }
}

expect "3 men killed" 1870 fire weapon=chassepot attackers=2 range=1 cover=woods --dice 4,6
expect "Turn 1" game new "Wörth-битва.jsonl" --scenario hedgerow --seed 1
expect "The game is over" game auto "Wörth-битва.jsonl"
expect "as recorded" game verify "Wörth-битва.jsonl"
test -s "Wörth-битва.jsonl"
expect "20 games" battles --scenario chapel-farm --games 20 --threads 2 --player simple
expect "Turn 1" game new fresh.jsonl --scenario shuttered-town --system-dice
expect "Played 40" game auto fresh.jsonl --orders 40
expect "1 battery knocked out" broadside fire attackers=2 target=frigate range=3 --dice 4,5 \
    --plugin "$work/build/examples/plugin/broadside.dll"

# Windows converts these itself. 0x81 means nothing in Windows-1252, and reads as U+FFFD.
printf 'name,side,type\n\x8Cuvre\x81,Blue,infantry\nFoot,Red,infantry\n' >western.csv
expect "Œuvre�" game new western.jsonl --ruleset tucker --scenario western.csv
for order in LE BE; do
    printf 'name,side,type\nŁucznicy𝔸,Blue,infantry\nFoot,Red,infantry\n' |
        iconv -f UTF-8 -t "UTF-16$order" >wide.csv
    expect "Łucznicy𝔸" game new "$order.jsonl" --ruleset tucker --scenario wide.csv
done
expect "Łucznicy𝔸 loses 1" game order LE.jsonl loss łucznicy 1

# refused TEXT ARGUMENT... runs the command, which must fail and say the text.
refused() {
    if wine "$out/umpire.exe" "${@:2}" >output 2>&1; then return 1; fi
    grep -F -- "$1" output
}

rm -f page.html twin.html twin.json
cp "Wörth-битва.jsonl" other.jsonl
echo '{"format": 1}' >club.json
ln club.json twin.json
refused "journal" game report "Wörth-битва.jsonl" --html "WÖRTH-битва.JSONL"
refused "journal" game show "Wörth-битва.jsonl" --svg other.jsonl
refused "which this command reads" sheet tucker --variant club.json --html '.\twin.json'
cmp "Wörth-битва.jsonl" other.jsonl
expect "May move" odds tucker move unit=infantry --html NUL
expect "May move" odds tucker move unit=infantry --html page.html
expect "May move" odds tucker move unit=heavy-cavalry --html page.html
grep -q "8 inches" page.html
ln page.html twin.html
expect "May move" odds tucker move unit=infantry --html page.html
grep -q "6 inches" twin.html

rm -rf Règles club
expect "Règles" new Règles --like buckets
wine "$out/umpire.exe" check Règles
cp -r "$samples/club" club
fire=(club fire attackers=3 weapon=rifle range=10 cover --rules club --dice "4,6,2,5,1")
expect "Defender loses 1" "${fire[@]}"
printf 'function actions.fire(p, out)\r\n  out.defender_losses = p.range + nil\r\nend\r\n' >slip.lua
printf 'function actions.fire(p, out)\n\n  while true do end\nend\n' >endless.lua
for name in slip endless; do
    echo "{\"format\": 1, \"script\": \"$name.lua\"}" >"$name.json"
done
refused "slip.lua, line 2: attempt to perform arithmetic" "${fire[@]}" --variant slip.json
refused "endless.lua, line 3: the script has not ended" "${fire[@]}" --variant endless.json
echo "Made $out/umpire-windows.zip"
