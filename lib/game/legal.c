#include "game/legal.h"

#include "dice/generator.h"

#include <stdlib.h>
#include <string.h>

/* The widest range of numbers that a player's choice is spelt out for. */
enum { MOST_CHOICES = 100 };

void ump_consider(ump_play *play, ump_place place)
{
    if (ump_on_board(play->board, place))
        ump_referee_of(play)->considered[ump_cell_index(play->board, place)] = true;
}

void ump_consider_strides(ump_play *play, const ump_stride *strides, int count)
{
    for (int i = 0; i < count; i++)
        ump_consider(play, strides[i].place);
}

void ump_reaches(ump_play *play, int distance)
{
    ump_referee_of(play)->reach = distance;
}

bool ump_is_trial(const ump_play *play)
{
    return ump_referee_of(play)->commentary == UMP_SILENT;
}

/* ---- Telling orders apart by what they do ---- */

static uint64_t mix(uint64_t hash, const int *values, int count)
{
    for (int i = 0; i < count; i++) {
        uint64_t state = hash + (uint32_t)values[i];
        hash = ump_splitmix64(&state);
    }
    return hash;
}

/* Two orders are one if they name the same things and have the same effect, as when one of them
 * spells out a default. One that stops for dice has the effect of its request. Never 0. */
static uint64_t fingerprint(const ump_referee *trial, const ump_order *order)
{
    const int named[] = {order->verb, order->unit_count, order->at.x, order->at.y,
                         order->to.x, order->to.y,       trial->reach};
    uint64_t hash = mix(0, named, UMP_LENGTH(named));
    hash = mix(mix(hash, order->units, order->unit_count), order->targets, order->target_count);
    for (int i = 0; i < trial->changes.count; i++)
        hash = ump_hash_change(hash, &trial->changes.list[i]);
    if (ump_stopped(&trial->play) && trial->stopped_in_asked)
        hash = mix(hash, trial->asked.values, trial->asked.action->param_count);
    else if (ump_stopped(&trial->play))
        hash = mix(hash, trial->own.values, trial->own.action->param_count);
    return hash | 1;
}

static uint64_t *slot_of(uint64_t *table, int capacity, uint64_t hash)
{
    size_t at = (size_t)(hash >> 32) % (size_t)capacity;
    while (table[at] && table[at] != hash)
        at = (at + 1) % (size_t)capacity;
    return &table[at];
}

static bool grow_seen(ump_legal *legal)
{
    int capacity = ump_max(4 * legal->seen_capacity, 1024);
    uint64_t *table = calloc((size_t)capacity, sizeof *table);
    for (int i = 0; table && legal->seen && i < legal->seen_capacity; i++)
        if (legal->seen[i])
            *slot_of(table, capacity, legal->seen[i]) = legal->seen[i];
    if (!table)
        return false;
    free(legal->seen);
    legal->seen = table;
    legal->seen_capacity = capacity;
    return true;
}

/* Whether the order that was just tried does something that none in the list does. */
static bool is_new(ump_legal *legal, const ump_order *order)
{
    ump_referee *trial = legal->trial;
    bool is_full = !legal->seen || 2 * legal->list.count >= legal->seen_capacity;
    if ((ump_stopped(&trial->play) &&
         !ump_find_changes(legal->position, &trial->play.now, &trial->changes)) ||
        (is_full && !grow_seen(legal))) {
        legal->list.failed = true;
        return false;
    }
    uint64_t hash = fingerprint(trial, order);
    uint64_t *slot = slot_of(legal->seen, legal->seen_capacity, hash);
    bool was_empty = !*slot;
    *slot = hash;
    return was_empty;
}

/* ---- Trying an order ---- */

static bool has_room(ump_legal *legal)
{
    int most = legal->depth == UMP_IN_FULL ? UMP_MOST_LEGAL : UMP_MOST_LEGAL_IN_BRIEF;
    bool room = legal->trials_left > 0 && legal->list.count < most && !legal->list.failed;
    legal->is_cut |= !room;
    legal->is_complete &= room;
    return room;
}

/* A view has only its own side's orders. */
static bool is_commanded(const ump_legal *legal, int unit)
{
    const ump_position *position = legal->position;
    return !position->is_view || position->units[unit].side == position->viewer;
}

