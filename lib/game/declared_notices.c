/* What a new game warns of: names in declared rules that look meant for the board, and miss it. */
#include "game/declared.h"

bool ump_has_unmeasured_distance(const ump_play *play, const ump_action_def *action)
{
    return action->kind == UMP_COMBAT && !ump_given(ump_order_rules_of(play, action)->reach) &&
           ump_measured_param(action, "range") < 0 && ump_measured_param(action, "distance") >= 0 &&
           ump_order_rules_of(play, action)->feeds[ump_find_param(action, "distance")].kind ==
               UMP_UNFED;
}

static unsigned terrain_in(const ump_condition *condition)
{
    if (!condition)
        return 0;
    bool is_ground = condition->kind == UMP_IF_TERRAIN || condition->kind == UMP_IF_BEHIND;
    unsigned terrain = is_ground ? condition->mask : 0;
    for (int i = 0; i < condition->part_count; i++)
        terrain |= terrain_in(&condition->parts[i]);
    return terrain;
}

/* The terrain that units may be in or behind, and that no ruling hears of. */
static unsigned idle_terrain(const ump_rules *rules)
{
    const ump_game_section *game = rules->game;
    unsigned used = game->impassable;
    for (int i = 0; i < rules->modifier_count; i++)
        used |= terrain_in(rules->modifiers[i].when);
    for (int i = 0; i < rules->action_count; i++) {
        const ump_order_rules *order = &game->orders[i];
        used |= terrain_in(order->unless) | terrain_in(order->when);
        for (int param = 0; param < rules->actions[i].param_count; param++)
            if (order->feeds[param].kind == UMP_FROM_TERRAIN)
                used |= 1U << order->feeds[param].index;
    }
    return ((1U << game->terrain_count) - 1) & ~used;
}

static void list_name(ump_text *list, const char *name)
{
    ump_text_add(list, "%s%s", list->length ? ", " : "", name);
}

static void warn_of_idle_modifiers(ump_play *play, const ump_action_def *action, unsigned idle)
{
    ump_referee *referee = ump_referee_of(play);
    const ump_feed *feeds = ump_order_rules_of(play, action)->feeds;
    ump_text *modifiers = ump_scratch(referee);
    ump_text *terrain = ump_scratch(referee);
    for (int i = 0; i < action->param_count; i++) {
        const ump_param *param = &action->params[i];
        if (param->is_for_chart && param->spec.type == UMP_FLAG && feeds[i].kind == UMP_UNFED)
            list_name(modifiers, param->spec.name);
    }
    for (int kind = 0; idle >> kind; kind++)
        if (idle >> kind & 1)
            list_name(terrain, ump_section_of(play)->terrain[kind].name);
    if (*ump_scratch_words(referee, modifiers))
        ump_warn(play,
                 "Some modifiers of the chart for '%s' match no terrain (%s), and some terrain "
                 "turns on no modifier (%s). The board applies a modifier only if it has the "
                 "terrain's name",
                 action->name, ump_text_string(modifiers), ump_scratch_words(referee, terrain));
}

void ump_warn_of_missed_names(ump_play *play)
{
    const ump_rules *rules = ump_referee_of(play)->plan->rules;
    if (!play->board || !ump_is_declared_game(play))
        return;
    unsigned idle = idle_terrain(rules);
    for (int i = 0; i < rules->action_count; i++) {
        const ump_action_def *action = &rules->actions[i];
        if (idle)
            warn_of_idle_modifiers(play, action, idle);
        if (ump_has_unmeasured_distance(play, action))
            ump_warn(play,
                     "'%s' needs contact, since it has no 'range'. If it is for shooting, rename "
                     "its parameter 'distance' to 'range', which the board measures",
                     action->name);
    }
}
