/* How troops stand in a sector, and what that makes them worth in melee. */
#include "1870.h"

enum { TWO_BY_TWO, FOUR_BY_ONE };

UMP_RECORD(block, wide, deep, from, troop);
UMP_RECORD(worth, attack, defence);

UMP_RECORD(body, troops, formation);
UMP_RECORD(shape, wide, deep, rifle_dice);

int ump_1870_most_troops(ump_turn *turn, const struct rules *rules)
{
    int most = 0;
    for (int place = 0; place < ump_rows(rules->places_items); place++)
        most = ump_max(most, ump_cell(turn, rules->places_items, place));
    return most;
}

static void check_room(ump_turn *turn, const struct rules *rules, int troops)
{
    int most = ump_1870_most_troops(turn, rules);
    if (troops > most)
        ump_forbid(turn, "Sector capacity", "no sector holds more than %d troops", most);
}

int ump_1870_width(ump_turn *turn, const struct rules *rules, int troops, int formation)
{
    if (formation != LINE)
        return 1;
    return ump_min(troops, ump_figure(turn, rules->formation_line) == FOUR_BY_ONE ? 4 : 2);
}

struct formation ump_1870_form(ump_turn *turn, const struct rules *rules, int troops, int formation)
{
    check_room(turn, rules, troops);
    int wide = ump_1870_width(turn, rules, troops, formation);
    UMP_SAY(turn,
            formation == LINE ? ump_by_figure(turn, rules->formation_line)
                              : ump_as_printed(turn, "Formations"),
            "%d {troop|troops} in %s: %d wide and %d deep", troops,
            formation == LINE ? "line" : "column", wide, ump_pieces(troops, wide));
    return (struct formation){troops, wide, 0};
}

static void check_depth(ump_turn *turn, const struct rules *rules, int type,
                        struct formation formation)
{
    if (!ump_cell(turn, rules->troops_mounted, type))
        return;
    int most = ump_figure(turn, rules->formation_cavalry_deep);
    if (formation.troops > most * formation.wide)
        ump_forbid(turn, "Marching formation", "cavalry stands at most %d {tray|trays} deep", most);
}

/* The printed values are for infantry. A weaker troop must not gain by being taken in the rear. */
static int side_value(ump_turn *turn, ump_key figure, const char *side, int front)
{
    int value = ump_figure(turn, figure);
    UMP_SAY(turn, "Formations", "%s, a troop defends at %d", side, value);
    if (value > front)
        UMP_SAY_READING(turn, "Formations", "No side is stronger than the front, so it counts %d",
                        front);
    return ump_min(value, front);
}

int ump_1870_defence(ump_turn *turn, const struct rules *rules, int type,
                     struct formation formation, const int *from)
{
    int attacks[] = {[FRONT] = !*from, [FLANK] = 0, [REAR] = 0};
    for (int i = 0; i < *from; i++)
        attacks[ump_item(turn, from, i)]++;
    if (attacks[FRONT] > 1 || attacks[REAR] > 1 || attacks[FLANK] > 2)
        ump_reject(turn, from, "a sector has one front, one rear and two flanks");

    check_depth(turn, rules, type, formation);

    int ranks = ump_figure(turn, rules->melee_ranks);
    int front = ump_cell(turn, rules->troops_front, type);
    UMP_SAY(turn, NULL, "To the front, a troop defends at %d, up to %d {rank|ranks} deep", front,
            ranks);
    int flank = attacks[FLANK] ? side_value(turn, rules->melee_flank, "in enfilade", front) : 0;
    int rear = attacks[REAR] ? side_value(turn, rules->melee_rear, "to the rear", front) : 0;
    int most = ump_figure(turn, rules->melee_most_defence);
    if (*from > 1 || front > most)
        UMP_SAY(turn, "Formations", "No troop counts for more than %d", most);

    int crew = formation.crews ? ump_cell(turn, rules->troops_front, CREW_TROOP) : 0;
    if (formation.crews)
        UMP_SAY(turn, NULL, "The crews stand last, and defend at up to %d on any side", crew);

    int defence = 0;
    for (int troop = 0; troop < formation.troops; troop++) {
        int file = troop % formation.wide;
        bool on_left = file == 0;
        bool on_right = file == formation.wide - 1 || troop == formation.troops - 1;
        int best = troop < formation.troops - formation.crews ? front : crew;
        int value = attacks[FRONT] && troop / formation.wide < ranks ? best : 0;
        value += ump_min(flank, best) *
                 ((attacks[FLANK] > 0 && on_left) + (attacks[FLANK] > 1 && on_right));
        value +=
            attacks[REAR] && troop + formation.wide >= formation.troops ? ump_min(rear, best) : 0;
        defence += ump_min(value, most);
    }
    if (attacks[FLANK] || attacks[REAR])
        UMP_SAY_READING(turn, "Formations", "Each troop on an attacked face counts: %d in all",
                        defence);
    return defence;
}

static ump_next values(ump_turn *turn, const struct rules *rules, const struct block *block,
                       struct worth *out)
{
    check_room(turn, rules, block->wide * block->deep);
    int troops = block->wide * ump_min(block->deep, ump_figure(turn, rules->melee_ranks));
    int each = ump_cell(turn, rules->troops_attack, block->troop);
    UMP_SAY(turn, NULL, "%d {troop attacks|troops attack} at %d each: %d", troops, each,
            troops * each);
    out->attack = ump_min(troops * each, ump_figure(turn, rules->melee_most_attack));
    if (out->attack < troops * each)
        UMP_SAY(turn, "Formations", "A sector attacks at no more than %d", out->attack);

    struct formation formation = {block->wide * block->deep, block->wide, 0};
    out->defence = ump_1870_defence(turn, rules, block->troop, formation, &block->from);
    return UMP_DONE;
}

static ump_next formation(ump_turn *turn, const struct rules *rules, const struct body *body,
                          struct shape *out)
{
    struct formation formed = ump_1870_form(turn, rules, body->troops, body->formation);
    UMP_SAY(turn, "Rifle fire", "Each troop of the front rank has one die");
    *out = (struct shape){formed.wide, ump_pieces(formed.troops, formed.wide), formed.wide};
    return UMP_DONE;
}

UMP_ACTION(ump_1870_values, "values", values, block, worth);
UMP_ACTION(ump_1870_formation, "formation", formation, body, shape);