static void try_order(ump_legal *legal, ump_order *order, int score, bool is_offered);

/* False if the choice has to be left to the umpire. */
static bool try_each_choice(ump_legal *legal, ump_order *order, int score, const ump_spec *spec)
{
    uint64_t allowed = legal->trial->turn.stop.options;
    if (legal->depth != UMP_IN_FULL || ump_spec_scale(spec) != 1 ||
        (long long)spec->max - spec->min >= MOST_CHOICES ||
        !ump_answer_stop(legal->trial, order, spec->min))
        return false;
    ump_setting *choice = &order->settings[order->setting_count - 1];
    for (; choice->value <= spec->max; choice->value++)
        if (ump_option_in(allowed, choice->value))
            try_order(legal, order, score, false);
    order->setting_count--;
    return true;
}

static bool is_varied(const ump_verb *verb, const ump_spec *spec)
{
    for (int i = 0; i < verb->varied_count; i++)
        if (&ump_param_set_by(verb, &verb->varied[i])->spec == spec)
            return true;
    return false;
}

/* A move of no length on a table is listed only for its reach. */
static bool goes_nowhere(const ump_legal *legal, const ump_order *order)
{
    return ump_is_place(order->to) && order->unit_count && !ump_given(legal->trial->reach) &&
           legal->position->scenario->board->kind == UMP_TABLE &&
           ump_same_place(order->to, legal->position->units[order->units[0]].at);
}

/* An order is legal if nothing forbids it before it needs dice, a choice, or the umpire's word. */
static void try_order(ump_legal *legal, ump_order *order, int score, bool is_offered)
{
    ump_referee *trial = legal->trial;
    const ump_stop *stop = &trial->turn.stop;
    if ((order->unit_count && !is_commanded(legal, order->units[0])) ||
        (score < UMP_DUE && !has_room(legal)))
        return;
    legal->trials_left--;
    ump_status status = ump_apply(trial, legal->position, order, NULL);
    /* A script that fails or is slow is not tried again. Its fault shows when the order is given.
     */
    if (!trial->turn.skips_scripts && (trial->turn.script_work > UMP_ACTION_BUDGET ||
                                       (status == UMP_FAILED && stop->place.length))) {
        trial->turn.skips_scripts = true;
        legal->is_complete = false;
        status = ump_apply(trial, legal->position, order, NULL);
    }
    legal->list.failed |= ump_referee_lacks_memory(trial);
    bool lacks_param = status == UMP_FAILED && stop->param >= 0 && stop->reason.length == 0;
    if (status == UMP_NOT_ALLOWED || (status == UMP_FAILED && !lacks_param))
        return;
    ump_listed entry = {.score = score, .facing = order->facing, .reach = UMP_UNSET};
    if (lacks_param || status == UMP_NEEDS_CHOICE)
        entry.needs = &ump_stopped_action(trial)->params[stop->param].spec;
    /* Each value is tried in its turn, and it may be that none is legal. */
    if (entry.needs && !is_offered && !ump_is_place(order->to) &&
        is_varied(trial->verb, entry.needs))
        return;
    if (entry.needs && !lacks_param && try_each_choice(legal, order, score, entry.needs))
        return;
    if (!is_offered && goes_nowhere(legal, order))
        return;
    const ump_unit *unit = trial->play.unit;
    if (status == UMP_RESOLVED && trial->verb->varies_facing && ump_is_placed(unit))
        entry.facing = unit->facing;
    if (unit && ump_same_place(order->to, legal->position->units[order->units[0]].at))
        entry.reach = trial->reach;
    if (ump_is_place(order->to) && trial->play.board->kind == UMP_TABLE)
        legal->is_complete = false;
    if (is_new(legal, order) || is_offered)
        ump_list_add(&legal->list, order, entry);
}

/* ---- Every order of a unit that acts alone ---- */

static void try_facings(ump_legal *legal, ump_order *order)
{
    const ump_board *board = legal->position->scenario->board;
    try_order(legal, order, 0, false);
    if (!ump_verb_of(order)->varies_facing || !board || board->kind == UMP_TABLE ||
        legal->depth != UMP_IN_FULL)
        return;
    for (order->facing = 0; order->facing < 360; order->facing += ump_facing_step(board))
        try_order(legal, order, 0, false);
    order->facing = UMP_UNSET;
}

