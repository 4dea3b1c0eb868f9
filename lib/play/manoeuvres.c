/* Moves, turns, changes of formation and charges. To weigh every unit before each order would be
 * slow, so they are taken in a round, which goes on from the last that acted. */
#include "play/deliberation.h"
#include "play/verbs.h"

enum {
    MOST_PLACES_TRIED = 16,
    MOST_PLACES_WEIGHED = 6, /* of those, the ones that prove legal */
    INERTIA = 3,             /* the percentage of its worth that a unit must gain by moving */
    STRAY = 12,              /* in degrees, from the way to its goal */
    TIE_BREAK = 16
};

bool ump_is_manoeuvre(const ump_position *position, const ump_order *order)
{
    return ump_marching_verb(position) >= 0 && order->unit_count == 1 &&
           ump_is_placed(&position->units[order->units[0]]) && !ump_is_attack(position, order) &&
           (order->target_count || ump_verb_of(order)->varies_to) &&
           (order->target_count || order->setting_count || ump_is_place(order->to) ||
            ump_given(order->facing));
}

/* An order that marks nothing on its unit could be given for ever. */
static bool can_spend_move_on(ump_careful *careful, ump_order *order)
{
    const ump_position *position = careful->situation->position;
    const ump_unit *before = &position->units[order->units[0]];
    if (ump_is_ruled_out(careful, order) || !ump_try_out(&careful->foresight, position, order))
        return false;
    const ump_unit *after = &careful->foresight.trial->play.now.units[order->units[0]];
    return memcmp(before->traits, after->traits, sizeof after->traits) != 0;
}

static bool weigh_order(ump_careful *careful, ump_order *order)
{
    if (!can_spend_move_on(careful, order))
        return false;
    ump_propose(careful, order, ump_merit_of(&careful->appraisal, careful->foresight.trial));
    return true;
}

/* A charge may draw fire, and take another turn to arrive, so it is followed to its end. */
static void weigh_charge(ump_careful *careful, ump_order *order, int standing)
{
    const ump_position *position = careful->situation->position;
    ump_foresight *foresight = &careful->foresight;
    if (!can_spend_move_on(careful, order))
        return;
    int merit = ump_merit_of(&careful->appraisal, foresight->trial);
    int nearer = ump_cost_of_way(&careful->appraisal, &position->units[order->units[0]]) -
                 ump_cost_of_way(&careful->appraisal, &position->units[order->targets[0]]);
    int idle[2];
    ump_gain gain;
    if (ump_expect(foresight, &careful->appraisal.scales, position, NULL, UMP_END_OF_NEXT_TURN,
                   idle) &&
        ump_find_gain(careful, order, UMP_END_OF_NEXT_TURN, idle, &gain) &&
        (gain.balance || gain.cost))
        merit = standing + gain.balance + ump_min(nearer, careful->appraisal.eagerness);
    ump_propose(careful, order, merit);
}

static void weigh_suggestions(ump_careful *careful, int unit, int standing)
{
    const ump_position *position = careful->situation->position;
    const ump_order_list *offers =
        ump_gather_offers(&careful->foresight, position, unit, unit + 1, 1);
    for (int i = 0; i < offers->count; i++) {
        ump_order order;
        ump_take_offer(careful->foresight.lister, i, &order);
        if (!ump_is_manoeuvre(position, &order) || order.units[0] != unit)
            continue;
        int facing;
        if (order.target_count)
            weigh_charge(careful, &order, standing);
        else if (!ump_is_place(order.to) ||
                 ump_promise_of(&careful->appraisal, order.to, &facing) > careful->best_score)
            weigh_order(careful, &order);
    }
}

/* In each manner of the verb. False if none is allowed. */
static bool weigh_manners(ump_careful *careful, int verb, int unit, ump_place to, int facing)
{
    bool is_allowed = false;
    for (int manner = 0;; manner++) {
        ump_order order;
        ump_order_unit(&order, careful->situation->position, verb, unit);
        order.to = to;
        order.facing = facing;
        if (!ump_add_manner(&order, manner))
            return is_allowed;
        is_allowed |= weigh_order(careful, &order);
    }
}

static void weigh_changes_on_the_spot(ump_careful *careful, int marching, int unit)
{
    const ump_position *position = careful->situation->position;
    const ump_plan *plan = position->scenario->plan;
    int facing;
    ump_promise_of(&careful->appraisal, position->units[unit].at, &facing);
    facing = ump_given_or(facing, position->units[unit].facing);
    for (int i = 0; i < plan->verb_count; i++) {
        const ump_verb *verb = &plan->verbs[i];
        bool reforms = verb->varied_count && !verb->varies_to && !verb->targets[1] &&
                       !verb->by_umpire && verb->units[0] == 1 && ump_is_open(position, i);
        if (i == marching || reforms)
            weigh_manners(careful, i, unit, UMP_NOWHERE, facing);
    }
}

/* ---- Places ---- */

static void add_prospect(ump_careful *careful, ump_place place)
{
    if (!ump_on_board(careful->situation->position->scenario->board, place))
        return;
    ump_prospect prospect = {.place = place};
    prospect.promise = ump_promise_of(&careful->appraisal, place, &prospect.facing);
    /* Ties would otherwise all go to the north-west. */
    prospect.promise += ump_generator_below(&careful->appraisal.whims, TIE_BREAK);
    if (prospect.promise <= careful->best_score)
        return;
    if (UMP_RESERVE(careful->prospects, careful->prospect_capacity, careful->prospect_count + 1))
        careful->prospects[careful->prospect_count++] = prospect;
    else
        careful->foresight.trouble = UMP_NO_MEMORY;
}

