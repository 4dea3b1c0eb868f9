/* Who stands in a sector, in what ranks, and whether there is room for more. */
#include "game.h"

ump_group ump_1870_sector(ump_play *play, ump_unit *unit)
{
    ump_group body = {{unit}, 1};
    UMP_EACH_AT(other, play, unit->at)
        if (other->side == unit->side && ump_in_play(other))
            ump_join(&body, other);
    return body;
}

ump_unit *ump_1870_troops_at(ump_play *play, ump_place place)
{
    UMP_EACH_AT(unit, play, place)
        if (ump_in_play(unit) && !is_a(unit, GENERAL))
            return unit;
    return NULL;
}

int ump_1870_trays(ump_play *play, const ump_unit *unit)
{
    if (is_a(unit, GENERAL) || !ump_in_play(unit))
        return 0;
    if (is_a(unit, ARTILLERY))
        return 1;
    int men = ump_max(UMP_FIGURE(play, troop_men), 1);
    if (unit->strength < unit->full && UMP_FIGURE(play, troop_losses) == SPREAD)
        return ump_min(ump_pieces(unit->full, men), unit->strength);
    return ump_pieces(unit->strength, men);
}

/* Units fill the ranks in the order of the roster, with crews last. */
static bool stands_before(const ump_unit *a, const ump_unit *b)
{
    return is_a(a, ARTILLERY) == is_a(b, ARTILLERY) ? a < b : is_a(b, ARTILLERY);
}

int ump_1870_in_ranks(ump_play *play, ump_unit *unit, int ranks)
{
    ump_group sector = ump_1870_sector(play, unit);
    int troops = 0;
    int before = 0;
    int formation = LINE;
    UMP_EACH_OF(other, &sector) {
        if (other != unit && ump_is_dummy(other))
            continue;
        int trays = ump_1870_trays(play, other);
        troops += trays;
        before += stands_before(other, unit) ? trays : 0;
        if (is_column(other))
            formation = COLUMN;
    }
    int room = ranks * ump_1870_width(play->run, play->rules, troops, formation) - before;
    return ump_max(ump_min(room, ump_1870_trays(play, unit)), 0);
}

struct entrants ump_1870_occupants(ump_play *play, const ump_group *body)
{
    struct entrants entrants = {play, body, false, false};
    UMP_EACH_UNIT(unit, play)
        entrants.guns_are_left |= traits(unit)->gun == DETACHED;
    return entrants;
}

struct entrants ump_1870_entrants(ump_play *play, const ump_group *body)
{
    struct entrants entrants = ump_1870_occupants(play, body);
    entrants.by_script = UMP_IS_SCRIPTED(play, capacity);
    return entrants;
}

static void add_unit(ump_play *play, struct contents *has, const ump_unit *unit)
{
    if (ump_is_dummy(unit))
        return;
    int trays = ump_1870_trays(play, unit);
    has->infantry += is_a(unit, INFANTRY) ? trays : 0;
    has->cavalry += is_a(unit, CAVALRY) ? trays : 0;
    has->crews += is_a(unit, ARTILLERY);
    has->generals += is_a(unit, GENERAL);
    has->guns += has_gun(unit, DEPLOYED) || has_gun(unit, LIMBERED);
}

/* What a sector would hold with the entrants in it. */
static struct contents contents_with(const struct entrants *entrants, ump_place place)
{
    ump_play *play = entrants->play;
    unsigned terrain = ump_terrain(play->board, place);
    struct contents has = {.place = terrain & LARGE_BUILDING   ? IN_LARGE_BUILDING
                                    : terrain & SMALL_BUILDING ? IN_SMALL_BUILDING
                                                               : IN_OPEN};
    UMP_EACH_OF(unit, entrants->body)
        add_unit(play, &has, unit);
    UMP_EACH_AT(unit, play, place)
        if (ump_in_play(unit) && !ump_in_group(entrants->body, unit))
            add_unit(play, &has, unit);
    if (entrants->guns_are_left)
        UMP_EACH_UNIT(crew, play)
            has.guns += ump_in_play(crew) && has_gun(crew, DETACHED) &&
                        ump_same_place(gun_left_at(crew), place);
    has.limbers = has.teams = has.guns;
    return has;
}

static bool enemy_holds(const struct entrants *entrants, ump_place place)
{
    UMP_EACH_AT(unit, entrants->play, place)
        if (unit->side != entrants->body->units[0]->side && ump_in_play(unit))
            return true;
    return false;
}

