/* Who stands in a sector, in what ranks, and whether there is room for more. */
#include "game.h"

enum { TRAY_BY_TRAY, SPREAD };
enum { OPEN_SECTOR, SMALL_PLACE, LARGE_PLACE }; /* the rows of the places table */

ump_group ump_1870_sector(ump_turn *turn, ump_unit *unit)
{
    ump_group body = {{unit}, 1};
    UMP_EACH_UNIT(other, ump_position_of(turn))
        if (other->side == unit->side && ump_stands_at(other, unit->at))
            ump_join(&body, other);
    return body;
}

ump_unit *ump_1870_troops_at(ump_turn *turn, ump_place place)
{
    UMP_EACH_UNIT(unit, ump_position_of(turn))
        if (ump_stands_at(unit, place) && !is_a(unit, GENERAL))
            return unit;
    return NULL;
}

int ump_1870_trays(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    if (is_a(unit, GENERAL) || !ump_in_play(unit))
        return 0;
    if (is_a(unit, ARTILLERY))
        return 1;
    int men = ump_max(ump_figure(turn, rules->troop_men), 1);
    if (unit->strength < unit->full && ump_figure(turn, rules->troop_losses) == SPREAD)
        return ump_min(ump_pieces(unit->full, men), unit->strength);
    return ump_pieces(unit->strength, men);
}

/* Units fill the ranks in the order of the roster, with crews last. */
static bool stands_before(const ump_unit *a, const ump_unit *b)
{
    return is_a(a, ARTILLERY) == is_a(b, ARTILLERY) ? a < b : is_a(b, ARTILLERY);
}

int ump_1870_in_ranks(ump_turn *turn, const struct rules *rules, ump_unit *unit, int ranks)
{
    ump_group sector = ump_1870_sector(turn, unit);
    int troops = 0;
    int before = 0;
    int formation = LINE;
    UMP_EACH_OF(other, &sector) {
        int trays = ump_1870_trays(turn, rules, other);
        troops += trays;
        before += stands_before(other, unit) ? trays : 0;
        if (is_a(other, INFANTRY) && traits(other)->formation == COLUMN)
            formation = COLUMN;
    }
    int room = ranks * ump_1870_width(turn, rules, troops, formation) - before;
    return ump_max(ump_min(room, ump_1870_trays(turn, rules, unit)), 0);
}

static void add_gun(struct contents *has)
{
    has->guns++;
    has->limbers++;
    has->teams++;
}

/* What a sector would hold with `body` in it. */
static struct contents contents_with(ump_turn *turn, const struct rules *rules,
                                     const ump_group *body, ump_place place)
{
    const ump_position *position = ump_position_of(turn);
    unsigned terrain = ump_terrain(position->board, place);
    struct contents has = {.place = terrain & LARGE_BUILDING   ? LARGE_PLACE
                                    : terrain & SMALL_BUILDING ? SMALL_PLACE
                                                               : OPEN_SECTOR};
    UMP_EACH_UNIT(unit, position) {
        ump_place gun = {traits(unit)->gun_column, traits(unit)->gun_row};
        if (ump_in_play(unit) && has_gun(unit, DETACHED) && ump_same_place(gun, place))
            add_gun(&has);
        if (!ump_stands_at(unit, place) && !ump_in_group(body, unit))
            continue;
        int trays = ump_1870_trays(turn, rules, unit);
        has.infantry += is_a(unit, INFANTRY) ? trays : 0;
        has.cavalry += is_a(unit, CAVALRY) ? trays : 0;
        has.crews += is_a(unit, ARTILLERY);
        has.generals += is_a(unit, GENERAL);
        if (has_gun(unit, DEPLOYED) || has_gun(unit, LIMBERED))
            add_gun(&has);
    }
    return has;
}

static bool enemy_holds(ump_turn *turn, int side, ump_place place)
{
    UMP_EACH_UNIT(unit, ump_position_of(turn))
        if (unit->side != side && ump_stands_at(unit, place))
            return true;
    return false;
}

bool ump_1870_may_enter(ump_turn *turn, const struct rules *rules, const ump_group *body,
                        ump_place place)
{
    if (!ump_on_board(ump_position_of(turn)->board, place) ||
        enemy_holds(turn, body->units[0]->side, place))
        return false;
    struct contents has = contents_with(turn, rules, body, place);
    return ump_1870_crowding(turn, rules, &has) == FITS;
}

