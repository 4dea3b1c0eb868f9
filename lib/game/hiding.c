/* Hiding units and revealing them, on the umpire's word or because they fight. */
#include "game/hiding.h"

bool ump_has_hidden_units(const ump_position *position)
{
    for (int i = 0; i < position->unit_count; i++)
        if (ump_is_hidden(&position->units[i]))
            return true;
    return false;
}

static void remove_dummy(ump_play *play, ump_unit *dummy)
{
    ump_announce(play, "%s is a dummy, and is removed", dummy->name);
    ump_lose(play, dummy, UMP_NO_CAP);
    dummy->role = UMP_GONE;
}

void ump_reveal(ump_play *play, ump_unit *unit)
{
    if (ump_is_dummy(unit))
        remove_dummy(play, unit);
    else if (ump_is_hidden(unit) && ump_is_placed(unit))
        ump_announce(play, "%s is revealed at %s", unit->name, ump_place_name(play, unit->at));
    else if (ump_is_hidden(unit))
        ump_announce(play, "%s is revealed", unit->name);
    unit->hidden = UMP_UNSET;
}

void ump_shape_as_marker(const ump_board *board, ump_unit *unit)
{
    if (!board || board->kind != UMP_TABLE)
        return;
    unit->width = unit->depth = UMP_MARKER_SIZE;
    unit->facing = 0;
}

void ump_make_up_traits(const ump_plan *plan, ump_unit *unit)
{
    for (int i = 0; i < plan->traits.param_count; i++) {
        const ump_spec *spec = &plan->traits.params[i].spec;
        int one = ump_spec_numeric(spec) ? ump_min(ump_spec_scale(spec), spec->max) : 0;
        if (plan->traits.params[i].required && !ump_given(unit->traits[i]))
            unit->traits[i] = ump_max(spec->min, one);
    }
}

/* ---- On the umpire's word ---- */

ump_next ump_hide_units(ump_play *play)
{
    bool as_marker = *(const int *)play->params;
    int hiding = as_marker ? UMP_MARKER : UMP_UNKNOWN;
    UMP_EACH_OF(unit, &play->units) {
        if (ump_is_dummy(unit)) {
            ump_announce(play, "%s is a dummy, and stays a marker", unit->name);
            continue;
        }
        if (!ump_is_alive(unit))
            ump_refuse(play, NULL, "%s is out of the battle", unit->name);
        else if (unit->hidden == hiding)
            ump_warn(play, "%s was hidden in that way already", unit->name);
        else
            ump_announce(play, "%s is %s", unit->name, as_marker ? "shown as a marker" : "hidden");
        unit->hidden = hiding;
    }
    ump_say_by_umpire(play);
    return UMP_DONE;
}

ump_next ump_reveal_units(ump_play *play)
{
    UMP_EACH_OF(unit, &play->units) {
        if (!ump_is_hidden(unit))
            ump_warn(play, "%s was not hidden", unit->name);
        else if (ump_given(unit->arrives))
            ump_warn(play, "The enemy will not know of %s until it arrives", unit->name);
        ump_reveal(play, unit);
    }
    ump_say_by_umpire(play);
    return UMP_DONE;
}

void ump_settle_hiding(ump_play *play, ump_unit *unit, const ump_unit *before)
{
    if (unit->hidden == UMP_IN_THE_OPEN)
        unit->hidden = UMP_UNSET;
    if (ump_is_dummy(unit) && !ump_is_dummy(before))
        ump_refuse(play, NULL, "%s is a real unit. Make a dummy with 'add' and hidden=dummy",
                   unit->name);
    else if (ump_is_dummy(before) && (!ump_is_dummy(unit) || unit->side != before->side))
        ump_refuse(play, NULL, "%s is a dummy, which stands for nothing. To remove it, reveal it",
                   unit->name);
    /* Its old side knows where it is. */
    else if (unit->side != before->side && unit->hidden == before->hidden)
        ump_reveal(play, unit);
}

/* ---- By fighting ---- */