bool ump_1870_may_enter(const struct entrants *entrants, ump_place place)
{
    ump_play *play = entrants->play;
    if (!ump_on_board(play->board, place) || enemy_holds(entrants, place))
        return false;
    struct contents has = contents_with(entrants, place);
    if (!entrants->by_script)
        return ump_1870_crowding(play->run, play->rules, &has) == FITS;
    *UMP_ASK(play, capacity, entrants->body->units[0], NULL) = has;
    return !ump_is_forbidden(play);
}

void ump_1870_check_entry(const struct entrants *entrants, ump_place place)
{
    ump_play *play = entrants->play;
    if (!entrants->by_script && ump_1870_may_enter(entrants, place))
        return;
    if (enemy_holds(entrants, place))
        ump_refuse(play, NULL, "the enemy holds %s", ump_place_name(play, place));
    struct contents has = contents_with(entrants, place);
    *UMP_ASK(play, capacity, entrants->body->units[0], NULL) = has;
    (void)UMP_CONSULT(play, capacity);
}

/* A sector has one front and one formation, so newcomers fall in with those who are there. */
void ump_1870_arrive(ump_play *play, const ump_group *body, ump_place place, int formation)
{
    if (play->board && ump_given_or(play->facing, 0) % 90)
        ump_refuse(play, ump_reading(play, "Part IV"),
                   "troops face a side of their sector, not a corner");
    int facing = play->facing;
    int ordered = formation;
    UMP_EACH_AT(host, play, place) {
        if (!ump_in_play(host) || is_a(host, GENERAL) || ump_is_dummy(host) ||
            ump_in_group(body, host) || host->side != body->units[0]->side)
            continue;
        bool forms = is_a(host, INFANTRY);
        if ((ump_given(play->facing) && play->facing != host->facing) ||
            (forms && ump_given(ordered) && ordered != traits(host)->formation))
            ump_out_of_turn(play, ump_house_rule,
                            "a unit that joins %s takes its facing and formation", host->name);
        facing = host->facing;
        formation = forms ? traits(host)->formation : formation;
    }
    UMP_EACH_OF(unit, body) {
        ump_put(play, unit, place);
        unit->facing = ump_given_or(facing, unit->facing);
        if (formation == COLUMN && is_a(unit, CAVALRY))
            ump_refuse(play, "Marching formation", "cavalry is always in line");
        if (ump_given(formation) && is_a(unit, INFANTRY))
            traits(unit)->formation = formation;
    }
}

ump_unit *ump_1870_target(ump_play *play)
{
    UMP_EACH_OF(named, &play->targets)
        if (!is_a(named, GENERAL))
            return named;
    if (!play->target && !ump_is_place(play->at)) {
        ump_malformed(play, "needs a target");
        return NULL;
    }
    ump_unit *target = ump_1870_troops_at(play, play->target ? play->target->at : play->at);
    if (target && target->side != play->unit->side)
        return target;
    if (play->target)
        ump_refuse(play, ump_house_rule, "the surviving rules give no way to harm a general");
    else
        ump_refuse(play, NULL, "there are no enemy troops in that sector");
    return NULL;
}

void ump_1870_mark_losses(ump_play *play, const ump_group *body, int men)
{
    UMP_EACH_OF(unit, body) {
        int left =
            is_a(unit, GENERAL) || ump_is_dummy(unit) ? 0 : unit->strength - traits(unit)->killed;
        int share = ump_max(ump_min(men, left), 0);
        traits(unit)->killed += share;
        men -= share;
    }
    if (men > 0)
        UMP_EXPLAIN(play, ump_reading(play, NULL), "No one is left for the other %d {kill|kills}",
                    men);
}

void ump_1870_suffer(ump_play *play, ump_unit *unit, int men)
{
    if (!ump_in_play(unit))
        return;
    if (ump_1870_is_card(play, unit)) {
        traits(unit)->killed = men;
        return;
    }
    ump_lose(play, unit, men);
    UMP_EXPLAIN(play, NULL, "%s loses %d {man|men}, and has %d left", unit->name, men,
                unit->strength);
    if (!ump_in_play(unit))
        ump_announce(play, "%s is wiped out%s", unit->name,
                     is_a(unit, ARTILLERY) ? ", and its gun is silenced" : "");
}

void ump_1870_take_kills(ump_play *play, ump_unit *unit)
{
    int men = traits(unit)->killed;
    traits(unit)->killed = 0;
    if (men) {
        ump_announce(play, "%s loses %d {man|men}", unit->name, men);
        ump_1870_suffer(play, unit, men);
    }
}
