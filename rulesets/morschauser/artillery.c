/* Artillery: section 5. */
#include "morschauser.h"

enum { COUNT_FROM_AIM, CENTRED, COUNT_TOWARDS_GUN };
enum { LANDING_SQUARE, EVERY_SQUARE };

/* The last square that the shot can reach. Houses, woods and hills protect (5.4). */
static int open_to(const struct shot *shot)
{
    return ump_given(shot->obstacle) ? shot->obstacle - 1 : INT_MAX;
}

static int landing_square(int reading, int aim, int die)
{
    if (reading == CENTRED)
        return aim + die - 3;
    return reading == COUNT_TOWARDS_GUN ? aim - (die - 1) : aim + (die - 1);
}

bool ump_morschauser_may_aim(ump_turn *turn, const struct rules *rules, int aim)
{
    int longest = ump_figure(turn, rules->gun_longest_aim);
    if (aim >= 1 && aim <= longest)
        return true;
    ump_forbid(turn, ump_by_figure(turn, rules->gun_longest_aim),
               "the point of aim must be 1 to %d squares away, not %d", longest, aim);
    return false;
}

struct ball ump_morschauser_throw_ball(ump_turn *turn, const struct rules *rules, int aim)
{
    int die = ump_shared_throw(turn);
    if (!ump_given(die))
        die = ump_throw_total(
            turn, &(ump_throw){.name = "Fall of shot", .by = "the gunner", .rule = "5.3"});
    int lands = landing_square(ump_figure(turn, rules->gun_landing), aim, die);
    UMP_SAY(turn, ump_by_figure(turn, rules->gun_landing), "The ball is bound for square %d",
            lands);

    int starts = ump_figure(turn, rules->gun_strikes) == EVERY_SQUARE ? aim : lands;
    return (struct ball){lands, ump_min(starts, lands), ump_max(starts, lands), die};
}

static ump_next round_shot(ump_turn *turn, const struct rules *rules, const struct shot *shot,
                           struct effect *out)
{
    if (!ump_morschauser_may_aim(turn, rules, shot->aim))
        return UMP_DONE;
    UMP_SAY(turn, "5.3", "The gun aims at square %d, and the target is at %d", shot->aim,
            shot->range);

    struct ball ball = ump_morschauser_throw_ball(turn, rules, shot->aim);
    int first = ump_max(ball.first, shot->range);
    int last = ump_min(ball.last, shot->range + shot->depth - 1);
    out->defender_losses = ump_max(ump_min(last, open_to(shot)) - first + 1, 0);
    if (out->defender_losses) {
        UMP_SAY(turn, "5.6", "It strikes %d {unit|units}, and a hit kills", out->defender_losses);
        out->defender_state = UMP_ELIMINATED;
    } else if (ball.lands > open_to(shot)) {
        UMP_SAY_READING(turn, "5.4", "The obstacle at square %d stops it", shot->obstacle);
    } else {
        UMP_SAY(turn, "5.5", "It falls %s",
                ball.lands < shot->range ? "short" : "beyond the target");
    }
    return UMP_DONE;
}

static ump_next close_shot(ump_turn *turn, const struct rules *rules, const struct shot *shot,
                           struct effect *out)
{
    bool grape = shot->shot == GRAPE;
    int range = ump_figure(turn, grape ? rules->gun_grape_range : rules->gun_canister_range);
    if (shot->range != range) {
        UMP_SAY_READING(turn, grape ? "5.7" : "5.8", "The range of %s is exact, not a limit",
                        ump_name(turn, &shot->shot));
        return ump_forbid(turn, NULL, "%s is fired at exactly %d {square|squares}, not %d",
                          ump_name(turn, &shot->shot), range, shot->range);
    }
    if (range > open_to(shot)) {
        UMP_SAY_READING(turn, "5.4", "The obstacle at square %d protects the target",
                        shot->obstacle);
    } else if (grape) {
        int pushed = ump_figure(turn, rules->gun_grape_pushes);
        UMP_SAY(turn, "5.7", "Grape at %d drives a unit back %d {square|squares}, without dice",
                range, pushed);
        if (shot->defender_blocked)
            UMP_SAY(turn, "6.2", "Its way is barred, so it surrenders");
        out->defender_state = shot->defender_blocked ? UMP_SURRENDERS : UMP_RETREATS;
    } else {
        UMP_SAY(turn, "5.8", "Canister at %d kills any unit, without dice", range);
        *out = (struct effect){1, UMP_ELIMINATED};
    }
    return UMP_DONE;
}

static ump_next artillery(ump_turn *turn, const struct rules *rules, const struct shot *shot,
                          struct effect *out)
{
    return (shot->shot == ROUND ? round_shot : close_shot)(turn, rules, shot, out);
}

UMP_ACTION(ump_morschauser_artillery, "artillery", artillery, shot, effect);
