/* What units give to a request without being asked, and what an outcome leaves in their traits. */
#include "game/declared.h"

/* A value of `from` as a value of `to`. UMP_UNSET, with the order stopped, if that has no such. */
static int convert(ump_play *play, const ump_unit *unit, const ump_spec *from, int value,
                   const ump_spec *to)
{
    const char *word = ump_given(value) ? ump_value_word(from, value) : NULL;
    if (!ump_given(value) || (from->options && from->options == to->options))
        return value;
    if (!word)
        return ump_rescale(value, ump_spec_scale(from), ump_spec_scale(to));
    int option = ump_names_find(ump_spec_options(to), word);
    if (option >= 0)
        return to->options[option].value;
    ump_turn_fail(play->run, UMP_ERROR_VALUE, "%s would be '%s' for %s, which is not an option",
                  to->name, word, unit->name);
    return UMP_UNSET;
}

static int value_of(ump_play *play, const ump_unit *unit, ump_feed feed, const ump_spec *spec)
{
    if (feed.kind == UMP_FROM_TRAIT)
        return convert(play, unit, &ump_section_of(play)->traits.params[feed.index].spec,
                       unit->traits[feed.index], spec);
    if (feed.kind == UMP_FROM_STATE)
        return unit->state;
    if (!ump_given(unit->full) || !ump_given(unit->strength))
        return UMP_UNSET;
    int count = feed.kind == UMP_FROM_STRENGTH ? unit->strength : unit->full;
    return ump_rescale(feed.kind == UMP_FROM_LOST ? count - unit->strength : count, 1,
                       ump_spec_scale(spec));
}

static int total_of(ump_play *play, const ump_unit *unit, ump_feed feed, const ump_spec *spec)
{
    const ump_group *group = feed.side == UMP_ATTACKER ? &play->units : &play->targets;
    if (!feed.adds_up || !ump_in_group(group, unit))
        return value_of(play, unit, feed, spec);
    long long total = 0;
    UMP_EACH_OF(member, group)
        total += ump_given_or(value_of(play, member, feed, spec), 0);
    return ump_rescale(total, 1, 1);
}

static bool has_terrain(const ump_play *play, const ump_unit *unit, const ump_unit *enemy, int kind)
{
    if (!ump_section_of(play)->terrain[kind].edge)
        return ump_ground(play, unit) >> kind & 1;
    return enemy && ump_given(ump_distance(play, unit, enemy)) &&
           ump_terrain_before(play->board, unit, enemy) >> kind & 1;
}

static void feed_param(ump_referee *referee, int index, const ump_unit *const units[UMP_SIDES],
                       bool tells_why)
{
    ump_play *play = &referee->play;
    const ump_action_def *action = referee->asked.action;
    const ump_spec *spec = &action->params[index].spec;
    ump_feed feed = ump_order_rules_of(play, action)->feeds[index];
    const ump_unit *unit = units[feed.side];
    if (feed.kind == UMP_UNFED || !unit)
        return;
    if (feed.kind != UMP_FROM_TERRAIN) {
        int value = total_of(play, unit, feed, spec);
        referee->asked_values[index] = ump_given_or(value, referee->asked_values[index]);
        return;
    }
    /* A move takes its terrain from the way that it goes. */
    if ((action->kind == UMP_MOVE && ump_is_declared_game(play)) ||
        !has_terrain(play, unit, units[!feed.side], feed.index))
        return;
    referee->asked_values[index] = true;
    if (tells_why && ump_section_of(play)->terrain[feed.index].edge)
        UMP_EXPLAIN(play, NULL, "'%s' applies, since it lies between %s and %s", spec->name,
                    units[UMP_ATTACKER]->name, units[UMP_DEFENDER]->name);
    else if (tells_why)
        UMP_EXPLAIN(play, NULL, "'%s' applies, since that is the ground of %s", spec->name,
                    unit->name);
}

static void weigh_modifier(ump_referee *referee, int index, const ump_unit *const units[UMP_SIDES],
                           bool tells_why)
{
    ump_play *play = &referee->play;
    const ump_param *flag = &referee->asked.action->params[index];
    const ump_condition *when = flag->modifier->when;
    int side = ump_owner_of(flag);
    if (!ump_condition_holds(play, when, units[side], units[!side]))
        return;
    referee->asked_values[index] = true;
    if (tells_why)
        UMP_EXPLAIN(play, ump_by_figure(play->run, &flag->modifier->figure),
                    "'%s' applies, since %s", flag->spec.name,
                    ump_why_it_holds(play, when, units[side], units[!side]));
}

