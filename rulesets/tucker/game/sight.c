/* Lines of fire on a table. No rule for them survives, so each rests on a house value. */
#include "game.h"

static void check_contact(ump_turn *turn, const struct rules *rules, ump_unit *firer,
                          ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    const ump_unit *engaged = ump_tucker_engaged(position, firer) ? firer : target;
    bool meets_charge = position->phase == DEFENSIVE_FIRE && traits(target)->moved &&
                        ump_tucker_touches(firer, target);
    if (!meets_charge && ump_tucker_engaged(position, engaged) &&
        !ump_figure(turn, rules->contact_allows_fire))
        ump_out_of_turn(turn, ump_by_figure(turn, rules->contact_allows_fire), "%s is in a melee",
                        engaged->name);
}

/* Why a line of fire is barred, and by which figure. Both are NULL if it is clear. */
struct hindrance {
    const char *why;
    ump_key figure;
};

static struct hindrance hindrance(ump_turn *turn, const struct rules *rules, const ump_unit *firer,
                                  const ump_unit *target, ump_place from, ump_place to,
                                  enum flight flight)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_in_arc(position->board, from, firer->facing, to) &&
        !ump_figure(turn, rules->sight_all_round))
        return (struct hindrance){"it is not to the front", rules->sight_all_round};
    if (flight == OVER)
        return (struct hindrance){0};
    ump_leg legs[UMP_MOST_LEGS];
    int woods = 0;
    for (int i = ump_legs(position->board, from, to, legs); i-- > 0;)
        woods += legs[i].terrain & WOODS ? legs[i].length : 0;
    if (woods && woods > ump_figure(turn, rules->sight_woods))
        return (struct hindrance){"woods hide it", rules->sight_woods};
    UMP_EACH_UNIT(unit, position) {
        if (flight == STOPPED && unit != firer && unit != target && ump_on_map(unit) &&
            ump_given(ump_meets(from, to, ump_footprint_of(unit), NULL)) &&
            !ump_figure(turn, rules->sight_through_units))
            return (struct hindrance){"another unit is in the way", rules->sight_through_units};
    }
    return (struct hindrance){0};
}

struct aim ump_tucker_take_aim(ump_turn *turn, const struct rules *rules, ump_unit *firer,
                               ump_unit *target, int pick, enum flight flight)
{
    int firers = ump_tucker_stands(turn, rules, firer);
    int targets = ump_tucker_stands(turn, rules, target);
    const ump_board *board = ump_position_of(turn)->board;
    struct aim aim = {firer->at, target->at, ump_gap_between(firer, target)};
    int shortest = UMP_UNSET;
    struct hindrance barred = {0};
    check_contact(turn, rules, firer, target);
    for (int i = 0; i < firers; i++) {
        ump_footprint from = ump_tucker_stand(firer, firers, i);
        for (int j = 0; j < targets; j++) {
            ump_footprint to = ump_tucker_stand(target, targets, j);
            int length = ump_range(board, from.centre, to.centre);
            int least_gap = length - (from.width + from.depth + to.width + to.depth) / 2;
            if ((ump_given(pick) && j != pick - 1) ||
                (ump_given(shortest) && least_gap > aim.range))
                continue;
            int gap = ump_gap(from, to);
            if (ump_given(shortest) && (gap == aim.range ? length >= shortest : gap > aim.range))
                continue;
            barred = hindrance(turn, rules, firer, target, from.centre, to.centre, flight);
            if (!barred.why) {
                shortest = length;
                aim = (struct aim){from.centre, to.centre, gap};
            }
        }
    }
    if (!ump_given(shortest) && barred.why)
        ump_out_of_turn(turn, ump_by_figure(turn, barred.figure), "%s cannot fire at %s: %s",
                        firer->name, target->name, barred.why);
    return aim;
}
