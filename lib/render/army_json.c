/* The units, formations and totals of `show --json`. */
#include "render/army.h"

#include "scenario/values.h"

#include <stdlib.h>

static json_t *name_json(ump_formation formation)
{
    ump_text name = {0};
    ump_write_formation(formation, &name);
    return ump_json_from_text(&name);
}

/* The whole path cannot be called "formation", which some rulesets have as a trait. */
static json_t *unit_json(const ump_position *position, const ump_unit *unit)
{
    json_t *object = ump_all_values_json(position, unit);
    const char *path = ump_path_of(unit);
    if (*path && ump_find_param(&position->scenario->plan->traits, UMP_PARENT) < 0)
        ump_json_set(&object, UMP_PARENT, name_json((ump_formation){unit, (int)strlen(path)}));
    ump_json_set_text(&object, "path", path);
    return object;
}

static json_t *totals_json(const char *side, ump_totals totals)
{
    return json_pack("{sssisIsIsI}", "side", side, "units", totals.units, "strength",
                     (json_int_t)totals.strength, "full", (json_int_t)totals.full, "to_arrive",
                     (json_int_t)totals.to_arrive);
}

static json_t *formation_json(const char *side, const ump_army_line *line)
{
    ump_formation formation = line->formation;
    int above = ump_formation_start(formation) - (int)strlen(UMP_WITHIN);
    json_t *object = totals_json(side, line->totals);
    ump_json_set(&object, "name", name_json(formation));
    ump_json_set(&object, "path",
                 json_stringn(ump_path_of(formation.member), (size_t)formation.length));
    if (above > 0)
        ump_json_set(&object, UMP_PARENT, name_json((ump_formation){formation.member, above}));
    return object;
}

void ump_add_armies_json(const ump_position *position, json_t **reply)
{
    json_t *units = json_array();
    json_t *formations = json_array();
    json_t *totals = json_array();
    UMP_EACH_UNIT_IN(unit, position)
        ump_json_push(&units, unit_json(position, unit));
    for (int side = 0; side < ump_count_armies(position); side++) {
        if (!ump_has_totals(position, side))
            continue;
        ump_army army = ump_muster(position, side);
        for (int i = 0; i < army.count; i++)
            if (!army.lines[i].unit)
                ump_json_push(&formations, formation_json(army.name, &army.lines[i]));
        ump_json_push(&totals, army.failed ? NULL : totals_json(army.name, army.totals));
        free(army.lines);
    }
    ump_json_set(reply, "units", units);
    ump_json_set(reply, "formations", formations);
    ump_json_set(reply, "totals", totals);
}
