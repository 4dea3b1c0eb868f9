#include "study/players.h"

#include <string.h>

static const char *const player_names[] = {
    [UMP_SIMPLE_PLAYER] = "simple", [UMP_CAREFUL_PLAYER] = "careful"};

enum { BOTH_SIDES = 2 };

static int find(ump_names names, const char *kind, const char *given, ump_error **error)
{
    int found = ump_names_find(names, given);
    if (found < 0)
        ump_fail_unknown(error, UMP_ERROR_NAME, "player", kind, given, names);
    return found;
}

/* Notes the player in `given`, under its side or under BOTH_SIDES. */
static bool read_player(const ump_scenario *scenario, const char *typed, int *given,
                        ump_error **error)
{
    const char *equals = strrchr(typed, '=');
    ump_text name = {0};
    ump_text_write(&name, typed, equals ? (size_t)(equals - typed) : 0);
    int side = equals ? find(UMP_NAMES(scenario->sides, 2), "side", ump_text_string(&name), error)
                      : BOTH_SIDES;
    if (!ump_text_end(&name, error) || side < 0)
        return false;
    if (given[side] >= 0)
        return ump_fail(error, UMP_ERROR_VALUE, "player",
                        "is given twice for %s. Give one for each side, as in %s=%s",
                        equals ? scenario->sides[side].name : "both sides", scenario->sides[0].name,
                        player_names[UMP_CAREFUL_PLAYER]);
    given[side] = find(UMP_NAMES(player_names, UMP_LENGTH(player_names)), "player",
                       equals ? equals + 1 : typed, error);
    return given[side] >= 0;
}

bool ump_read_players(const ump_scenario *scenario, const char *const *typed,
                      ump_player_kind kinds[2], ump_error **error)
{
    int given[BOTH_SIDES + 1] = {-1, -1, -1};
    for (; typed && *typed; typed++)
        if (!read_player(scenario, *typed, given, error))
            return false;
    for (int side = 0; side < 2; side++) {
        int kind = given[side] >= 0 ? given[side] : given[BOTH_SIDES];
        if (kind >= 0)
            kinds[side] = (ump_player_kind)kind;
    }
    return true;
}

json_t *ump_players_json(const ump_scenario *scenario, const ump_player_kind kinds[2])
{
    return json_pack("{ssss}", scenario->sides[0].name, player_names[kinds[0]],
                     scenario->sides[1].name, player_names[kinds[1]]);
}

void ump_write_players(const ump_scenario *scenario, const ump_player_kind kinds[2], ump_text *text)
{
    if (kinds[0] == kinds[1])
        ump_text_add(text, "Both players are '%s'.", player_names[kinds[0]]);
    else
        ump_text_add(text, "The players are '%s' for %s and '%s' for %s.", player_names[kinds[0]],
                     scenario->sides[0].name, player_names[kinds[1]], scenario->sides[1].name);
    ump_text_put(text, " They are programs, not people.");
}
