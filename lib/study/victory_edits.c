/* Changing a scenario's terms of victory: "OBJECTIVE.KEY" and "SIDE.breaks_at". */
#include "study/scenario_edits.h"

#include "game/victory.h"

static const char *const objective_keys[] = {"points", "at", "within", "held_by"};

static int find_objective(const ump_position *start, const char *name)
{
    const ump_victory *victory = start->scenario->victory;
    return victory ? ump_names_find(UMP_NAMES(victory->objectives, victory->objective_count), name)
                   : -1;
}

static int find_side(const ump_position *start, const char *name)
{
    return ump_names_find(UMP_NAMES(start->scenario->sides, 2), name);
}

bool ump_is_term_of_victory(const ump_position *start, const char *name)
{
    return find_objective(start, name) >= 0 || find_side(start, name) >= 0;
}

static json_t *plain_json(const char *text)
{
    ump_text plain = {0};
    ump_text_add(&plain, "%s", text);
    return ump_json_from_text(&plain);
}

/* In the scenario's own measure, or in percent if the army had no break point. */
static bool set_break_point(const ump_scenario_edit *edit, int side, const char *text)
{
    const ump_scenario *scenario = edit->start->scenario;
    bool by_units =
        scenario->victory && scenario->victory->break_points[side].measure == UMP_BREAKS_BY_UNITS;
    json_t *points = json_object_get(edit->scenario, "break_points");
    if (!points && json_object_set_new(edit->scenario, "break_points", points = json_object()) != 0)
        return false;
    const char *name = scenario->sides[side].name;
    for (void *at = json_object_iter(points); at; at = json_object_iter_next(points, at))
        if (find_side(edit->start, json_object_iter_key(at)) == side)
            name = json_object_iter_key(at);
    return json_object_set_new(
               points, name, json_pack("{so}", by_units ? "units" : "percent", plain_json(text))) ==
           0;
}

bool ump_edit_victory(const ump_scenario_edit *edit, const char *name, const char *key,
                      const char *text, ump_error **error)
{
    static const char *const side_keys[] = {"breaks_at"};
    int objective = find_objective(edit->start, name);
    ump_names keys = objective < 0 ? UMP_NAMES(side_keys, UMP_LENGTH(side_keys))
                                   : UMP_NAMES(objective_keys, UMP_LENGTH(objective_keys));
    int found = ump_names_find(keys, key);
    if (found < 0)
        return ump_fail_unknown(error, UMP_ERROR_NAME, name, "key", key, keys);
    if (objective < 0)
        return set_break_point(edit, find_side(edit->start, name), text) || ump_fail_memory(error);
    json_t *entry =
        json_array_get(json_object_get(edit->scenario, "objectives"), (size_t)objective);
    return json_object_set_new(entry, objective_keys[found], plain_json(text)) == 0 ||
           ump_fail_memory(error);
}
