/* The course of a combat on a slot's charts: the chart that is chosen, the throws that come before
 * and after it, and the defender's reply. */
#include "resolve/throw.h"

#include <math.h>
#include <umpire/internal/charts.h>

static const ump_chart_params *params_for(const ump_turn *turn, const ump_chart_set *set)
{
    return &turn->request->action->charts[set - turn->request->rules->charts];
}

const ump_chart *ump_chosen_chart(ump_turn *turn, const ump_chart_set *set)
{
    int place = params_for(turn, set)->table;
    const int *table = place < 0 ? NULL : &turn->request->values[place];
    if (table && ump_given(*table))
        return &set->charts[*table];
    UMP_EACH_CHART(chart, set)
        if (set->starts == ump_chart_bit(set, chart))
            return chart;
    if (table)
        ump_choice(turn, table, set->starts ? set->starts : UMP_ANY_OPTION);
    else
        ump_turn_fail(turn, UMP_ERROR_RULESET,
                      "must choose among the charts of '%s'. Add \"charts\": [\"%s\"] to it",
                      set->name, set->name);
    return set->charts;
}

static bool is_given(const ump_turn *turn, int place)
{
    return place >= 0 && turn->request->given[place];
}

static const ump_chart *reply_to(const ump_turn *turn, const ump_chart *chart)
{
    int table = turn->combat.params->return_table;
    if (is_given(turn, table))
        return &turn->combat.set->charts[turn->request->values[table]];
    return chart->return_fire.chart ? chart->return_fire.chart : chart;
}

static int modifier_at(ump_turn *turn, int place)
{
    return place < 0 ? 0 : ump_modifier(turn, &turn->request->values[place]);
}

static ump_shot open_shot(ump_turn *turn, const ump_chart *chart, ump_side side)
{
    const ump_chart_params *params = turn->combat.params;
    ump_shot shot = ump_aim(turn, chart, side, true);
    shot.right += modifier_at(turn, params->right[side]);
    shot.left += modifier_at(turn, params->left[side]);
    shot.modifier += side == UMP_DEFENDER ? modifier_at(turn, params->return_modifier) : 0;
    return shot;
}

/* A word that bears on none of the charts in this combat must not seem to have been heeded. */
static void say_what_is_idle(ump_turn *turn)
{
    const ump_combat *combat = &turn->combat;
    const ump_chart_set *set = combat->set;
    const ump_chart *chosen = combat->options.chart;
    const int *values = turn->request->values;
    uint32_t in_reach = chosen->reach | reply_to(turn, chosen)->reach;
    bool has_lines = false;
    uint64_t modifiers = 0;
    UMP_EACH_CHART(chart, set) {
        if (!(in_reach & ump_chart_bit(set, chart)))
            continue;
        has_lines |= chart->line_count > 1;
        for (int i = 0; i < chart->modifier_count; i++)
            modifiers |= UINT64_C(1) << chart->modifiers[i].name;
    }
    for (int name = 0; name < set->modifier_count; name++)
        if (combat->params->flags[name] >= 0 && values[combat->params->flags[name]] > 0 &&
            !(modifiers >> name & 1))
            UMP_SAY(turn, NULL, "%s does not apply to %s", set->modifiers[name].name, chosen->name);
    const ump_chart_params *params = combat->params;
    if (!has_lines && is_given(turn, params->line[UMP_ATTACKER]))
        UMP_SAY(turn, NULL, "%s has no header lines to choose from", chosen->name);
    const int for_return[] = {params->return_table,        params->return_modifier,
                              params->right[UMP_DEFENDER], params->left[UMP_DEFENDER],
                              params->line[UMP_DEFENDER],  params->column[UMP_DEFENDER]};
    for (int i = 0; chosen->fire == UMP_ATTACKER_ALONE && i < UMP_LENGTH(for_return); i++)
        if (is_given(turn, for_return[i]))
            UMP_SAY(turn, NULL, "%s has no return fire, so %s does not apply", chosen->name,
                    turn->request->action->params[for_return[i]].spec.name);
}

static void clear(ump_volley *volley)
{
    volley->count = volley->settled = 0;
    volley->opening = -1;
}

static void start(ump_turn *turn, const ump_chart_set *set, const int values[UMP_SIDES],
                  ump_side side, const ump_chart_options *options)
{
    ump_combat *combat = &turn->combat;
    combat->set = set;
    combat->params = params_for(turn, set);
    combat->options = options ? *options : (ump_chart_options){0};
    combat->fates = (ump_fates){0};
    for (int i = 0; i < UMP_SIDES; i++) {
        combat->values[i] = ump_given(values[i]) ? (double)values[i] / UMP_WHOLE : NAN;
        clear(&combat->volleys[i]);
    }
    if (!combat->options.chart)
        combat->options.chart = ump_chosen_chart(turn, set);
    if (set->count > 1) {
        UMP_SAY(turn, NULL, "On %s", combat->options.chart->name);
        say_what_is_idle(turn);
    }
    combat->shot = open_shot(turn, combat->options.chart, side);
    combat->shot.may_be_forbidden = true;
}

