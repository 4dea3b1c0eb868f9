/* What a game under some rules is made of, so that a host can build forms for armies and boards. */
#include "render/game.h"

#include "render/render.h"

static json_t *terrain_json(const ump_plan *plan)
{
    json_t *kinds = json_array();
    for (const ump_terrain_kind *kind = plan->terrain; kind < plan->terrain + plan->terrain_count;
         kind++)
        ump_json_push(&kinds, json_pack("{sssssb}", "name", kind->name, "colour", kind->colour,
                                        "edge", kind->edge));
    return kinds;
}

/* A code means nothing to an umpire, so it is left out. */
static json_t *traits_json(const ump_plan *plan)
{
    json_t *traits = ump_params_json(&plan->traits);
    for (int i = plan->traits.param_count - 1; i >= 0; i--)
        if (plan->codes >> i & 1)
            json_array_remove(traits, (size_t)i);
    return traits;
}

static json_t *plan_json(const ump_plan *plan)
{
    json_t *reply =
        json_pack("{ssss}", "ruleset", plan->rules->id, "strength", plan->strength_unit);
    if (plan->board_kind >= 0)
        ump_json_set_text(&reply, "board", ump_board_kind_names[plan->board_kind]);
    ump_json_set(&reply, "terrain", terrain_json(plan));
    ump_json_set(&reply, "sites", ump_json_names(UMP_NAMES(plan->sites, plan->site_count)));
    ump_json_set(&reply, "traits", traits_json(plan));
    ump_json_set(&reply, "states", ump_json_names(UMP_NAMES(ump_state_options, UMP_STATES)));
    ump_json_set(&reply, "phases", ump_json_names(UMP_NAMES(plan->phase_names, plan->phase_count)));
    return reply;
}

char *ump_describe_game(const ump_rules *rules, ump_error **error)
{
    ump_battle battle = {0};
    char *described = ump_battle_init(&battle, rules, rules->id, error)
                          ? ump_json_write(plan_json(&battle.plan), false, error)
                          : NULL;
    ump_battle_free(&battle);
    return described;
}