/* Each varied parameter from `first` on is left out, and then given each value. */
static void try_settings(ump_legal *legal, ump_order *order, int first)
{
    const ump_verb *verb = ump_verb_of(order);
    bool is_brief_move = legal->depth != UMP_IN_FULL && ump_is_place(order->to) &&
                         legal->position->scenario->board->kind != UMP_TABLE;
    if (first >= ump_min(verb->varied_count, UMP_MOST_VARIED) || is_brief_move) {
        try_facings(legal, order);
        return;
    }
    try_settings(legal, order, first + 1);
    const ump_setting *varied = &verb->varied[first];
    const ump_spec *spec = &ump_param_set_by(verb, varied)->spec;
    for (int value = spec->type == UMP_FLAG ? 1 : spec->min; value <= spec->max; value++) {
        ump_add_setting(order, varied->kind, (size_t)varied->index, value);
        try_settings(legal, order, first + 1);
        order->setting_count--;
    }
}

static void try_targets(ump_legal *legal, ump_order *order, const ump_unit *unit)
{
    const ump_position *position = legal->position;
    order->target_count = 1;
    for (int i = 0; i < position->unit_count && has_room(legal); i++) {
        const ump_unit *target = &position->units[i];
        order->targets[0] = i;
        if (target != unit && ump_in_play(target) &&
            (target->side != unit->side || ump_verb_of(order)->at_friends))
            try_settings(legal, order, 0);
    }
    order->target_count = 0;
}

/* Has the ruleset mark the cells that are worth trying. */
static const bool *consider_cells(ump_legal *legal, const ump_order *order)
{
    ump_referee *lister = legal->lister;
    const ump_board *board = legal->position->scenario->board;
    ump_unit_hook *places = ump_verb_of(order)->code.places;
    int count = board->width * board->height;
    lister->turn.skips_scripts = legal->trial->turn.skips_scripts;
    if (ump_referee_start(lister, legal->position, NULL) &&
        UMP_RESERVE(lister->considered, lister->considered_capacity, count)) {
        memset(lister->considered, !places, (size_t)count * sizeof(bool));
        if (places)
            places(&lister->play, &lister->play.now.units[order->units[0]]);
        /* A script that fails or is slow here would be so for every unit. */
        if (lister->aides_work > UMP_ACTION_BUDGET) {
            legal->trial->turn.skips_scripts = true;
            legal->is_complete = false;
        }
        if (!ump_referee_lacks_memory(lister))
            return lister->considered;
    }
    legal->list.failed = true;
    return NULL;
}

/* A table has too many places to list, so a move to where the unit stands gives its reach. */
static void try_places(ump_legal *legal, ump_order *order, const ump_unit *unit, ump_place *place)
{
    const ump_board *board = legal->position->scenario->board;
    const bool *cells = board->kind == UMP_TABLE ? NULL : consider_cells(legal, order);
    if (board->kind == UMP_TABLE && ump_is_placed(unit)) {
        *place = unit->at;
        order->facing = ump_verb_of(order)->varies_facing ? unit->facing : UMP_UNSET;
        try_settings(legal, order, 0);
        order->facing = UMP_UNSET;
    }
    for (int i = 0; cells && i < board->width * board->height; i++) {
        *place = (ump_place){i % board->width + 1, i / board->width + 1};
        if (cells[i])
            try_settings(legal, order, 0);
    }
    *place = UMP_NOWHERE;
}

static void try_verb(ump_legal *legal, int verb_index, int unit_index)
{
    const ump_scenario *scenario = legal->position->scenario;
    const ump_verb *verb = &scenario->plan->verbs[verb_index];
    const ump_unit *unit = &legal->position->units[unit_index];
    ump_order order;
    ump_order_init(&order, scenario, verb_index);
    order.units[order.unit_count++] = unit_index;
    if (verb->targets[0] == 0)
        try_settings(legal, &order, 0);
    if (verb->targets[0] <= 1 && verb->targets[1] >= 1)
        try_targets(legal, &order, unit);
    if (scenario->board && verb->varies_to)
        try_places(legal, &order, unit, &order.to);
    if (scenario->board && verb->varies_at && legal->depth == UMP_IN_FULL)
        try_places(legal, &order, unit, &order.at);
}

