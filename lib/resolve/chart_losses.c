/* What a chart's results do to each side, by its legend. */
#include "resolve/throw.h"

#include <math.h>
#include <umpire/internal/charts.h>

enum { HALF_COUNTS_FROM = 4 }; /* on a d6 */

static const char *const side_names[UMP_SIDES] = {"the attacker", "the defender"};

/* Rounds a number of thousandths, by a die if it is a half and the chart says no other way. */
static int round_off(ump_turn *turn, long long thousandths, ump_fractions fractions, ump_side side)
{
    int whole = (int)(thousandths / UMP_WHOLE_SHARE);
    int rest = (int)(thousandths % UMP_WHOLE_SHARE);
    if (!rest)
        return whole;
    if (fractions == UMP_HALF_BY_DIE && 2 * rest == UMP_WHOLE_SHARE) {
        UMP_SAY(turn, NULL, "A loss of %d.5: the half counts on a %d or more", whole,
                HALF_COUNTS_FROM);
        return whole + ump_passes(turn, &(ump_throw){.name = "Half a loss", .by = side_names[side]},
                                  HALF_COUNTS_FROM);
    }
    int loss = whole + (fractions == UMP_HALF_BY_DIE ? 2 * rest > UMP_WHOLE_SHARE
                                                     : fractions == UMP_ROUNDED_UP);
    UMP_SAY(turn, NULL, "A loss of %g is rounded to %d", (double)thousandths / UMP_WHOLE_SHARE,
            loss);
    return loss;
}

static int throw_amount(ump_turn *turn, int cell, const char *name, ump_side side)
{
    char dice[UMP_AMOUNT_TEXT];
    if (ump_unpack_amount(cell).kind != UMP_OF_DICE)
        return ump_max(cell, 0);
    return ump_max(ump_throw_total(turn, &(ump_throw){.name = name,
                                                      .by = side_names[side],
                                                      .dice = ump_write_amount(cell, dice)}),
                   0);
}

/* What a cell calls for, of a side that has `left`. UMP_UNSET if that is needed and not known. */
static int loss_of(ump_turn *turn, int cell, int left, ump_fractions fractions, ump_side side)
{
    ump_amount amount = ump_unpack_amount(cell);
    if (amount.kind == UMP_HALVES)
        return round_off(turn, (long long)amount.count * UMP_WHOLE_SHARE / 2, fractions, side);
    if (cell != UMP_LOSS_ALL && cell != UMP_LOSS_HALF && amount.kind != UMP_SHARE)
        return throw_amount(turn, cell, "Losses", side);
    if (left == UMP_NO_CAP)
        return UMP_UNSET;
    if (amount.kind != UMP_SHARE)
        return cell == UMP_LOSS_ALL ? left : ump_pieces(left, 2);
    UMP_SAY(turn, NULL, "%s loses %g%% of %d", side_names[side], amount.count / 10.0, left);
    return round_off(turn, (long long)left * amount.count, fractions, side);
}

int ump_cell_or_none(ump_turn *turn, ump_key column, int row)
{
    int value = column ? ump_cell(turn, column, row) : 0;
    return ump_given(value) ? value : 0;
}

void ump_join_fates(const ump_turn *turn, ump_fates *fates, const ump_fates *more)
{
    for (int side = 0; side < UMP_SIDES; side++) {
        int strength = turn->strengths[side];
        int *lost = &fates->losses[side];
        *lost = ump_given(*lost) && ump_given(more->losses[side])
                    ? ump_min(*lost + more->losses[side], strength)
                    : UMP_UNSET;
        fates->states[side] = *lost == strength && *lost > 0
                                  ? UMP_ELIMINATED
                                  : ump_max(fates->states[side], more->states[side]);
        fates->retreats[side] += more->retreats[side];
    }
}

static bool is_exchange(int cell)
{
    return cell == UMP_LOSS_EXCHANGE || cell == UMP_LOSS_MULTIPLIED_EXCHANGE;
}

