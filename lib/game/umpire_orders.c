/* The umpire has the last word: he may set any value, and enter losses settled at the table. */
#include "game/hiding.h"
#include "game/labels.h"

void ump_say_by_umpire(ump_play *play)
{
    ump_referee_of(play)->overrules = true;
    UMP_EXPLAIN(play, ump_by_umpire(play->run), "Entered by the umpire");
}

/* Strength and state are kept in step, whichever of them was set. */
static void reconcile(ump_play *play, ump_unit *unit, const ump_unit *before)
{
    if (before->strength == 0 && unit->strength == 0 && unit->full &&
        (unit->state != UMP_ELIMINATED || ump_is_placed(unit)))
        ump_turn_fail(play->run, UMP_ERROR_VALUE, "%s has nothing left. Set its strength too",
                      unit->name);
    if (unit->state == UMP_ELIMINATED && before->state != UMP_ELIMINATED)
        unit->strength = 0;
    if (unit->strength > 0 && unit->state == UMP_ELIMINATED)
        unit->state = UMP_HOLDS;
    if (unit->strength > unit->full && unit->strength == before->strength) {
        ump_warn(play, "%s had a strength of %d, which is cut to its new full strength of %d",
                 unit->name, unit->strength, unit->full);
        unit->strength = unit->full;
    } else if (unit->strength > unit->full) {
        ump_warn(play,
                 "%d is more than the full strength of %s, which was %d and is raised to match. If "
                 "that is a slip, undo it",
                 unit->strength, unit->name, unit->full);
        unit->full = unit->strength;
    }
    ump_lose(play, unit, 0);
}

void ump_label_with(ump_play *play, const ump_label **labels, const char *key, const char *text)
{
    if (!ump_put_label(labels, key, text, &ump_referee_of(play)->labels))
        ump_referee_run_out(ump_referee_of(play));
    else if (ump_count_labels(*labels) > UMP_MOST_LABELS)
        ump_turn_fail(play->run, UMP_ERROR_LIMIT, "would give a unit more than %d labels",
                      UMP_MOST_LABELS);
}

/* A formation of the unit's side goes by its own name, and any other name makes a new one. */
static void join_formation(ump_play *play, ump_unit *unit, const char *name)
{
    ump_formation found[2];
    int count = ump_find_formations(&play->now, name, unit->side, found);
    char path[UMP_LONGEST_PATH + 1] = "";
    if (count > 1)
        ump_turn_fail(play->run, UMP_ERROR_NAME,
                      "'%s' may be '%.*s' or '%.*s'. Give more of its name", name, found[0].length,
                      ump_path_of(found[0].member), found[1].length, ump_path_of(found[1].member));
    else if (count)
        strncat(path, ump_path_of(found->member), (size_t)ump_min(found->length, UMP_LONGEST_PATH));
    else if (*name)
        ump_warn(play, "There was no formation called %s, so it is a new one", name);
    ump_label_with(play, &unit->labels, UMP_PARENT, count ? path : name);
}

static void change_side(ump_play *play, ump_unit *unit, int side)
{
    if (!ump_given(side) && unit->role == UMP_GENERAL)
        ump_turn_fail(play->run, UMP_ERROR_VALUE, "%s is a general, and cannot be neutral",
                      unit->name);
    if (unit->side != side)
        ump_label_with(play, &unit->labels, UMP_ORDERS, "");
    unit->side = ump_given_or(side, 0);
    if (unit->role != UMP_GENERAL)
        unit->role = ump_given(side) ? UMP_UNSET : UMP_NEUTRAL;
}

void ump_assign(ump_play *play, ump_unit *unit)
{
    const ump_order *order = ump_referee_of(play)->order;
    const ump_setting *end = order->settings + order->setting_count;
    for (const ump_setting *setting = order->settings; setting < end; setting++)
        if (setting->kind == UMP_ASSIGNMENT)
            ump_values_of(&play->now, unit)[setting->index] = setting->value;
    for (const ump_setting *setting = order->settings; unit && setting < end; setting++)
        if (setting->kind == UMP_NEW_SIDE)
            change_side(play, unit, setting->value);
    for (const ump_setting *setting = order->settings; setting < end; setting++) {
        const char *key = setting->kind == UMP_LABEL ? order->text + setting->index : NULL;
        if (key && unit && strcmp(key, UMP_PARENT) == 0)
            join_formation(play, unit, order->text + setting->value);
        else if (key)
            ump_label_with(play, unit ? &unit->labels : &play->now.labels, key,
                           order->text + setting->value);
    }
    ump_referee_of(play)->occupancy.is_current = false;
}