void ump_1870_refuse_entry(ump_turn *turn, const struct rules *rules, const ump_group *body,
                           ump_place place)
{
    if (ump_1870_may_enter(turn, rules, body, place))
        return;
    if (enemy_holds(turn, body->units[0]->side, place))
        ump_forbid(turn, NULL, "the enemy holds %s", ump_place_name(turn, place));
    struct contents has = contents_with(turn, rules, body, place);
    ump_ask(turn, "capacity", body->units[0], NULL);
    ump_give(turn, "infantry", has.infantry);
    ump_give(turn, "cavalry", has.cavalry);
    ump_give(turn, "crews", has.crews);
    ump_give(turn, "teams", has.teams);
    ump_give(turn, "guns", has.guns);
    ump_give(turn, "limbers", has.limbers);
    ump_give(turn, "generals", has.generals);
    ump_give(turn, "place", has.place);
    ump_rule(turn);
}

/* A sector has one front and one formation, so newcomers fall in with those who are there. */
static void fall_in(ump_turn *turn, const ump_group *body, ump_place place, int *facing,
                    int *formation)
{
    int ordered_facing = *facing;
    int ordered_formation = *formation;
    UMP_EACH_UNIT(host, ump_position_of(turn)) {
        if (!ump_stands_at(host, place) || is_a(host, GENERAL) || ump_in_group(body, host) ||
            host->side != body->units[0]->side)
            continue;
        bool forms = is_a(host, INFANTRY);
        if ((ump_given(ordered_facing) && ordered_facing != host->facing) ||
            (forms && ump_given(ordered_formation) && ordered_formation != traits(host)->formation))
            ump_out_of_turn(turn, ump_house_rule,
                            "a unit that joins %s takes its facing and formation", host->name);
        *facing = host->facing;
        *formation = forms ? traits(host)->formation : *formation;
    }
}

void ump_1870_arrive(ump_turn *turn, const ump_group *body, ump_place place, int facing,
                     int formation)
{
    if (ump_position_of(turn)->board && ump_given(facing) && facing % 90)
        ump_forbid(turn, ump_our_reading(turn, "Part IV"),
                   "troops face a side of their sector, not a corner");
    fall_in(turn, body, place, &facing, &formation);
    UMP_EACH_OF(unit, body) {
        unit->at = place;
        if (ump_given(facing))
            unit->facing = facing;
        if (formation == COLUMN && is_a(unit, CAVALRY))
            ump_forbid(turn, "Marching formation", "cavalry is always in line");
        if (ump_given(formation) && is_a(unit, INFANTRY))
            traits(unit)->formation = formation;
    }
}

ump_unit *ump_1870_target(ump_turn *turn)
{
    const ump_order *order = ump_order_of(turn);
    for (int i = 0; i < order->target_count; i++)
        if (!is_a(order->targets[i], GENERAL))
            return order->targets[i];
    if (!order->target_count && !ump_given(order->at.x)) {
        ump_malformed(turn, "needs a target");
        return NULL;
    }
    ump_unit *target =
        ump_1870_troops_at(turn, order->target_count ? order->targets[0]->at : order->at);
    if (target && target->side != order->units[0]->side)
        return target;
    if (order->target_count)
        ump_forbid(turn, ump_house_rule, "the surviving rules give no way to harm a general");
    else
        ump_forbid(turn, NULL, "there are no enemy troops in that sector");
    return NULL;
}

void ump_1870_mark_losses(ump_turn *turn, const ump_group *body, int men)
{
    UMP_EACH_OF(unit, body) {
        int share = is_a(unit, GENERAL)
                        ? 0
                        : ump_max(ump_min(men, unit->strength - traits(unit)->killed), 0);
        traits(unit)->killed += share;
        men -= share;
    }
    if (men > 0)
        UMP_SAY(turn, ump_our_reading(turn, NULL), "No one is left for the other %d {kill|kills}",
                men);
}

void ump_1870_remove_losses(ump_turn *turn, ump_unit *unit)
{
    int men = traits(unit)->killed;
    traits(unit)->killed = 0;
    if (!men || !ump_in_play(unit))
        return;
    ump_lose(unit, men);
    UMP_SAY(turn, NULL, "%s loses %d {man|men}, and has %d left", unit->name, men, unit->strength);
    if (!ump_in_play(unit))
        ump_announce(turn, "%s is wiped out%s", unit->name,
                     is_a(unit, ARTILLERY) ? ", and its gun is silenced" : "");
}
