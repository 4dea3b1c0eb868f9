/* The findings of a run of battles, as the JSON from which every format is drawn. */
#include "study/battles.h"

#include "io/value_json.h"
#include "rules/explain.h"
#include "study/players.h"

#include <string.h>

/* Sets a measure's member of `object`, or its side's part of that. */
static void set_measure(json_t **object, const ump_position *start, int measure, json_t *value)
{
    const ump_battle_measure *what = &ump_battle_measures[measure];
    if (what->side >= 0) {
        json_t *sides =
            what->side ? json_incref(json_object_get(*object, what->key)) : json_object();
        ump_json_set(&sides, ump_side_name(start, what->side), value);
        value = sides;
    }
    ump_json_set(object, what->key, value);
}

static json_t *interval_json(ump_estimate estimate)
{
    return json_pack("[ff]", estimate.interval[0], estimate.interval[1]);
}

static void add_measures(const ump_battle_run *run, int lineup, json_t **object)
{
    const ump_position *start = ump_lineup_start(&run->lineups, lineup);
    json_t *intervals = json_object();
    for (int i = 0; i < UMP_BATTLE_MEASURES; i++) {
        ump_estimate estimate = ump_estimate_measure(&run->totals[lineup], i);
        set_measure(object, start, i, json_real(estimate.mean));
        set_measure(&intervals, start, i, interval_json(estimate));
    }
    ump_json_set(object, "intervals", intervals);
}

static json_t *games_json(ump_some_games games, int of)
{
    json_t *object = json_pack("{sisf}", "games", games.count, "share", (double)games.count / of);
    ump_json_set(&object, "first_game", games.count ? json_integer(games.first) : json_null());
    return object;
}

/* Games that all went the same cannot rule out a rare difference, unless nothing was changed. */
static void add_differences(const ump_battle_run *run, int lineup, json_t **object)
{
    const ump_position *start = ump_lineup_start(&run->lineups, lineup);
    const ump_battle_totals *totals = &run->totals[lineup];
    const ump_battle_totals *base = &run->totals[ump_lineup_base(&run->lineups, lineup)];
    bool is_same = !totals->changed.count && ump_is_as_its_base(&run->lineups, lineup);
    json_t *means = json_object();
    json_t *intervals = json_object();
    json_t *verdicts = json_object();
    for (int i = 0; i < UMP_BATTLE_MEASURES; i++) {
        ump_estimate gap = is_same ? (ump_estimate){0} : ump_estimate_difference(totals, base, i);
        set_measure(&means, start, i, json_real(gap.mean));
        set_measure(&intervals, start, i, interval_json(gap));
        set_measure(&verdicts, start, i, json_boolean(gap.interval[0] > 0 || gap.interval[1] < 0));
    }
    ump_json_set(object, "difference", means);
    ump_json_set(object, "difference_intervals", intervals);
    ump_json_set(object, "more_than_chance", verdicts);
    ump_json_set(object, "changed", games_json(totals->changed, run->played));
}

/* `head`, followed by the members that count some games. */
static json_t *with_games(json_t *head, ump_some_games games, int of)
{
    json_t *tail = games_json(games, of);
    if (json_object_update(head, tail) != 0)
        ump_json_set(&head, "", NULL);
    json_decref(tail);
    return head;
}

static json_t *endings_json(const ump_battle_totals *totals, const ump_position *start)
{
    static const char *const names[UMP_BATTLE_ENDS][2] = {
        [UMP_END_BY_BREAKING] = {"break_point", "An army broke"},
        [UMP_END_WITH_NOTHING_LEFT] = {"nothing_left", "A side had nothing left"},
        [UMP_END_ON_OBJECTIVES] = {"objectives", "Last turn, on objectives"},
        [UMP_END_OF_TIME] = {"last_turn", "Last turn, on what was left"},
        [UMP_END_BY_RULESET] = {"ruleset", "The ruleset's own conditions"}};
    json_t *endings = json_array();
    for (int end = 0; end < UMP_BATTLE_ENDS; end++)
        for (int winner = 0; winner <= UMP_DRAW; winner++)
            if (totals->ends[end][winner].count)
                ump_json_push(&endings, with_games(json_pack("{ssssss}", "ending", names[end][0],
                                                             "text", names[end][1], "winner",
                                                             ump_side_name(start, winner)),
                                                   totals->ends[end][winner], totals->games));
    return endings;
}

static json_t *lengths_json(const ump_battle_totals *totals)
{
    json_t *lengths = json_array();
    for (int turns = 1; turns <= totals->last_turn; turns++)
        if (totals->lengths[turns].count)
            ump_json_push(&lengths, with_games(json_pack("{si}", "turns", turns),
                                               totals->lengths[turns], totals->games));
    return lengths;
}

static json_t *units_json(const ump_battle_totals *totals, const ump_position *start)
{
    json_t *units = json_array();
    UMP_EACH_UNIT_IN(unit, start) {
        if (ump_is_dummy(unit))
            continue;
        json_t *object = json_pack("{sssssi}", "name", unit->name, "side", ump_side_of(start, unit),
                                   "strength", unit->strength);
        for (int fact = 0; fact < UMP_UNIT_FACTS; fact++)
            ump_json_set(&object, ump_unit_facts[fact],
                         json_real(totals->units[unit - start->units][fact] / totals->games));
        ump_json_push(&units, object);
    }
    return units;
}

