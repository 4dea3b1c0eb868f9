/* An order that names several units has one ruling, which takes its values from the first of each
 * party. These checks see that the others gain nothing by that unnoticed. */
#include "game/declared.h"

#include <string.h>
#include <umpire/internal/house.h>

static const ump_group *party_of(const ump_play *play, int side)
{
    return side == UMP_ATTACKER ? &play->units : &play->targets;
}

/* Asks for the ruling as if this member of its party had been named first. */
static void ask_led_by(ump_play *play, const ump_action_def *action, int side, int member)
{
    ump_group parties[UMP_SIDES] = {play->units, play->targets};
    ump_unit **units = parties[side].units;
    ump_unit *first = units[0];
    units[0] = units[member];
    units[member] = first;
    ump_ask_freely(play, action, &parties[UMP_ATTACKER], &parties[UMP_DEFENDER]);
}

/* A script is run as far as its first die, with the unit's own weapon and its own range. */
static void check_member(ump_play *play, const ump_action_def *action, int side, int member)
{
    ump_referee *referee = ump_referee_of(play);
    const ump_unit *unit = party_of(play, side)->units[member];
    const ump_group *others = party_of(play, !side);
    ask_led_by(play, action, side, member);
    if (play->board && others->count && !ump_stopped(play)) {
        int range = ump_distance(play, unit, ump_nearest_of(play, others, unit));
        ump_give_distance(play, "range", ump_board_inches(play->board, range));
    }
    if (ump_has_script(referee, action) && ump_is_forbidden(play))
        ump_refuse(play, ump_by_umpire(play->run), "for %s, %s", unit->name,
                   ump_text_string(&referee->aide->turn.stop.reason));
}

static bool are_alike_in(const ump_request *a, const ump_request *b, int param)
{
    int list = a->action->params[param].list;
    int value = a->values[param];
    return value == b->values[param] &&
           (list < 0 ||
            memcmp(a->items[list], b->items[list], (size_t)ump_max(value, 0) * sizeof(int)) == 0);
}

static void write_value(const ump_request *request, int param, ump_text *text)
{
    if (ump_given(request->values[param]))
        ump_request_write_value(request, param, text);
    else
        ump_text_put(text, "none");
}

/* Names all that the asked request differs in, so that the umpire can settle it at one go. */
static void compare_with_first(ump_play *play, const ump_request *first, const ump_unit *leader,
                               const ump_unit *member)
{
    ump_referee *referee = ump_referee_of(play);
    const ump_action_def *action = first->action;
    ump_text *words = ump_scratch(referee);
    int count = 0;
    for (int i = 0; i < action->param_count; i++) {
        if (are_alike_in(first, &referee->asked, i) || ump_is_running_count(play, action, i))
            continue;
        ump_text_add(words, "%s%s (", count++ ? ", " : "", action->params[i].spec.name);
        write_value(first, i, words);
        ump_text_put(words, " and ");
        write_value(&referee->asked, i, words);
        ump_text_put(words, ")");
    }
    if (count)
        ump_out_of_turn(play, ump_by_umpire(play->run), "%s and %s differ in %s%s", leader->name,
                        member->name, ump_scratch_words(referee, words),
                        referee->order->anyway ? ". The first counts for both"
                        : count > 1            ? ". Give the values that count for both"
                                               : ". Give the value that counts for both");
}

static void compare_members(ump_play *play, const ump_action_def *action, int side)
{
    ump_referee *referee = ump_referee_of(play);
    const ump_group *party = party_of(play, side);
    ask_led_by(play, action, side, 0);
    if (ump_stopped(play))
        return;
    ump_complete_request(referee, false);
    const ump_request first = referee->asked;
    for (int i = 1; i < party->count && !ump_stopped(play); i++) {
        ask_led_by(play, action, side, i);
        ump_complete_request(referee, false);
        compare_with_first(play, &first, party->units[0], party->units[i]);
    }
}

void ump_check_joint_order(ump_play *play, const ump_action_def *action)
{
    if (ump_is_outcome_given(ump_referee_of(play)))
        return;
    for (int side = 0; side < UMP_SIDES; side++) {
        int count = party_of(play, side)->count;
        for (int i = 0; count > 1 && i < count && !ump_stopped(play); i++)
            check_member(play, action, side, i);
    }
    for (int side = 0; side < UMP_SIDES; side++)
        if (party_of(play, side)->count > 1)
            compare_members(play, action, side);
}
