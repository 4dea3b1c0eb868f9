#!/usr/bin/env bash
# Installs what is missing, builds Umpire, and shows a ruling from each ruleset.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

show() {
    printf '\n$ umpire %s\n' "$*"
    build/bin/umpire "$@"
}

install_packages "${build_packages[@]}"
echo "Building in $PWD/build"
# The tests need Check. A build folder that is already set up keeps its own choice.
[ -f build/CMakeCache.txt ] || first_time=-DBUILD_TESTING=OFF
cmake -S . -B build --log-level=WARNING ${first_time:+"$first_time"} >/dev/null
cmake --build build --target umpire_cli --parallel "$(cores)" >build/quickstart.log 2>&1 || {
    cat build/quickstart.log >&2
    exit 1
}

show morschauser melee attacker=line-infantry defender=light-infantry --dice 3,4
show 1870 fire weapon=chassepot attackers=2 range=1 cover=woods --dice 4,6
show tucker fire weapon=rifled attackers=4 range=7.5 --dice 3,5,6,1
show 1863 sight from=2920 to=2917 obstacle=2918 from_level=2 to_level=1
show grant move unit=infantry mode=column terrain=uphill+woods
show odds tucker fire weapon=rifled attackers=4 range=7.5

printf '\nThe command is %s. Try it with --help.\n' "$PWD/build/bin/umpire"
