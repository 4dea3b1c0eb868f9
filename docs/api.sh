#!/usr/bin/env bash
# Writes the API reference from the headers: bash docs/api.sh > docs/api.md
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../include/umpire"

echo "# API reference"
echo
echo "This page is made from the headers by \`docs/api.sh\`. The line under each function follows from"
echo "its signature, by the conventions in the first section."

awk '
function flush_comment() {
    if (comment != "") print "\n" comment
    comment = ""
}

function contract(declaration,    result, type, handles, count, parts, i, line) {
    result = declaration
    sub(/ump_[a-z_]*\(.*/, "", result)
    sub(/^UMP_API /, "", result)
    if (result ~ /^const .*\*/) line = "The result is borrowed."
    else if (result ~ /^char \*/) line = "You own the result: `ump_free`."
    else if (match(result, /^ump_[a-z]* \*/)) line = "You own the result: `" substr(result, 1, RLENGTH - 2) "_free`."
    else line = declaration ~ /_free\(/ ? "Takes over its argument." : "Nothing changes hands."

    if (declaration ~ /ump_error \*\*error\)/) {
        type = result ~ /\*/ ? "NULL" : result ~ /^bool/ ? "false" : result ~ /^int/ ? "-1" : "`UMP_FAILED`"
        line = line " Fails with " type ", and adds to `error`."
    } else if (declaration ~ /\(ump_turn /) line = line " A fault stops the turn."
    else if (result ~ /^char \*/) line = line " Fails with NULL."
    else line = line " Cannot fail."

    count = split(substr(declaration, index(declaration, "(") + 1), parts, /, */)
    for (i = 1; i <= count; i++)
        if (parts[i] ~ /^ump_[a-z]* \*[a-z]/) {
            sub(/^[^*]*\*/, "", parts[i])
            sub(/\).*/, "", parts[i])
            handles = handles (handles == "" ? "" : " and ") "`" parts[i] "`"
        }
    return line (handles == "" ? " Thread-safe." : " No other thread may be using " handles ".")
}

FNR == 1 { print "\n## " FILENAME }
/^#(if|endif|else|elif|include|define UMPIRE_)|^extern "C"|^}$/ && code == "" { next }
code == "" && /^(\/\*| \*)/ {
    text = $0
    sub(/^(\/\*| \*\/?) ?/, "", text)
    sub(/ ?\*\/$/, "", text)
    if (text ~ /^---- /) { gsub(/ ?---- ?| ----$/, "", text); text = "\n" text }
    comment = comment (comment == "" ? "" : "\n") text
    next
}
/^$/ && code == "" { flush_comment(); next }
{
    code = code (code == "" ? "" : "\n") $0
    depth += gsub(/[{]/, "{") - gsub(/[}]/, "}")
    bare = $0
    sub(/ *\/\*.*/, "", bare)
    if (depth > 0 || bare ~ /\\$/ || (code !~ /^#/ && bare !~ /[;}]$/)) next
    flush_comment()
    if (code !~ /^#define UMP_(API|PRINTF|PLUGIN_EXPORT)/) print "\n```c\n" code "\n```"
    gsub(/\n */, " ", code)
    if (code ~ /^UMP_API/) print "\n*" contract(code) "*"
    code = ""
}
' umpire.h base.h rules.h resolve.h describe.h odds.h report.h compare.h batch.h game.h battles.h position.h \
    orders.h call.h typing.h ruleset.h
