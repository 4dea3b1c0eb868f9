/* The engine of a build that has no Lua. */
#include "resolve/turn.h"
#include "rules/catalog.h"

#ifndef UMP_WITH_LUA

static const char missing[] =
    "needs a script, but this Umpire was built without Lua 5.4. Install it "
    "(on Debian, liblua5.4-dev), and build Umpire again";

static ump_next resolve(ump_turn *turn, const void *figures, const void *params, void *outcome)
{
    (void)figures;
    (void)params;
    (void)outcome;
    if (turn->skips_scripts)
        return ump_turn_without_script(turn);
    ump_turn_fail(turn, UMP_ERROR_USAGE, "%s", missing);
    return UMP_DONE;
}

static bool check(const ump_rules *rules, ump_error **error)
{
    return ump_fail(error, UMP_ERROR_USAGE, rules->id, "%s", missing);
}

void ump_catalog_allow_scripts(ump_catalog *catalog)
{
    static const ump_script_engine engine = {resolve, NULL, NULL, check, NULL};
    if (catalog)
        catalog->engine = &engine;
}

#endif