static void survey_table(ump_careful *careful, const ump_unit *unit)
{
    static const int veers[] = {0, 30, -30, 60, -60, 100, -100, 180};
    static const int sixths[] = {6, 4, 3, 1};
    ump_appraisal *appraisal = &careful->appraisal;
    const ump_board *board = appraisal->position->scenario->board;
    int bearing = ump_bearing(board, unit->at, appraisal->goal, 1) - STRAY +
                  ump_generator_below(&appraisal->whims, 2 * STRAY + 1);
    for (int i = 0; i < UMP_LENGTH(veers); i++)
        for (int j = 0; j < UMP_LENGTH(sixths); j++)
            add_prospect(careful, ump_ahead(board, unit->at, ump_turned(bearing, veers[i]),
                                            appraisal->own->abilities.pace / 6 * sixths[j]));
}

static void survey_grid(ump_careful *careful, int verb, int index)
{
    const ump_position *position = careful->situation->position;
    const ump_board *board = position->scenario->board;
    ump_unit_hook *places = position->scenario->plan->verbs[verb].code.places;
    ump_referee *lister = careful->foresight.lister;
    int count = board->width * board->height;
    if (!ump_referee_start(lister, position, NULL) ||
        !UMP_RESERVE(lister->considered, lister->considered_capacity, count)) {
        careful->foresight.trouble = UMP_NO_MEMORY;
        return;
    }
    memset(lister->considered, !places, (size_t)count * sizeof(bool));
    if (places)
        places(&lister->play, &lister->play.now.units[index]);
    if (!ump_goes_well(&careful->foresight, lister))
        return;
    for (int i = 0; i < count; i++) {
        ump_place place = {i % board->width + 1, i / board->width + 1};
        int range = lister->considered[i] ? ump_range(board, position->units[index].at, place) : 0;
        if (range && range <= careful->appraisal.own->abilities.pace)
            add_prospect(careful, place);
    }
}

/* Takes the most promising off the list. False if none could beat the best order. */
static bool take_prospect(ump_careful *careful, ump_prospect *prospect)
{
    ump_prospect *best = NULL;
    for (int i = 0; i < careful->prospect_count; i++)
        if (careful->prospects[i].promise > (best ? best->promise : careful->best_score))
            best = &careful->prospects[i];
    if (!best)
        return false;
    *prospect = *best;
    best->promise = INT_MIN;
    return true;
}

static void weigh_places(ump_careful *careful, int verb, int unit)
{
    const ump_position *position = careful->situation->position;
    careful->prospect_count = 0;
    if (position->scenario->board->kind == UMP_TABLE)
        survey_table(careful, &position->units[unit]);
    else
        survey_grid(careful, verb, unit);
    ump_prospect next;
    for (int tried = 0, weighed = 0; tried < MOST_PLACES_TRIED && weighed < MOST_PLACES_WEIGHED &&
                                     take_prospect(careful, &next);
         tried++)
        /* A turn at the end may cost more than is left of the move. */
        weighed +=
            weigh_manners(careful, verb, unit, next.place, next.facing) ||
            (ump_given(next.facing) && weigh_manners(careful, verb, unit, next.place, UMP_UNSET));
}

/* ---- Units ---- */

static bool may_move(ump_careful *careful, int verb, int unit)
{
    const ump_position *position = careful->situation->position;
    ump_order order;
    ump_order_unit(&order, position, verb, unit);
    order.facing = position->units[unit].facing;
    return position->units[unit].side == careful->situation->side &&
           ump_on_map(&position->units[unit]) && !ump_is_dummy(&position->units[unit]) &&
           can_spend_move_on(careful, &order);
}

static void weigh_unit(ump_careful *careful, int verb, int unit)
{
    if (!ump_referee_start(careful->foresight.lister, careful->situation->position, NULL)) {
        careful->foresight.trouble = UMP_NO_MEMORY;
        return;
    }
    ump_size_up_foes(&careful->appraisal);
    int standing = ump_merit_of(&careful->appraisal, careful->foresight.lister);
    careful->best_score = standing + careful->appraisal.own->worth * INERTIA / 100;
    weigh_changes_on_the_spot(careful, verb, unit);
    weigh_places(careful, verb, unit);
    weigh_suggestions(careful, unit, standing);
}

static bool is_leader(ump_careful *careful, int unit)
{
    return ump_take_in_hand(&careful->appraisal, &careful->situation->position->units[unit]) &&
           careful->appraisal.own->arm == UMP_LEADER;
}

void ump_choose_manoeuvre(ump_careful *careful)
{
    const ump_position *position = careful->situation->position;
    int verb = ump_marching_verb(position);
    int last = careful->situation->last_to_act;
    int count = position->unit_count;
    if (verb < 0)
        return;
    /* A round goes through the roster twice, and the second time is for the leaders. */
    int first = last < 0 ? 0 : last + 1 + (is_leader(careful, last) ? count : 0);
    for (int i = first; i < first + 2 * count && !careful->has_best; i++)
        if (may_move(careful, verb, i % count) && is_leader(careful, i % count) == i / count % 2)
            weigh_unit(careful, verb, i % count);
}