bool ump_stays_hidden(ump_referee *referee, const ump_unit *target)
{
    const struct ump_game_hooks *hooks = referee->plan->hooks;
    return hooks->stays_hidden && hooks->stays_hidden(&referee->play, target);
}

/* True for a dummy. */
static bool expose(ump_referee *referee, ump_unit *unit)
{
    bool is_dummy = ump_is_dummy(unit);
    if (ump_is_hidden(unit))
        UMP_EXPLAIN(&referee->play, ump_reading(&referee->play, NULL),
                    "%s cannot fire, fight or be attacked and stay hidden", unit->name);
    if (is_dummy)
        ump_join(&referee->found_dummies, unit);
    else
        ump_reveal(&referee->play, unit);
    return is_dummy;
}

void ump_remove_found_dummies(ump_referee *referee)
{
    UMP_EACH_OF(dummy, &referee->found_dummies)
        ump_reveal(&referee->play, dummy);
    referee->found_dummies.count = 0;
}

static void add_enemies_at(ump_play *play, ump_place place, ump_group *enemies)
{
    UMP_EACH_AT(unit, play, place)
        if (unit->side != play->unit->side && ump_in_play(unit))
            ump_join(enemies, unit);
}

/* Those that the order names, and any that share their cells. */
static ump_group attacked_units(ump_play *play)
{
    ump_group enemies = {0};
    UMP_EACH_OF(target, &play->targets) {
        if (target->side == play->unit->side)
            continue;
        ump_join(&enemies, target);
        add_enemies_at(play, target->at, &enemies);
    }
    if (ump_referee_of(play)->verb->varies_at && !play->target)
        add_enemies_at(play, play->at, &enemies);
    return enemies;
}

static ump_unit *first_real_unit(const ump_group *group)
{
    UMP_EACH_OF(unit, group)
        if (ump_is_listed(unit) && !ump_is_dummy(unit))
            return unit;
    return NULL;
}

/* An attack on a dummy falls on the troops that stand with it. */
static void pass_over_dummies(ump_referee *referee, ump_unit *troops)
{
    ump_play *play = &referee->play;
    ump_group targets = {0};
    ump_remove_found_dummies(referee);
    UMP_EACH_OF(target, &play->targets)
        ump_join(&targets, ump_is_listed(target) ? target : troops);
    play->targets = targets;
    play->target = targets.units[0];
}

/* The rules may oblige a unit that is in contact to attack, so there a dummy is found instead. */
static bool must_be_found(const ump_play *play, const ump_unit *dummy)
{
    return play->board && play->target && dummy == play->unit &&
           ump_within(play, dummy, play->target, play->board->kind != UMP_TABLE);
}

void ump_expose_attack(ump_referee *referee)
{
    ump_play *play = &referee->play;
    if (!play->unit)
        return;
    ump_group enemies = attacked_units(play);
    if (!enemies.count && !(referee->verb->varies_at && ump_is_place(play->at)))
        return;
    UMP_EACH_OF(enemy, &enemies)
        if (!ump_stays_hidden(referee, enemy))
            expose(referee, enemy);
    if (first_real_unit(&enemies))
        pass_over_dummies(referee, first_real_unit(&enemies));
    UMP_EACH_OF(unit, &play->units)
        if (expose(referee, unit) && !must_be_found(play, unit))
            ump_refuse(play, NULL, "%s is a dummy, and can only move", unit->name);
}

bool ump_expose_ruling(ump_referee *referee)
{
    ump_play *play = &referee->play;
    const ump_unit *unit = referee->asked_unit;
    const ump_unit *target = referee->asked_target;
    ump_names fields = ump_action_fields(referee->asked.action);
    if (!unit || (target ? target->side == unit->side
                         : ump_names_find(fields, ump_losses_names[UMP_DEFENDER]) < 0))
        return false;
    bool is_by_dummy = expose(referee, ump_numbered(play, ump_number_of(play, unit)));
    bool is_on_dummy = target && !ump_stays_hidden(referee, target) &&
                       expose(referee, ump_numbered(play, ump_number_of(play, target)));
    return is_by_dummy || is_on_dummy;
}