static bool is_share(int cell)
{
    return cell == UMP_LOSS_HALF || is_exchange(cell) || ump_unpack_amount(cell).kind == UMP_SHARE;
}

/* The weaker side loses all, and the other as much. */
static int exchanged(const ump_turn *turn, int cell, const int left[UMP_SIDES], ump_side side)
{
    const double *times = turn->combat.shot.times;
    if (left[side] == UMP_NO_CAP || left[!side] == UMP_NO_CAP)
        return UMP_UNSET;
    double ratio = cell == UMP_LOSS_EXCHANGE || times[side] <= 0 ? 1 : times[!side] / times[side];
    return (int)fmin(left[side], ceil(left[!side] * ratio - 1e-9));
}

/* Where a column may be given with no strengths, a result has always been read without them. */
static void explain_unknown_share(ump_turn *turn, ump_side side)
{
    const ump_chart_set *set = turn->combat.set;
    int place = turn->request->action->strengths[side];
    if (place >= 0 && set->gives_whole_combats && !set->any_results)
        ump_require(turn, &turn->request->values[place]);
    UMP_SAY(turn, NULL, "The loss depends on the strength of %s, which is not given",
            side_names[side]);
}

/* In a legend, the attacker is whichever side throws. */
static ump_fates fates_of(ump_turn *turn, int row, ump_fractions fractions, ump_side thrower,
                          const ump_fates *before)
{
    const ump_chart_set *set = turn->combat.set;
    ump_fates fates = {0};
    int cells[UMP_SIDES];
    int left[UMP_SIDES];
    for (int side = 0; side < UMP_SIDES; side++) {
        int role = side ^ (int)thrower;
        bool is_known = turn->strengths[side] != UMP_NO_CAP && ump_given(before->losses[side]);
        left[side] = is_known ? turn->strengths[side] - before->losses[side] : UMP_NO_CAP;
        cells[side] = ump_cell_or_none(turn, set->losses[role], row);
        fates.states[side] = ump_cell_or_none(turn, set->states[role], row);
        if (fates.states[side] == UMP_ELIMINATED)
            cells[side] = UMP_LOSS_ALL;
    }
    /* The step that read the chart stands for its legend too. */
    if (turn->status == UMP_RESOLVED)
        turn->basis |= turn->uncited_basis;
    turn->uncited_basis = 0;
    int wanted[UMP_SIDES];
    for (int side = 0; side < UMP_SIDES; side++) {
        wanted[side] = is_exchange(cells[side])
                           ? exchanged(turn, cells[side], left, side)
                           : loss_of(turn, cells[side], left[side], fractions, side);
        if (!ump_given(wanted[side]) &&
            (cells[side] != UMP_LOSS_ALL || cells[!side] == UMP_LOSS_EQUAL))
            explain_unknown_share(turn, left[side] == UMP_NO_CAP ? side : !side);
    }
    for (int side = 0; side < UMP_SIDES; side++) {
        int loss =
            cells[side] == UMP_LOSS_EQUAL ? ump_min(wanted[!side], left[!side]) : wanted[side];
        fates.losses[side] = ump_min(loss, left[side]);
        /* A side of no strength falls to any loss. In a plug-in it has always fallen to none. */
        if (cells[side] == UMP_LOSS_ALL ||
            (loss >= left[side] &&
             (loss > 0 || is_share(cells[side]) || !set->gives_whole_combats)))
            fates.states[side] = UMP_ELIMINATED;
    }
    return fates;
}

static void add_retreats(ump_turn *turn, int row, ump_side thrower, ump_fates *fates)
{
    for (int side = 0; side < UMP_SIDES; side++) {
        int cell = ump_cell_or_none(
            turn, turn->combat.set->extras[UMP_EXTRA_RETREAT + (side ^ (int)thrower)], row);
        if (!cell || fates->states[side] >= UMP_SURRENDERS)
            continue;
        fates->retreats[side] = throw_amount(turn, cell, "Retreat", side);
        UMP_SAY(turn, NULL, "%s goes back %d", side_names[side], fates->retreats[side]);
        if (fates->retreats[side])
            fates->states[side] = ump_max(fates->states[side], UMP_RETREATS);
    }
}