/* A plug-in may find a column for itself, or take the steps of two charts by turns. */
static ump_combat *combat_on(ump_turn *turn, const ump_chart_set *set)
{
    if (turn->combat.set != set)
        start(turn, set, (const int[]){UMP_UNSET, UMP_UNSET}, UMP_ATTACKER, NULL);
    return &turn->combat;
}

static void record(ump_turn *turn, const ump_shot *shot, int row)
{
    ump_volley *volley = &turn->combat.volleys[shot->side];
    if (volley->count == UMP_MOST_CHART_THROWS)
        return;
    if (shot->opens)
        volley->opening = volley->count;
    volley->results[volley->count].row = row;
    volley->results[volley->count++].fractions = shot->chart->fractions;
}

/* Hands a result's shift and modifier on to the next throw. */
static void carry(ump_turn *turn, const ump_result *result, ump_shot *next)
{
    const ump_key *extras = turn->combat.set->extras;
    if (!result || !result->carries)
        return;
    int shift = ump_cell_or_none(turn, extras[UMP_EXTRA_SHIFT], result->legend_row);
    int modifier = ump_cell_or_none(turn, extras[UMP_EXTRA_MODIFIER], result->legend_row);
    next->right += ump_max(shift, 0);
    next->left += ump_max(-shift, 0);
    next->modifier += modifier;
    if (!ump_cite(turn, NULL, 0))
        return;
    ump_text words = {0};
    ump_write_shift_and_roll(shift, modifier, &words);
    ump_step(turn, "%s: %s", result->text, ump_text_string(&words));
    ump_text_release(&words, &turn->step_text);
}

static const ump_result *shoot(ump_turn *turn, ump_shot *shot, const char *name);

static void throw_first(ump_turn *turn, ump_shot *shot, int column)
{
    const ump_chart *first = shot->chart->first.chart;
    if (!first || shot->has_thrown_first || shot->lapses || column < 0 ||
        (shot->opens && turn->given.opening[shot->side]))
        return;
    shot->has_thrown_first = true;
    shot->may_be_forbidden = false;
    UMP_SAY(turn, NULL, "First comes a throw on %s", first->name);
    ump_shot before = ump_aim(turn, first, shot->side, false);
    carry(turn, shoot(turn, &before, first->name), shot);
}

static void take_shifts(ump_turn *turn, ump_shot *shot, int column, int *right, int *left)
{
    throw_first(turn, shot, column);
    *right += shot->right;
    *left += shot->left;
    shot->right = shot->left = 0;
}

static int shift(ump_turn *turn, ump_shot *shot, int column, int right, int left)
{
    take_shifts(turn, shot, column, &right, &left);
    return ump_shift_shot(turn, shot, column, right, left);
}

static const ump_result *go_on(ump_turn *turn, const ump_result *result, const ump_chart *chart,
                               ump_side side)
{
    ump_shot next = ump_aim(turn, chart, side, false);
    carry(turn, result, &next);
    return shoot(turn, &next, chart->name);
}

/* Returns the result that ends the side's own chain. */
static const ump_result *follow(ump_turn *turn, const ump_shot *shot, const ump_result *result)
{
    static const char *const sides[UMP_SIDES] = {"attacker", "defender"};
    if (!result || turn->status != UMP_RESOLVED)
        return NULL;
    record(turn, shot, result->legend_row);
    const ump_result *last = result;
    const ump_chart *then = result->then.chart;
    if (then && then != shot->chart) {
        UMP_SAY(turn, NULL, "%s goes on to %s", result->text, then->name);
        last = go_on(turn, result, then, shot->side);
    }
    if ((then = result->attacker_then.chart)) {
        UMP_SAY(turn, NULL, "%s goes on to %s, against the %s", result->text, then->name,
                sides[shot->side]);
        go_on(turn, result, then, !shot->side);
    }
    return last;
}

/* The umpire's result for this shot, or NULL. Each is taken once, but for the resolver's own. */
static const int *take_given(ump_turn *turn, const ump_shot *shot)
{
    const int **place = &turn->given.opening[shot->side];
    if (shot == &turn->combat.shot)
        return turn->given.opening[UMP_ATTACKER];
    if (!shot->opens &&
        (shot->side == UMP_DEFENDER || turn->combat.volleys[UMP_ATTACKER].opening < 0))
        return NULL;
    place = shot->opens ? place : &turn->given.follow_up;
    const int *given = *place;
    *place = NULL;
    return given;
}