static ump_next set(ump_play *play)
{
    const ump_order *order = ump_referee_of(play)->order;
    ump_unit *unit = play->unit;
    ump_unit before = unit ? *unit : (ump_unit){0};
    if (!order->setting_count)
        return ump_malformed(play, "sets nothing");
    ump_assign(play, unit);
    if (unit && play->board && play->board->kind == UMP_TABLE &&
        (!ump_given(unit->width) || !ump_given(unit->depth)))
        return ump_malformed(play, "would leave %s without a size", unit->name);
    if (unit) {
        reconcile(play, unit, &before);
        ump_settle_hiding(play, unit, &before);
    }
    ump_say_by_umpire(play);
    return UMP_DONE;
}

/* Its one setting is the change to the unit's strength. */
static ump_next loss(ump_play *play)
{
    const ump_referee *referee = ump_referee_of(play);
    ump_unit *unit = play->unit;
    if (!unit || referee->order->setting_count != 1)
        return ump_malformed(play, "needs a unit and a number");
    if (!ump_is_alive(unit))
        return ump_refuse(play, NULL, "%s is out of the battle", unit->name);
    int losses = ump_min(referee->order->settings[0].value, unit->strength);
    ump_say_by_umpire(play);
    ump_announce(play, "%s loses %d", unit->name, losses);
    ump_lose(play, unit, ump_max(losses, 1));
    if (referee->plan->hooks->after_losses && ump_takes_part(unit))
        referee->plan->hooks->after_losses(play, unit);
    return UMP_DONE;
}

static int add_verb(ump_plan *plan, const char *name, const char *form, const char *help,
                    ump_order_fn *carry_out)
{
    plan->verbs[plan->verb_count] = (ump_verb){.own = {.name = name, .help = help, .example = form},
                                               .code = {.carry_out = carry_out},
                                               .range_param = -1,
                                               .units = {0, 1},
                                               .by_umpire = true,
                                               .takes_words = true};
    return plan->verb_count++;
}

/* Its words are read as a player's are. */
static int add_verb_for_units(ump_plan *plan, const char *name, const char *form, const char *help,
                              ump_order_fn *carry_out)
{
    int verb = add_verb(plan, name, form, help, carry_out);
    plan->verbs[verb].takes_words = false;
    plan->verbs[verb].units[0] = 1;
    plan->verbs[verb].units[1] = UMP_MOST_NAMED;
    return verb;
}

static void add_hiding_verbs(ump_plan *plan)
{
    plan->hide_verb = add_verb_for_units(plan, "hide", "hide UNIT... [marker]",
                                         "Keep units from the enemy's view", ump_hide_units);
    plan->marker_flag = (ump_param){.spec = {.name = "marker",
                                             .help = "He sees a marker in the place of each",
                                             .unit = "",
                                             .type = UMP_FLAG,
                                             .max = 1},
                                    .list = -1,
                                    .deciding_choice = -1,
                                    .next_flag = -1};
    plan->verbs[plan->hide_verb].own.params = &plan->marker_flag;
    plan->verbs[plan->hide_verb].own.param_count = 1;
    plan->reveal_verb = add_verb_for_units(plan, "reveal", "reveal UNIT...",
                                           "Show hidden units to the enemy", ump_reveal_units);
}

void ump_add_umpires_verbs(ump_plan *plan)
{
    plan->loss_verb = add_verb(plan, "loss", "loss UNIT NUMBER",
                               "Enter losses that were settled at the table", loss);
    plan->set_verb =
        add_verb(plan, "set", "set [UNIT] KEY=VALUE...", "Set a unit's values, or the game's", set);
    plan->add_verb = add_verb(plan, "add", "add NAME side=SIDE [KEY=VALUE...]",
                              "Add a unit to a side", ump_add_unit);
    plan->split_verb = add_verb(plan, "split", "split UNIT NAME strength=N [KEY=VALUE...]",
                                "Make a new unit of part of one", ump_split_unit);
    plan->merge_verb = add_verb(plan, "merge", "merge UNIT at UNIT",
                                "Have the first unit join the second", ump_merge_units);
    plan->rename_verb =
        add_verb(plan, "rename", "rename UNIT NAME", "Give a unit another name", ump_rename_unit);
    plan->note_verb = add_verb(plan, "note", "note [UNIT] TEXT",
                               "Add a note on a unit, or on the game", ump_add_note);
    plan->write_verb =
        add_verb(plan, "write", "write UNIT|SIDE TEXT",
                 "Record written orders, which only their own side sees", ump_write_orders);
    add_hiding_verbs(plan);
}
