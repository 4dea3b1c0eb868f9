/* Who has won: by the ruleset's conditions, by the scenario's, or else by our own convention. */
#include "game/victory.h"

struct army {
    long long left, full;
    bool is_in_play, holds_the_field;
};

/* With no board, a unit that is still retreating when the game ends has left. */
static bool has_quit(const ump_position *position, const ump_unit *unit)
{
    return position->scenario->board ? ump_is_out(unit)
                                     : !ump_is_alive(unit) || unit->state == UMP_RETREATS;
}

static struct army muster(const ump_position *position, int side)
{
    struct army army = {0};
    UMP_EACH_UNIT_IN(unit, position) {
        if (!ump_is_in_army(unit, side))
            continue;
        army.full += unit->full;
        army.left += has_quit(position, unit) ? 0 : unit->strength;
        army.is_in_play |= ump_is_alive(unit);
        army.holds_the_field |=
            (position->scenario->board ? ump_on_map(unit) : ump_in_play(unit)) &&
            unit->state != UMP_RETREATS && unit->state != UMP_ROUTED;
    }
    return army;
}

/* Who is ahead, and by the first of these that tells the sides apart. */
struct lead {
    int side;
    enum { BY_POINTS, BY_FIELD, BY_STRENGTH } by;
};

static struct lead find_lead(const ump_position *position)
{
    int points =
        position->scenario->victory ? ump_points_of(position, 0) - ump_points_of(position, 1) : 0;
    if (points)
        return (struct lead){points < 0, BY_POINTS};
    struct army first = muster(position, 0);
    struct army second = muster(position, 1);
    if (first.holds_the_field != second.holds_the_field)
        return (struct lead){second.holds_the_field, BY_FIELD};
    long long lead = first.left * second.full - second.left * first.full;
    return (struct lead){lead ? lead < 0 : UMP_DRAW, BY_STRENGTH};
}

int ump_leader(const ump_position *position)
{
    return find_lead(position).side;
}

static void announce_lead(ump_play *play, const char *occasion, struct lead lead)
{
    const ump_position *position = &play->now;
    const char *level =
        position->scenario->victory->objective_count ? "the points are level, and " : "";
    if (lead.side == UMP_DRAW)
        ump_announce(play,
                     "%s. It is a draw, since %sboth have the same share of their strength left",
                     occasion, level);
    else if (lead.by == BY_POINTS)
        ump_announce(play, "%s. %s wins on objectives, by %d {point|points} to %d", occasion,
                     play->sides[lead.side], ump_points_of(position, lead.side),
                     ump_points_of(position, !lead.side));
    else
        ump_announce(play, "%s. %s wins, since %sit %s", occasion, play->sides[lead.side], level,
                     lead.by == BY_FIELD ? "alone holds the field"
                                         : "has the greater share of its strength left");
}

static int give_to_leader(ump_play *play, const char *occasion)
{
    static const char *const reasons[] = {
        [BY_POINTS] = "with more points for objectives",
        [BY_FIELD] = "that alone holds the field",
        [BY_STRENGTH] = "with the greater share of its strength left in the battle"};
    struct lead lead = find_lead(&play->now);
    UMP_SAY_READING(play->run, NULL, "%s: we give the game to the side %s", occasion,
                    reasons[lead.by]);
    if (play->now.scenario->victory)
        announce_lead(play, occasion, lead);
    return lead.side;
}

static int judge_by_convention(ump_play *play)
{
    const ump_position *position = &play->now;
    struct army first = muster(position, 0);
    struct army second = muster(position, 1);
    int limit = position->scenario->turn_limit;
    if (first.is_in_play != second.is_in_play) {
        UMP_SAY_READING(play->run, NULL, "A side has nothing left: we give the game to the other");
        if (position->scenario->victory)
            ump_announce(play, "%s wins, since %s has nothing left", play->sides[second.is_in_play],
                         play->sides[first.is_in_play]);
        return second.is_in_play;
    }
    if (first.is_in_play && (!limit || position->turn <= limit))
        return UMP_UNSET;
    return give_to_leader(play, first.is_in_play ? "The last turn is over"
                                                 : "Neither side has anything left");
}

static bool breaks(ump_referee *referee, int side)
{
    ump_play *play = &referee->play;
    if (!ump_losses_of(&play->now, side).is_broken)
        return false;
    if (referee->commentary != UMP_SILENT) {
        ump_announce(play, "%s breaks, having lost ", play->sides[side]);
        ump_write_army_losses(&play->now, side, &referee->verdict);
    }
    return true;
}

static int judge_by_break_points(ump_referee *referee)
{
    ump_play *play = &referee->play;
    bool first_breaks = breaks(referee, 0);
    bool second_breaks = breaks(referee, 1);
    if (first_breaks == second_breaks)
        return first_breaks ? give_to_leader(play, "Both armies have broken") : UMP_UNSET;
    UMP_SAY_READING(play->run, NULL,
                    "An army has reached its break point: we give the game to the other");
    ump_announce(play, "%s wins", play->sides[first_breaks]);
    return first_breaks;
}

static int judge_by_ruleset(ump_referee *referee)
{
    ump_play *play = &referee->play;
    int said = referee->verdict.length;
    int winner = referee->plan->hooks->judge(play);
    if (ump_given(winner) && play->now.scenario->victory && referee->verdict.length == said)
        ump_announce(play, "%s %s by the ruleset's own conditions",
                     winner == UMP_DRAW ? "It is" : play->sides[winner],
                     winner == UMP_DRAW ? "a draw" : "wins");
    return winner;
}

void ump_judge(ump_referee *referee)
{
    ump_play *play = &referee->play;
    const ump_victory *victory = play->now.scenario->victory;
    referee->acts_unbidden = true;
    if (victory)
        ump_pass_objectives(referee);
    if (!ump_given(play->now.winner) && referee->plan->hooks->judge)
        play->now.winner = judge_by_ruleset(referee);
    if (!ump_given(play->now.winner) && victory)
        play->now.winner = judge_by_break_points(referee);
    if (!ump_given(play->now.winner))
        play->now.winner = judge_by_convention(play);
}