/* Where a trait gives `attackers` or `defenders`, losses still come out of the units' strength. */
static void count_steps(ump_referee *referee, ump_side side, const ump_unit *unit)
{
    static const char *const factors[UMP_SIDES] = {"attackers", "defenders"};
    const ump_action_def *action = referee->asked.action;
    const ump_feed *feeds = ump_order_rules_of(&referee->play, action)->feeds;
    int factor = ump_find_param(action, factors[side]);
    int steps = action->strengths[side];
    if (!unit || steps < 0 || factor < 0 || feeds[factor].kind != UMP_FROM_TRAIT)
        return;
    referee->asked.has_factor[side] = true;
    ump_feed strength = {.kind = UMP_FROM_STRENGTH, .side = (int)side, .adds_up = true};
    int total = total_of(&referee->play, unit, strength, &action->params[steps].spec);
    if (feeds[steps].kind == UMP_UNFED && total > 0)
        referee->asked_values[steps] = ump_min(total, UMP_MOST_COUNT);
}

void ump_feed_request(ump_referee *referee, bool tells_why)
{
    const ump_action_def *action = referee->asked.action;
    const ump_unit *const units[UMP_SIDES] = {referee->asked_unit, referee->asked_target};
    for (int side = 0; side < UMP_SIDES; side++)
        count_steps(referee, side, units[side]);
    for (int i = 0; i < action->param_count; i++) {
        if (!ump_is_open_param(referee, i))
            continue;
        feed_param(referee, i, units, tells_why);
        if (action->params[i].modifier && action->params[i].modifier->when)
            weigh_modifier(referee, i, units, tells_why);
    }
}

/* If the umpire gives the outcome, what he leaves out must not wipe a trait. */
static bool is_left_out(const ump_referee *referee, int field)
{
    if (!ump_is_outcome_given(referee) || referee->verb->action != referee->asked.action)
        return false;
    const ump_order *order = referee->order;
    for (int i = 0; i < order->setting_count; i++)
        if (order->settings[i].kind == UMP_GIVEN_OUTCOME && order->settings[i].index == field)
            return false;
    return true;
}

/* The parameter that shows the ruling a trait of one unit of that side, or -1. */
static int param_showing(const ump_play *play, const ump_action_def *action, int trait, int side)
{
    const ump_feed *feeds = ump_order_rules_of(play, action)->feeds;
    for (int i = 0; i < action->param_count; i++)
        if (feeds[i].kind == UMP_FROM_TRAIT && feeds[i].index == trait && feeds[i].side == side &&
            !feeds[i].adds_up)
            return i;
    return -1;
}

bool ump_is_running_count(const ump_play *play, const ump_action_def *action, int param)
{
    const ump_order_rules *order = ump_order_rules_of(play, action);
    ump_feed feed = order->feeds[param];
    if (feed.kind != UMP_FROM_TRAIT || !ump_spec_numeric(&action->params[param].spec))
        return false;
    for (int i = 0; i < action->field_count; i++) {
        int side;
        ump_trait_for(action->fields[i].spec.name, &side);
        if (order->writes[i] == feed.index && side == feed.side)
            return true;
    }
    return false;
}

/* A ruling sees one value of a trait, so each of several units takes the change that it made. */
static void write_trait(ump_play *play, const ump_group *group, int side, int trait, int after)
{
    const ump_referee *referee = ump_referee_of(play);
    const ump_action_def *action = referee->asked.action;
    const ump_spec *spec = &referee->plan->traits.params[trait].spec;
    int param = group->count > 1 && !ump_is_outcome_given(referee)
                    ? param_showing(play, action, trait, side)
                    : -1;
    int before = param < 0 ? UMP_UNSET
                           : convert(play, *group->units, &action->params[param].spec,
                                     referee->asked.values[param], spec);
    UMP_EACH_OF(unit, group) {
        int *value = &unit->traits[trait];
        if (ump_spec_numeric(spec) && ump_given(before) && ump_given(after) && ump_given(*value))
            *value =
                ump_max(spec->min,
                        ump_min(spec->max, ump_rescale((long long)*value + after - before, 1, 1)));
        else if (!ump_given(before) || after != before)
            *value = after;
    }
}

void ump_write_traits(ump_play *play, const int *outcome, const ump_group *units,
                      const ump_group *targets)
{
    const ump_referee *referee = ump_referee_of(play);
    const ump_action_def *action = referee->asked.action;
    for (int i = 0; i < action->field_count; i++) {
        const ump_field *field = &action->fields[i];
        int trait = ump_order_rules_of(play, action)->writes[i];
        int side;
        if (trait < 0 || is_left_out(referee, i))
            continue;
        ump_trait_for(field->spec.name, &side);
        const ump_group *group = side == UMP_ATTACKER ? units : targets;
        if (group->count)
            write_trait(play, group, side, trait,
                        convert(play, *group->units, &field->spec, outcome[field->slot],
                                &referee->plan->traits.params[trait].spec));
    }
}

void ump_set_traits(const ump_order_rules *order, ump_unit *unit)
{
    for (int i = 0; i < UMP_MOST_TRAITS; i++)
        unit->traits[i] = ump_given_or(order->sets[i], unit->traits[i]);
}
