/* Lines of fire on a table. No rule for them survives, so each rests on a house value. */
#include "game.h"

static void check_contact(ump_play *play, ump_unit *firer, ump_unit *target)
{
    const ump_unit *engaged = is_engaged(play, firer) ? firer : target;
    bool meets_charge = play->now.phase == DEFENSIVE_FIRE_STEP && traits(target)->moved &&
                        in_contact(play, firer, target);
    if (!meets_charge && is_engaged(play, engaged) && !UMP_FIGURE(play, contact_allows_fire))
        ump_out_of_turn(play, UMP_BY_FIGURE(play, contact_allows_fire), "%s is in a melee",
                        engaged->name);
}

/* Why a line of fire is barred, and by which figure and unit. All are NULL if it is clear. */
struct hindrance {
    const char *why;
    ump_key figure;
    const ump_unit *unit;
    struct aim line;
};

/* Who fires at whom, with how many stands each has. */
struct sighting {
    const ump_unit *firer, *target;
    int firers, targets, pick;
    enum flight flight;
};

static struct hindrance obstruction(ump_play *play, const struct sighting *sighting,
                                    struct aim line)
{
    if (sighting->flight == OVER)
        return (struct hindrance){0};
    ump_leg legs[UMP_MOST_LEGS];
    int woods = 0;
    for (int i = ump_legs(play->board, line.from, line.to, legs); i-- > 0;)
        woods += legs[i].terrain & WOODS ? legs[i].length : 0;
    if (woods && woods > UMP_FIGURE(play, sight_woods))
        return (struct hindrance){"woods hide it", play->rules->sight_woods, NULL, line};
    if (sighting->flight == THROUGH)
        return (struct hindrance){0};
    UMP_EACH_UNIT(unit, play) {
        if (unit != sighting->firer && unit != sighting->target && ump_on_map(unit) &&
            ump_given(ump_meets(line.from, line.to, ump_footprint_of(unit), NULL)) &&
            !UMP_FIGURE(play, sight_through_units))
            return (struct hindrance){"another unit is in the way",
                                      play->rules->sight_through_units, unit, line};
    }
    return (struct hindrance){0};
}

/* If no line is clear, `*aim` joins the centres of the units, and the last hindrance is returned.
 */
static struct hindrance find_aim(ump_play *play, const struct sighting *sighting, struct aim *aim)
{
    const ump_unit *firer = sighting->firer;
    const ump_unit *target = sighting->target;
    int shortest = UMP_UNSET;
    struct hindrance barred = {0};
    *aim = (struct aim){firer->at, target->at, ump_gap_between(firer, target)};
    for (int i = 0; i < sighting->firers; i++) {
        ump_footprint from = ump_tucker_stand(firer, sighting->firers, i);
        for (int j = 0; j < sighting->targets; j++) {
            ump_footprint to = ump_tucker_stand(target, sighting->targets, j);
            int length = ump_range(play->board, from.centre, to.centre);
            int least_gap = length - (from.width + from.depth + to.width + to.depth) / 2;
            if ((ump_given(sighting->pick) && j != sighting->pick - 1) ||
                (ump_given(shortest) && least_gap > aim->range))
                continue;
            struct aim line = {from.centre, to.centre, ump_gap(from, to)};
            if (ump_given(shortest) &&
                (line.range == aim->range ? length >= shortest : line.range > aim->range))
                continue;
            if (ump_in_arc(play->board, line.from, firer->facing, line.to) ||
                UMP_FIGURE(play, sight_all_round))
                barred = obstruction(play, sighting, line);
            else
                barred = (struct hindrance){"it is not to the front", play->rules->sight_all_round,
                                            NULL, line};
            if (!barred.why) {
                shortest = length;
                *aim = line;
            }
        }
    }
    return ump_given(shortest) ? (struct hindrance){0} : barred;
}

struct aim ump_tucker_take_aim(ump_play *play, int pick, enum flight flight)
{
    struct aim aim = {.range = UMP_UNSET};
    if (!play->board)
        return aim;
    struct sighting sighting = {
        play->unit, play->target, stands_of(play, play->unit), stands_of(play, play->target),
        pick,       flight};
    check_contact(play, play->unit, play->target);
    struct hindrance barred = find_aim(play, &sighting, &aim);
    if (barred.why)
        ump_out_of_turn(play, ump_by_figure(play->run, barred.figure), "%s cannot fire at %s: %s",
                        play->unit->name, play->target->name, barred.why);
    return aim;
}

/* The middle of the first stretch of woods on a line that has one. */
static ump_place first_woods(const ump_board *board, struct aim line)
{
    ump_leg legs[UMP_MOST_LEGS];
    int count = ump_legs(board, line.from, line.to, legs);
    int distance = 0;
    for (int i = 0; i < count; distance += legs[i++].length) {
        if (!(legs[i].terrain & WOODS))
            continue;
        double part = (distance + legs[i].length / 2.0) / ump_range(board, line.from, line.to);
        return (ump_place){line.from.x + (int)((line.to.x - line.from.x) * part),
                           line.from.y + (int)((line.to.y - line.from.y) * part)};
    }
    return UMP_NOWHERE;
}

void ump_tucker_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line)
{
    if (!ump_given(line->range))
        return;
    struct sighting sighting = {from,      to,     stands_of(play, from), stands_of(play, to),
                                UMP_UNSET, STOPPED};
    struct aim aim;
    struct hindrance barred = find_aim(play, &sighting, &aim);
    line->range = aim.range;
    line->in_arc = barred.figure != play->rules->sight_all_round;
    if (!line->in_arc)
        barred = obstruction(play, &sighting, aim);
    line->is_blocked = barred.why;
    line->unit = barred.unit;
    if (barred.figure == play->rules->sight_woods)
        line->place = first_woods(play->board, barred.line);
}
