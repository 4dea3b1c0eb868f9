/* Reads a scenario's objectives and break points, and declares the values that they keep. */
#include "scenario/victory.h"

#include "base/utf8.h"
#include "board/places.h"
#include "game/labels.h"
#include "game/victory.h"
#include "rules/compile.h"
#include "scenario/values.h"

#include <string.h>

enum { MOST_POINTS = 10000, FARTHEST_WITHIN = 99 };

/* Adds a value to the game's clock or to each unit's traits. Returns its place, or -1. */
static int declare(ump_battle *battle, const ump_node *node, ump_action_def *record, ump_spec spec,
                   int fallback)
{
    bool is_trait = record == &battle->plan.traits;
    const ump_unit any = {0};
    int count = record->param_count;
    ump_param *params;
    if (ump_find_value(&battle->plan, is_trait ? &any : NULL, spec.name, NULL, NULL) >= 0 ||
        ump_same_name(spec.name, UMP_NOTE) || ump_same_name(spec.name, "labels")) {
        ump_node_fail(node, "needs the name '%s', which already means something else to 'set'%s",
                      spec.name, is_trait ? "" : ". Give another name");
        return -1;
    }
    if (!ump_node_within(node, (size_t)count + 1, UMP_MOST_TRAITS,
                         is_trait ? "traits of a unit, with the ruleset's own"
                                  : "values of the game, with the ruleset's own") ||
        !UMP_TAKE(&battle->storage, node, params, count + 1))
        return -1;
    if (count)
        memcpy(params, record->params, (size_t)count * sizeof *params);
    params[count] =
        (ump_param){.spec = spec, .fallback = fallback, .list = -1, .deciding_choice = -1};
    record->params = params;
    return record->param_count++;
}

/* Reads "c4", or the block between two corners, "c4:e6". */
static void read_ground(const ump_board *board, const ump_node *node, ump_objective *objective)
{
    const char *text = ump_node_string(node);
    const char *second = strchr(text, ':');
    ump_text first = {0};
    ump_text where = {0};
    ump_text_write(&first, text, strcspn(text, ":"));
    ump_node_where(node, &where);
    ump_place a;
    ump_place b;
    if (json_is_string(node->json) && !first.failed &&
        ump_parse_place(board, ump_text_string(&first), &a, ump_text_string(&where),
                        node->faults) &&
        ump_parse_place(board, second ? second + 1 : text, &b, ump_text_string(&where),
                        node->faults)) {
        objective->north_west = (ump_place){ump_min(a.x, b.x), ump_min(a.y, b.y)};
        objective->south_east = (ump_place){ump_max(a.x, b.x), ump_max(a.y, b.y)};
    }
    ump_text_end(&first, node->faults);
    ump_text_end(&where, node->faults);
}

static void read_place(const ump_board *board, const ump_node *node, ump_objective *objective)
{
    ump_node at = ump_node_member(node, "at");
    ump_node within = ump_node_member(node, "within");
    if (within.json && !at.json)
        ump_node_fail(&within, "needs an \"at\" to measure from");
    if (at.json && !board)
        ump_node_fail(&at, "needs a board. Leave it out, and the umpire says who holds it");
    if (!at.json || !board)
        return;
    read_ground(board, &at, objective);
    ump_spec distance = {.type = board->kind == UMP_TABLE ? UMP_DISTANCE : UMP_COUNT};
    distance.max = FARTHEST_WITHIN * ump_spec_scale(&distance);
    if (within.json)
        ump_node_value(&within, &distance, &objective->within);
}

static const char *read_name(ump_battle *battle, const ump_node *node)
{
    const char *given = ump_node_text(node, "name", "");
    const char *name = ump_keep_plain(battle, node, given);
    if (*ump_skip_spaces(name) && strlen(name) <= UMP_LONGEST_OBJECTIVE_NAME &&
        !strchr(name, '=') && strcmp(name, given) == 0)
        return name;
    ump_node_fail(node, "needs a \"name\" of 1 to %d bytes, with no = or control character in it",
                  UMP_LONGEST_OBJECTIVE_NAME);
    return NULL;
}

static void read_objective(ump_battle *battle, ump_victory *victory, const ump_node *node)
{
    static const char *const keys[] = {"name", "points", "at", "within", "held_by", NULL};
    static const ump_spec worth = {.type = UMP_COUNT, .max = MOST_POINTS};
    if (!ump_node_only(node, keys))
        return;
    ump_objective objective = {.name = read_name(battle, node),
                               .points = 1,
                               .north_west = UMP_NOWHERE,
                               .south_east = UMP_NOWHERE};
    ump_node points = ump_node_member(node, "points");
    if (points.json)
        ump_node_value(&points, &worth, &objective.points);
    read_place(battle->scenario.board, node, &objective);
    ump_spec holder = {.name = objective.name,
                       .help = "Who holds this objective",
                       .unit = "",
                       .type = UMP_CHOICE,
                       .max = UMP_NOBODY,
                       .options = victory->holders,
                       .option_count = UMP_LENGTH(victory->holders)};
    int first_holder = ump_node_pick(node, "held_by", ump_spec_options(&holder), UMP_NOBODY);
    if (!objective.name)
        return;
    objective.holder_value = declare(battle, node, &battle->plan.clock, holder, first_holder);
    if (objective.holder_value >= 0)
        victory->objectives[victory->objective_count++] = objective;
}