void ump_settle_volley(ump_turn *turn, ump_side side, ump_fates *fates)
{
    ump_volley *volley = &turn->combat.volleys[side];
    for (; volley->settled < volley->count; volley->settled++) {
        int row = volley->results[volley->settled].row;
        ump_fates more =
            fates_of(turn, row, volley->results[volley->settled].fractions, side, fates);
        add_retreats(turn, row, side, &more);
        ump_join_fates(turn, fates, &more);
    }
}

static void write_slot(ump_turn *turn, int slot, int value)
{
    if (slot >= 0)
        turn->state[slot] = value;
}

static int read_slot(const ump_turn *turn, int slot)
{
    return slot >= 0 && ump_given(turn->state[slot]) ? turn->state[slot] : 0;
}

void ump_write_fates(ump_turn *turn)
{
    ump_combat *combat = &turn->combat;
    const ump_finish *slots = &turn->request->action->finish;
    /* A script may apply one chart after another. */
    ump_fates earlier = {0};
    for (int side = 0; combat->set->is_own && side < UMP_SIDES; side++) {
        earlier.losses[side] = read_slot(turn, slots->losses[side]);
        earlier.states[side] = read_slot(turn, slots->states[side]);
        earlier.retreats[side] = read_slot(turn, combat->params->retreats[side]);
    }
    ump_join_fates(turn, &combat->fates, &earlier);
    for (int side = 0; side < UMP_SIDES; side++) {
        int state = combat->fates.states[side];
        write_slot(turn, slots->losses[side], combat->fates.losses[side]);
        write_slot(turn, slots->states[side], state);
        write_slot(turn, combat->params->retreats[side],
                   state >= UMP_SURRENDERS ? 0 : combat->fates.retreats[side]);
    }
    write_slot(turn, combat->params->follow_up,
               ump_follow_up_result(&combat->volleys[UMP_ATTACKER]));
    write_slot(turn, combat->params->return_result,
               ump_opening_result(&combat->volleys[UMP_DEFENDER]));
}

int ump_chart_sum(ump_turn *turn, ump_key column, ump_key mirror)
{
    const ump_combat *combat = &turn->combat;
    int sum = 0;
    for (int side = 0; side < UMP_SIDES; side++)
        for (int i = 0; i < combat->volleys[side].count; i++)
            sum += ump_cell_or_none(turn, side == (int)combat->shot.side ? column : mirror,
                                    combat->volleys[side].results[i].row);
    return sum;
}

static int own_loss(ump_turn *turn, int cell, int left, ump_fractions fractions)
{
    int loss = loss_of(turn, cell, left, fractions, UMP_DEFENDER);
    if (!ump_given(loss))
        ump_turn_fail(
            turn, UMP_ERROR_VALUE,
            "needs the target's strength, since the result is a share of it. Give defenders=");
    return ump_max(loss, 0);
}

int ump_chart_losses(ump_turn *turn, ump_key column, int strength)
{
    const ump_volley *volley = &turn->combat.volleys[turn->combat.shot.side];
    int sum = 0;
    for (int i = 0; i < volley->count; i++)
        sum += own_loss(turn, ump_cell_or_none(turn, column, volley->results[i].row),
                        ump_given(strength) ? ump_max(strength - sum, 0) : UMP_NO_CAP,
                        volley->results[i].fractions);
    return sum;
}

int ump_chart_loss(ump_turn *turn, ump_key column, int row)
{
    return own_loss(turn, ump_cell_or_none(turn, column, row), UMP_NO_CAP, UMP_HALF_BY_DIE);
}