/* The result still goes on to its next chart. */
static const ump_result *follow_given(ump_turn *turn, const ump_shot *shot, int row)
{
    const ump_chart_set *set = turn->combat.set;
    const char *name = set->legend->rows[ump_min(row, set->legend->row_count - 1)].name;
    const ump_result *result;
    int index = 0;
    while ((result = ump_chart_result(shot->chart, index++)) && result->legend_row != row)
        continue;
    if (shot->lapses || (!result && set->count > 1))
        ump_turn_fail(turn, UMP_ERROR_VALUE,
                      shot->lapses ? "cannot give '%s', since nothing is thrown on %s"
                                   : "cannot give '%s', which is no result of %s",
                      name, shot->chart->name);
    UMP_SAY(turn, ump_by_umpire(turn), "The umpire gives the result: %s", name);
    if (result)
        return follow(turn, shot, result);
    record(turn, shot, row);
    return NULL;
}

static const ump_result *shoot(ump_turn *turn, ump_shot *shot, const char *name)
{
    const int *given = take_given(turn, shot);
    if (given)
        return follow_given(turn, shot, *given);
    int column = shift(turn, shot, ump_shot_column(turn, shot), 0, 0);
    return follow(turn, shot, ump_throw_shot(turn, shot, column, name));
}

static void fire_back(ump_turn *turn, const char *when)
{
    const ump_combat *combat = &turn->combat;
    const ump_chart *chart = reply_to(turn, combat->options.chart);
    UMP_SAY(turn, NULL, "The defender %s%s%s", when, chart == combat->options.chart ? "" : ", on ",
            chart == combat->options.chart ? "" : chart->name);
    ump_shot shot = open_shot(turn, chart, UMP_DEFENDER);
    shoot(turn, &shot, "Return fire");
}

/* Takes a side's losses off the strength with which it fires second. False if it cannot fire. */
static bool fires_second(ump_turn *turn, ump_side side)
{
    static const char *const sides[UMP_SIDES] = {"attacker", "defender"};
    ump_combat *combat = &turn->combat;
    int state = combat->fates.states[side];
    int lost = combat->fates.losses[side];
    if (state != UMP_HOLDS && state != UMP_DISORGANIZED) {
        UMP_SAY(turn, NULL, "The %s %s%s, and so does not fire", sides[side],
                state == UMP_ROUTED || state == UMP_ELIMINATED ? "is " : "",
                ump_state_options[state].name);
        return false;
    }
    const ump_key *gives_way = combat->options.gives_way;
    if (*gives_way && ump_chart_sum(turn, gives_way[side], gives_way[!side])) {
        UMP_SAY(turn, NULL, "The %s gives way, and so does not fire", sides[side]);
        return false;
    }
    double *value = &combat->values[side];
    int place = turn->request->action->strengths[side];
    if (!lost || isnan(*value))
        return true;
    if (turn->strengths[side] == UMP_NO_CAP && place >= 0 && !combat->set->is_own)
        ump_require(turn, &turn->request->values[place]);
    double full = turn->strengths[side] == UMP_NO_CAP ? ceil(*value) : turn->strengths[side];
    *value *= full > 0 ? fmax(full - ump_max(lost, 0), 0) / full : 0;
    UMP_SAY(turn, NULL, "After a loss of %d, the %s fires with %g", ump_max(lost, 0), sides[side],
            *value);
    return true;
}

static void refuse_if_in_doubt(ump_turn *turn, const ump_chart_set *set)
{
    if (set->doubt && !turn->given.opening[UMP_ATTACKER])
        ump_turn_fail(turn, UMP_ERROR_FILE,
                      "nothing can be thrown on the chart '%s', since it may have been misread. "
                      "Give the outcome yourself, or start a game with a mended chart. At %s",
                      set->name, set->doubt);
}

static void settle(ump_turn *turn)
{
    for (int side = 0; side < UMP_SIDES; side++)
        ump_settle_volley(turn, side, &turn->combat.fates);
}

static int open_fire(ump_turn *turn, const ump_chart_set *set, const int values[UMP_SIDES],
                     ump_side side, const ump_chart_options *options)
{
    ump_turn_read(turn, &set->entry);
    if (set->entry.basis == UMP_HOUSE)
        UMP_SAY(turn, NULL, "%s", set->entry.why);
    start(turn, set, values, side, options);
    ump_combat *combat = &turn->combat;
    ump_shot *shot = &combat->shot;
    int column = ump_shot_column(turn, shot);
    if (shot->chart->fire != UMP_DEFENDER_FIRST ||
        (column < 0 &&
         shot->chart->forbidden[column == UMP_BELOW_CHART ? UMP_BELOW_COLUMNS : UMP_ABOVE_COLUMNS]))
        return column;
    refuse_if_in_doubt(turn, set);
    fire_back(turn, "fires first");
    settle(turn);
    shot->may_be_forbidden = false;
    shot->lapses = !fires_second(turn, UMP_ATTACKER);
    return shot->lapses || !combat->fates.losses[UMP_ATTACKER] ? column
                                                               : ump_shot_column(turn, shot);
}