static bool is_players_verb(const ump_position *position, int verb)
{
    const ump_verb *declared = &position->scenario->plan->verbs[verb];
    return !declared->by_umpire && !declared->is_unlisted && ump_is_open(position, verb);
}

static void try_unit(ump_legal *legal, int unit)
{
    const ump_plan *plan = legal->position->scenario->plan;
    for (int i = 0; i < plan->verb_count && ump_in_play(&legal->position->units[unit]); i++)
        if (is_players_verb(legal->position, i) && plan->verbs[i].units[0] <= 1 &&
            plan->verbs[i].units[1] >= 1 && has_room(legal))
            try_verb(legal, i, unit);
}

static void try_orders_of_no_unit(ump_legal *legal)
{
    const ump_scenario *scenario = legal->position->scenario;
    for (int i = 0; i < scenario->plan->verb_count; i++) {
        ump_order order;
        ump_order_init(&order, scenario, i);
        if (is_players_verb(legal->position, i) && scenario->plan->verbs[i].units[1] == 0 &&
            (i != scenario->plan->next_verb || legal->depth == UMP_IN_FULL))
            try_settings(legal, &order, 0);
    }
}

/* ---- The list ---- */

static void try_listed(ump_legal *legal, int unit, bool are_due)
{
    const ump_order_list *offers = &legal->lister->offers;
    for (int i = 0; i < offers->count; i++) {
        ump_order order;
        int score = offers->entries[i].score;
        if ((score >= UMP_DUE) != are_due)
            continue;
        ump_take_offer(legal->lister, i, &order);
        if (unit == UMP_EVERY_UNIT || (order.unit_count && order.units[0] == unit))
            try_order(legal, &order, score, legal->depth != UMP_IN_FULL);
    }
}

/* These come first. They add what is owed, orders for several units, and moves on a table. */
static void try_offers(ump_legal *legal, int unit)
{
    ump_referee *lister = legal->lister;
    ump_begin_offers(lister, legal->position, legal->depth == UMP_ONLY_DUE ? UMP_DUE : INT_MIN);
    for (int i = 0; i < legal->position->unit_count; i++)
        ump_add_offers(lister, i);
    legal->list.failed |= !ump_end_offers(lister);
    try_listed(legal, unit, true);
    try_listed(legal, unit, false);
}

bool ump_list_legal(ump_legal *legal, const ump_position *position, int unit,
                    ump_listing_depth depth, ump_error **error)
{
    ump_list_clear(&legal->list, position->scenario);
    if (!(legal->lister || (legal->lister = ump_referee_new(UMP_SILENT, error))) ||
        !(legal->trial || (legal->trial = ump_referee_new(UMP_SILENT, error))))
        return false;
    if (legal->seen)
        memset(legal->seen, 0, (size_t)legal->seen_capacity * sizeof *legal->seen);
    legal->position = position;
    legal->trial->ignores_fog = true;
    legal->depth = depth;
    legal->is_cut = false;
    legal->trial->turn.skips_scripts =
        depth != UMP_IN_FULL || !position->scenario->plan->rules->engine;
    legal->lister->turn.skips_scripts = legal->trial->turn.skips_scripts;
    legal->trial->turn.script_work = 0;
    legal->is_complete = depth == UMP_IN_FULL;
    legal->trials_left = depth == UMP_IN_FULL ? UMP_MOST_ORDERS_TRIED : UMP_MOST_TRIED_IN_BRIEF;
    try_offers(legal, unit);
    if (depth != UMP_ONLY_DUE && unit == UMP_EVERY_UNIT)
        try_orders_of_no_unit(legal);
    for (int i = 0; depth != UMP_ONLY_DUE && i < position->unit_count; i++)
        if ((unit == UMP_EVERY_UNIT || unit == i) && is_commanded(legal, i))
            try_unit(legal, i);
    if (!legal->list.failed)
        return true;
    legal->list.count = 0;
    legal->is_complete = false;
    return ump_fail_memory(error);
}

void ump_legal_release(ump_legal *legal)
{
    ump_list_free(&legal->list);
    ump_referee_free(legal->lister);
    ump_referee_free(legal->trial);
    free(legal->seen);
}
