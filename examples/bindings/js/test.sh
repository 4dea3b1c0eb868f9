#!/usr/bin/env bash
# Lints and builds the package, installs it in an empty folder, and tests it there.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

root=$PWD
here=$root/examples/bindings/js
find_native_command
bash "$here/build.sh"
(cd "$here" && npm run lint)

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
echo '{"type": "module"}' >package.json
npm install --offline --no-audit --no-fund "$root"/build/js/*.tgz
cp "$here"/tests/* "$root/tests/release/javascript-names.txt" .
"$here/node_modules/.bin/tsc" --noEmit --strict --module node16 --target es2022 types.mts types.cts
node --test ./*.test.js