/* To a resolver, the columns off the chart are -1 and its width. */
static int outer_column(const ump_combat *combat, int column)
{
    return column == UMP_ABOVE_CHART ? combat->shot.chart->width : column;
}

static int inner_column(const ump_combat *combat, int column)
{
    return column >= combat->shot.chart->width ? UMP_ABOVE_CHART : ump_max(column, UMP_BELOW_CHART);
}

int ump_begin_combat(ump_turn *turn, const ump_chart_set *set, int attack, int defence,
                     const ump_chart_options *options)
{
    return outer_column(
        &turn->combat, open_fire(turn, set, (const int[]){attack, defence}, UMP_ATTACKER, options));
}

int ump_chart_column(ump_turn *turn, ump_key chart, int attack, int defence)
{
    return ump_begin_combat(turn, chart->charts, attack, defence, NULL);
}

int ump_chart_column_by_morale(ump_turn *turn, ump_key chart, int attack, int defence,
                               ump_key attacker_gives_way, ump_key defender_gives_way)
{
    return ump_begin_combat(
        turn, chart->charts, attack, defence,
        &(ump_chart_options){.gives_way = {attacker_gives_way, defender_gives_way}});
}

int ump_chart_return_column(ump_turn *turn, ump_key chart, int defence, int attack)
{
    return outer_column(
        &turn->combat,
        open_fire(turn, chart->charts, (const int[]){attack, defence}, UMP_DEFENDER, NULL));
}

void ump_chart_add_shifts(ump_turn *turn, ump_key chart, int column, int *right, int *left)
{
    ump_combat *combat = combat_on(turn, chart->charts);
    take_shifts(turn, &combat->shot, inner_column(combat, column), right, left);
}

int ump_chart_shift(ump_turn *turn, ump_key chart, int column, int right, int left)
{
    ump_combat *combat = combat_on(turn, chart->charts);
    return outer_column(combat,
                        shift(turn, &combat->shot, inner_column(combat, column), right, left));
}

int ump_chart_roll(ump_turn *turn, ump_key chart, int column, int modifier)
{
    return ump_chart_throw(turn, chart, column, modifier, NULL);
}

int ump_chart_throw(ump_turn *turn, ump_key chart, int column, int modifier, const char *name)
{
    const ump_chart_set *set = chart->charts;
    ump_combat *combat = combat_on(turn, set);
    ump_shot *shot = &combat->shot;
    ump_volley *volley = &combat->volleys[shot->side];
    /* A plug-in may throw again in the column that it has. */
    if (!set->gives_whole_combats) {
        clear(volley);
        shot->modifier = 0;
    }
    refuse_if_in_doubt(turn, set);
    column = shift(turn, shot, inner_column(combat, column), 0, 0);
    shot->modifier += modifier;
    const int *given = take_given(turn, shot);
    if (given) {
        follow_given(turn, shot, *given);
    } else {
        ump_turn_read(turn, &set->entry);
        follow(turn, shot,
               ump_throw_shot(turn, shot, column, set->count > 1 ? shot->chart->name : name));
    }
    return turn->status == UMP_RESOLVED ? ump_opening_result(volley) : 0;
}

/* At once, each side fires with all that it had, and a share is of that. */
static void answer(ump_turn *turn)
{
    ump_combat *combat = &turn->combat;
    ump_fire fire = combat->options.chart->fire;
    if (fire == UMP_BOTH_AT_ONCE) {
        ump_fates reply = {0};
        fire_back(turn, "fires at the same time");
        ump_settle_volley(turn, UMP_ATTACKER, &combat->fates);
        ump_settle_volley(turn, UMP_DEFENDER, &reply);
        ump_join_fates(turn, &combat->fates, &reply);
        return;
    }
    settle(turn);
    if (fire == UMP_ATTACKER_FIRST && fires_second(turn, UMP_DEFENDER)) {
        fire_back(turn, "fires back");
        settle(turn);
    }
}

void ump_chart_apply(ump_turn *turn, ump_key chart, int result)
{
    ump_combat *combat = combat_on(turn, chart->charts);
    ump_volley *volley = &combat->volleys[UMP_ATTACKER];
    /* A plug-in may apply a result that it came by in some other way. */
    if (!combat->set->gives_whole_combats) {
        combat->fates = (ump_fates){0};
        clear(volley);
        record(turn, &combat->shot, result);
    }
    answer(turn);
    ump_write_fates(turn);
}