static bool has_any_fight(const ump_battle_totals *totals)
{
    for (int unit = 0; unit < totals->unit_count; unit++)
        if (totals->units[unit][UMP_ATTACKS] > 0 || totals->units[unit][UMP_LOST] > 0)
            return true;
    return false;
}

static void add_warning(const ump_game *game, const ump_battle_totals *totals, json_t **object)
{
    ump_text warning = {0};
    ump_text_put(&warning, ump_text_string(&game->battle.warning));
    UMP_EACH_UNIT_IN(unit, &game->battle.position) {
        if (unit->arrives == UMP_ARRIVES_LATER) {
            ump_text_add(ump_text_next_sentence(&warning),
                         "%s never comes on, since it waits for an umpire to call for it",
                         unit->name);
            break;
        }
    }
    if (!has_any_fight(totals))
        ump_text_put(ump_text_next_sentence(&warning),
                     "No unit fought in any game of a case. Its armies may not meet in time, or "
                     "the rules may refuse every attack");
    if (warning.length || warning.failed)
        ump_json_set(object, "warning", ump_json_from_text(&warning));
    ump_text_free(&warning);
}

/* Takes over `object`, and adds what was found of one lineup. */
static json_t *with_findings(const ump_battle_run *run, int lineup, json_t *object)
{
    const ump_position *start = ump_lineup_start(&run->lineups, lineup);
    const ump_battle_totals *totals = &run->totals[lineup];
    add_measures(run, lineup, &object);
    if (lineup)
        add_differences(run, lineup, &object);
    ump_json_set(&object, "orders", json_real(totals->orders / totals->games));
    ump_json_set(&object, "endings", endings_json(totals, start));
    ump_json_set(&object, "lengths", lengths_json(totals));
    ump_json_set(&object, "units", units_json(totals, start));
    ump_json_set(&object, "basis", ump_json_basis(totals->basis));
    add_warning(run->lineups.games[lineup], totals, &object);
    return object;
}

/* The same for the base at a point, with the other cases under it. */
static json_t *with_point(const ump_battle_run *run, int point, json_t *object)
{
    const ump_lineups *lineups = &run->lineups;
    int base = point * lineups->case_count;
    json_t *against = json_array();
    for (int i = 1; i < lineups->case_count; i++) {
        json_t *head = json_pack("{ss}", "variant", ump_text_string(&lineups->cases[i].name));
        ump_json_push(&against, with_findings(run, base + i, head));
    }
    object = with_findings(run, base, object);
    ump_json_set(&object, "against", against);
    return object;
}

static void add_sweeps(const ump_battle_run *run, json_t **data)
{
    const ump_lineups *lineups = &run->lineups;
    const ump_grid *sweeps = &lineups->sweeps;
    json_t *vary = json_array();
    for (int sweep = 0; sweep < sweeps->row_count; sweep++) {
        json_t *values = json_array();
        for (int i = 1; i < sweeps->rows[sweep].count; i++)
            ump_json_push(&values, json_string(ump_grid_at(sweeps, sweep, i)));
        json_t *object = json_pack("{ss}", "key", ump_grid_at(sweeps, sweep, 0));
        ump_json_set(&object, "values", values);
        ump_json_push(&vary, object);
    }
    json_t *rows = json_array();
    for (int point = 1; point < lineups->count / lineups->case_count; point++) {
        json_t *params = json_object();
        for (int sweep = 0; sweep < sweeps->row_count; sweep++)
            ump_json_set(&params, ump_grid_at(sweeps, sweep, 0),
                         json_string(ump_swept_value(lineups, sweep, point)));
        json_t *head = json_object();
        ump_json_set(&head, "params", params);
        ump_json_push(&rows, with_point(run, point, head));
    }
    ump_json_set(data, "vary", vary);
    ump_json_set(data, "rows", rows);
}

json_t *ump_battles_json(const ump_battle_run *run)
{
    const ump_battle *battle = &run->lineups.games[0]->battle;
    const char *title = ump_json_text(battle->document, "name");
    json_t *data = json_pack("{sssisisb}", "status", "resolved", "games", run->played,
                             "games_asked", run->games, "cancelled", run->played < run->games);
    ump_json_set(&data, "seed", ump_seed_json(run->seed));
    ump_text words = {0};
    ump_text_add(&words, "%s", *title ? title : run->lineups.scenario);
    ump_json_set(&data, "scenario", ump_json_from_text(&words));
    ump_json_set_text(&data, "ruleset", battle->plan.rules->id);
    ump_write_in_force(battle->plan.rules, &words);
    ump_json_set(&data, "in_force", ump_json_from_text(&words));
    ump_json_set(&data, "sides", ump_json_names(UMP_NAMES(battle->scenario.sides, 2)));
    ump_json_set(&data, "players", ump_players_json(&battle->scenario, run->kinds));
    ump_write_players(&battle->scenario, run->kinds, &words);
    ump_json_set(&data, "players_note", ump_json_from_text(&words));
    ump_json_set_text(&data, "strength_unit", battle->plan.strength_unit);
    data = with_point(run, 0, data);
    add_sweeps(run, &data);
    return data;
}
