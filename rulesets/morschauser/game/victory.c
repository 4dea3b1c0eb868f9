/* Winning the battle: section 8. */
#include "game.h"

enum { NOBODY, ATTACKER };

struct army {
    int units, lost;
};

/* Reserves are part of the army, and prisoners are lost to it. */
static struct army count_army(const ump_position *position, int side)
{
    struct army army = {0, 0};
    UMP_EACH_UNIT(unit, position) {
        army.units += unit->side == side;
        army.lost += unit->side == side && !ump_in_play(unit);
    }
    return army;
}

bool ump_morschauser_half_lost(ump_turn *turn, const struct rules *rules)
{
    for (int side = 0; side < 2; side++) {
        struct army army = count_army(ump_position_of(turn), side);
        if (army.lost >= ump_morschauser_beaten_at(turn, rules, army.units))
            return true;
    }
    return false;
}

static void announce_result(ump_turn *turn, int winner, int holder)
{
    const ump_position *position = ump_position_of(turn);
    if (!ump_given(winner)) {
        ump_announce(turn, "Neither side is beaten");
    } else if (winner == UMP_DRAW) {
        ump_announce(turn, "Both sides are beaten, so it is a draw");
    } else if (winner == holder) {
        ump_announce(turn, "%s wins by holding both objectives", position->sides[winner]);
    } else {
        struct army beaten = count_army(position, !winner);
        ump_announce(turn, "%s wins, since %s has lost %d of its %d {unit|units}",
                     position->sides[winner], position->sides[!winner], beaten.lost, beaten.units);
    }
}

/* `holder` has held the objectives through the enemy's move, or is UMP_UNSET. */
static int rule_on_victory(ump_turn *turn, int holder)
{
    const ump_position *position = ump_position_of(turn);
    struct army first = count_army(position, 0);
    struct army second = count_army(position, 1);
    UMP_SAY(turn, NULL, "%s counts as the attacker", position->sides[0]);
    ump_ask(turn, "victory", NULL, NULL);
    ump_give(turn, "attackers", first.units);
    ump_give(turn, "defenders", second.units);
    ump_give(turn, "attacker_lost", first.lost);
    ump_give(turn, "defender_lost", second.lost);
    ump_give(turn, "attacker_holds", holder == 0);
    ump_give(turn, "defender_holds", holder == 1);
    ump_consult(turn);
    int ruled = ump_ruled(turn, "winner");
    int winner = ruled == NOBODY ? UMP_UNSET : ruled - ATTACKER;
    announce_result(turn, winner, holder);
    return winner;
}

static bool occupies_objectives(const ump_position *position, int side)
{
    bool held[] = {[HEADQUARTERS] = false, [CAMP] = false};
    for (int i = 0; i < position->board->site_count; i++) {
        const ump_site *site = &position->board->sites[i];
        if (site->side != side && ump_morschauser_troops_at(position, site->place, side))
            held[site->kind] = true;
    }
    return held[HEADQUARTERS] && held[CAMP];
}

/* At the end of a side's move (8.2). With no board, the umpire sets and clears the two marks. */
void ump_morschauser_check_objectives(ump_turn *turn)
{
    ump_position *position = ump_position_of(turn);
    int *holds[] = {&game_clock(position)->first_side_holds,
                    &game_clock(position)->second_side_holds};
    int mover = position->active;
    if (position->board) {
        *holds[mover] = occupies_objectives(position, mover);
        *holds[!mover] = *holds[!mover] && occupies_objectives(position, !mover);
    }
    if (*holds[!mover] && !ump_given(position->winner))
        position->winner = rule_on_victory(turn, !mover);
    else if (*holds[mover])
        ump_announce(turn, "%s has both objectives, and must keep them for a move",
                     position->sides[mover]);
}

int ump_morschauser_judge(ump_turn *turn, const void *figures)
{
    const struct rules *rules = figures;
    if (!ump_morschauser_half_lost(turn, rules) ||
        ump_figure(turn, rules->victory_count) == ON_CHALLENGE)
        return UMP_UNSET;
    return rule_on_victory(turn, UMP_UNSET);
}

static ump_next challenge(ump_turn *turn, const struct rules *rules)
{
    (void)rules;
    int winner = rule_on_victory(turn, UMP_UNSET);
    if (ump_given(winner))
        ump_position_of(turn)->winner = winner;
    return UMP_DONE;
}

UMP_ORDER(ump_morschauser_order_challenge, "challenge", challenge);
