/* Winning the battle: section 8. */
#include "game.h"

struct army {
    int units, lost;
};

/* Reserves are part of the army, and prisoners are lost to it. */
static struct army count_army(const ump_play *play, int side)
{
    struct army army = {0, 0};
    UMP_EACH_UNIT_THAT(ump_is_mustered, unit, &play->now) {
        army.units += unit->side == side;
        army.lost += unit->side == side && !ump_is_alive(unit);
    }
    return army;
}

static bool half_lost(ump_play *play)
{
    for (int side = 0; side < 2; side++) {
        struct army army = count_army(play, side);
        if (army.lost >= ump_morschauser_beaten_at(play->run, play->rules, army.units))
            return true;
    }
    return false;
}

/* `holder` has held the objectives through the enemy's move, or is UMP_UNSET. */
static void ask_who_wins(ump_play *play, int holder)
{
    struct army armies[] = {count_army(play, 0), count_army(play, 1)};
    *UMP_ASK(play, victory, NULL, NULL) = (struct count){.attackers = armies[0].units,
                                                         .defenders = armies[1].units,
                                                         .attacker_lost = armies[0].lost,
                                                         .defender_lost = armies[1].lost,
                                                         .attacker_holds = holder == 0,
                                                         .defender_holds = holder == 1};
}

/* A script that throws for the victory is asked only when the printed rule would end the game. */
bool ump_morschauser_is_decided(ump_play *play)
{
    if (!UMP_IS_SCRIPTED(play, victory))
        return half_lost(play);
    ask_who_wins(play, UMP_UNSET);
    const struct result *result = UMP_FORESEE(play, victory);
    return result ? result->winner != WINNER_NONE : half_lost(play);
}

static int rule_on_victory(ump_play *play, int holder)
{
    struct army armies[] = {count_army(play, 0), count_army(play, 1)};
    UMP_EXPLAIN(play, NULL, "%s counts as the attacker", play->sides[0]);
    ask_who_wins(play, holder);
    int ruled = UMP_CONSULT(play, victory).winner;
    if (ump_has_lapsed(play))
        return UMP_UNSET;
    int winner = ruled == WINNER_NONE ? UMP_UNSET : ruled - WINNER_ATTACKER;
    if (ruled == WINNER_NONE)
        ump_announce(play, "Neither side is beaten");
    else if (ruled == WINNER_DRAW)
        ump_announce(play, "Both sides are beaten, so it is a draw");
    else if (winner == holder)
        ump_announce(play, "%s wins by holding both objectives", play->sides[winner]);
    else
        ump_announce(play, "%s wins, since %s has lost %d of its %d {unit|units}",
                     play->sides[winner], play->sides[!winner], armies[!winner].lost,
                     armies[!winner].units);
    return winner;
}

static bool occupies_objectives(ump_play *play, int side)
{
    bool held[] = {[HEADQUARTERS] = false, [CAMP] = false};
    for (int i = 0; i < play->board->site_count; i++) {
        const ump_site *site = &play->board->sites[i];
        if (site->side != side && ump_morschauser_troops_at(play, site->place, side))
            held[site->kind] = true;
    }
    return held[HEADQUARTERS] && held[CAMP];
}

/* At the end of a side's move (8.2). With no board, the umpire sets and clears the two marks. */
void ump_morschauser_check_objectives(ump_play *play)
{
    int *holds[] = {&game_clock(play)->first_side_holds, &game_clock(play)->second_side_holds};
    int mover = play->now.active;
    if (play->board) {
        *holds[mover] = occupies_objectives(play, mover);
        *holds[!mover] = *holds[!mover] && occupies_objectives(play, !mover);
    }
    if (*holds[!mover] && !ump_given(play->now.winner))
        play->now.winner = rule_on_victory(play, !mover);
    else if (*holds[mover])
        ump_announce(play, "%s has both objectives, and must keep them for a move",
                     play->sides[mover]);
}

int ump_morschauser_judge(ump_play *play)
{
    if (!ump_morschauser_is_decided(play) || UMP_FIGURE(play, victory_count) == ON_CHALLENGE)
        return UMP_UNSET;
    return rule_on_victory(play, UMP_UNSET);
}

ump_next ump_morschauser_order_challenge(ump_play *play)
{
    play->now.winner = ump_given_or(rule_on_victory(play, UMP_UNSET), play->now.winner);
    return UMP_DONE;
}