static void read_objectives(ump_battle *battle, ump_victory *victory, const ump_node *list)
{
    const ump_option *sides = battle->scenario.sides;
    size_t count = json_array_size(list->json);
    victory->holders[0] = sides[0];
    victory->holders[1] = sides[1];
    victory->holders[UMP_NOBODY] = (ump_option){"nobody", "", UMP_NOBODY};
    if (list->json && !json_is_array(list->json))
        ump_node_fail(list, "must be a list, as [{\"name\": \"Bridge\", \"points\": 2}]");
    if (count && ump_names_find_same(UMP_NAMES(sides, 2), "nobody") >= 0)
        ump_node_fail(list, "cannot be held by a side that is called 'nobody'. Rename the side");
    if (!ump_node_within(list, count, UMP_MOST_OBJECTIVES, "objectives"))
        return;
    for (int i = 0; i < (int)count; i++) {
        ump_node objective = ump_node_element(list, i);
        read_objective(battle, victory, &objective);
    }
}

static void declare_fair_count(ump_battle *battle, ump_victory *victory, const ump_node *node,
                               bool by_units)
{
    static const ump_spec counts_as = {.name = "counts_as",
                                       .help = "How many units its army loses with it",
                                       .unit = "",
                                       .type = UMP_NUMBER,
                                       .max = UMP_MOST_UNITS * UMP_WHOLE};
    static const ump_spec earlier_losses = {.name = "earlier_losses",
                                            .help = "What it had lost before this battle",
                                            .unit = "",
                                            .type = UMP_COUNT,
                                            .max = UMP_MOST_COUNT};
    ump_action_def *traits = &battle->plan.traits;
    if (by_units && victory->counts_as < 0)
        victory->counts_as = declare(battle, node, traits, counts_as, UMP_WHOLE);
    if (!by_units && victory->earlier_losses < 0)
        victory->earlier_losses = declare(battle, node, traits, earlier_losses, UMP_UNSET);
    int trait = by_units ? victory->counts_as : victory->earlier_losses;
    battle->plan.codes |= trait < 0 ? 0 : 1U << trait;
}

static void read_break_point(ump_battle *battle, ump_victory *victory, const ump_node *node,
                             int side)
{
    static const char *const keys[] = {"percent", "units", NULL};
    if (json_object_size(node->json) != 1) {
        ump_node_fail(
            node, "must give one measure of its losses, as {\"percent\": 40} or {\"units\": 3}");
        return;
    }
    ump_node_only(node, keys);
    bool by_units = json_object_get(node->json, "units") != NULL;
    ump_node given = ump_node_member(node, keys[by_units]);
    ump_spec spec = {.name = ump_compile_join(&battle->storage, node, ' ',
                                              battle->scenario.sides[side].name, "breaks", "at"),
                     .help = "The losses at which this army breaks",
                     .unit = "",
                     .type = UMP_COUNT,
                     .min = 1,
                     .max = by_units ? UMP_MOST_UNITS : 100};
    int limit;
    if (!given.json || !spec.name || !ump_node_value(&given, &spec, &limit))
        return;
    victory->break_points[side] =
        (ump_break_point){by_units ? UMP_BREAKS_BY_UNITS : UMP_BREAKS_BY_PERCENT,
                          declare(battle, node, &battle->plan.clock, spec, limit)};
    declare_fair_count(battle, victory, node, by_units);
}

static void read_break_points(ump_battle *battle, ump_victory *victory, const ump_node *armies)
{
    ump_names sides = UMP_NAMES(battle->scenario.sides, 2);
    for (ump_node army = {0}; ump_node_next(armies, &army);) {
        int side = ump_names_find(sides, army.key);
        if (side < 0)
            ump_node_fail_unknown(&army, "side", army.key, sides);
        else if (victory->break_points[side].measure != UMP_NEVER_BREAKS)
            ump_node_fail(&army, "is a second break point for %s", ump_names_at(sides, side));
        else
            read_break_point(battle, victory, &army, side);
    }
}

void ump_read_victory(ump_battle *battle, const ump_node *scenario)
{
    ump_node objectives = ump_node_member(scenario, "objectives");
    ump_node break_points = ump_node_member(scenario, "break_points");
    ump_victory *victory;
    if (!(objectives.json || break_points.json) ||
        !UMP_TAKE(&battle->storage, scenario, victory, 1))
        return;
    *victory = (ump_victory){.earlier_losses = -1, .counts_as = -1};
    read_break_points(battle, victory, &break_points);
    read_objectives(battle, victory, &objectives);
    if (json_array_size(objectives.json) || json_object_size(break_points.json))
        battle->scenario.victory = victory;
}

static void warn_of_idle_conditions(ump_battle *battle)
{
    ump_text warning = {0};
    if (battle->scenario.victory->objective_count && !battle->scenario.turn_limit)
        ump_text_put(&warning, "The scenario has no \"turns\", so there is no last turn for its "
                               "objectives to decide. End the game with 'set winner=SIDE'");
    for (int side = 0; side < 2; side++) {
        ump_army_losses army = ump_losses_of(&battle->position, side);
        if (army.lost) {
            ump_text_add(ump_text_next_sentence(&warning),
                         "A routed unit counts as lost, so %s starts having lost ",
                         battle->scenario.sides[side].name);
            ump_write_army_losses(&battle->position, side, &warning);
        }
        if (army.breaks_at > army.whole)
            ump_text_add(ump_text_next_sentence(&warning),
                         "%s has fewer units than it must lose to break",
                         battle->scenario.sides[side].name);
    }
    ump_battle_warn(battle, ump_text_string(&warning));
    ump_text_release(&warning, &battle->warning);
}

void ump_set_up_victory(ump_battle *battle)
{
    if (!battle->scenario.victory)
        return;
    UMP_EACH_UNIT_IN(unit, &battle->position)
        ump_discount_earlier_losses(battle->scenario.victory, unit);
    ump_occupy_objectives(&battle->position);
    warn_of_idle_conditions(battle);
}
