/* Step 1: moves, changes of formation, and limbering. */
#include "game.h"

/* A crew without its gun walks. */
static int pace_of(const ump_unit *unit)
{
    return has_gun(unit, DETACHED) || has_gun(unit, ABANDONED) ? INFANTRY_PACE : traits(unit)->type;
}

static int scripted_speed(ump_play *play, int pace, int formation, bool rough, int otherwise)
{
    struct move *move = UMP_ASK(play, move, NULL, NULL);
    move->unit = pace;
    move->formation = formation;
    move->rough = rough;
    move->distance = 0;
    const struct allowed *allowed = UMP_FORESEE(play, move);
    return allowed ? ump_min(allowed->allowance, UMP_WIDEST_GRID) : otherwise;
}

static int speed_at(ump_play *play, int pace)
{
    int speed = ump_max(UMP_CELL(play, movers_line, pace), UMP_CELL(play, movers_column, pace));
    if (!UMP_IS_SCRIPTED(play, move))
        return speed;
    int best = 0;
    for (int rough = 0; rough < 2; rough++)
        best = ump_max(best, ump_max(scripted_speed(play, pace, LINE, rough, speed),
                                     scripted_speed(play, pace, COLUMN, rough, speed)));
    return best;
}

int ump_1870_line_speed(ump_play *play)
{
    int speed = UMP_CELL(play, movers_line, INFANTRY_PACE);
    return UMP_IS_SCRIPTED(play, move) ? scripted_speed(play, INFANTRY_PACE, LINE, false, speed)
                                       : speed;
}

int ump_1870_best_speed(ump_play *play, const ump_unit *unit)
{
    return speed_at(play, pace_of(unit));
}

/* A crew may take its gun or leave it. */
void ump_1870_move_places(ump_play *play, ump_unit *unit)
{
    if (traits(unit)->moved || !ump_is_active(play, unit) || !ump_is_placed(unit))
        return;
    int reach = ump_max(speed_at(play, traits(unit)->type), speed_at(play, INFANTRY_PACE));
    for (int south = -reach; south <= reach; south++)
        for (int east = -reach; east <= reach; east++)
            ump_consider(play, (ump_place){unit->at.x + east, unit->at.y + south});
}

enum access { UNTRIED, OPEN, ROUGH, BARRED };

struct survey {
    struct entrants entrants;
    unsigned char (*access)[UMP_WIDEST_GRID + 1]; /* a search meets each sector many times */
};

static bool enter(const void *context, const ump_stride *from, ump_stride *to)
{
    const struct survey *survey = context;
    unsigned char *access = &survey->access[to->place.y][to->place.x];
    if (*access == UNTRIED) {
        bool is_rough =
            ump_terrain(survey->entrants.play->board, to->place) & (WOODS | HILL | TOWN);
        *access = !ump_1870_may_enter(&survey->entrants, to->place) ? BARRED
                  : is_rough                                        ? ROUGH
                                                                    : OPEN;
    }
    to->cost = from->cost + 1;
    to->tag = from->tag || *access == ROUGH;
    return *access != BARRED;
}

static int speed_needed(ump_play *play, const ump_stride *path)
{
    return path->cost - (path->tag && path->cost > 1 ? UMP_FIGURE(play, move_rough) : 0);
}

/* The path that needs the least speed, which may be a longer one round rough ground. */
static ump_stride easiest_path(ump_play *play)
{
    unsigned char access[UMP_WIDEST_GRID + 1][UMP_WIDEST_GRID + 1] = {{UNTRIED}};
    struct survey survey = {ump_1870_entrants(play, &play->units), access};
    ump_1870_check_entry(&survey.entrants, play->to);
    if (ump_stopped(play))
        return (ump_stride){0};
    int speed = UMP_NO_CAP;
    if (!UMP_IS_SCRIPTED(play, move)) /* whose allowance may hang on the dice, or on the path */
        UMP_EACH_OF(unit, &play->units)
            speed = ump_min(speed, ump_1870_best_speed(play, unit));
    ump_stride strides[UMP_MOST_STRIDES];
    int count = ump_reach(play->board, (ump_stride){.place = play->unit->at}, speed, enter, &survey,
                          strides);
    ump_stride best = {.cost = ump_range(play->board, play->unit->at, play->to)};
    int least = UMP_NO_CAP;
    for (const ump_stride *path = strides; path < strides + count; path++)
        if (ump_same_place(path->place, play->to) && speed_needed(play, path) < least) {
            least = speed_needed(play, path);
            best = *path;
        }
    if (least == UMP_NO_CAP && best.cost <= speed)
        ump_refuse(play, ump_reading(play, "Sector capacity"),
                   "every way to %s within its move is barred", ump_place_name(play, play->to));
    return best;
}

/* The artillery rules are lost. Ours allow one change to the gun in each move. */
static void handle_gun(ump_play *play, ump_unit *crew, int gun, ump_place to)
{
    struct traits *its = traits(crew);
    if (!ump_given(gun) || has_gun(crew, gun)) {
        if (has_gun(crew, DEPLOYED) && !ump_same_place(crew->at, to))
            ump_refuse(play, ump_house_rule,
                       "%s must limber up or leave its gun: add gun=limbered or gun=detached",
                       crew->name);
        return;
    }
    if (has_gun(crew, ABANDONED))
        ump_refuse(play, ump_reading(play, "Part IV"), "%s has abandoned its gun", crew->name);
    if (play->board && has_gun(crew, DETACHED) && !ump_same_place(to, gun_left_at(crew)))
        ump_refuse(play, ump_house_rule, "%s left its gun in another sector", crew->name);
    UMP_EXPLAIN(play, ump_house_rule,
                "A gun is limbered, deployed, left or rejoined once in a move, at no cost");
    if (has_gun(crew, DETACHED))
        return; /* it walks there first */
    its->gun = gun;
    its->gun_column = play->board && gun == DETACHED ? crew->at.x : 0;
    its->gun_row = play->board && gun == DETACHED ? crew->at.y : 0;
}

static void rejoin_gun(ump_unit *crew, int gun)
{
    if (!has_gun(crew, DETACHED) || !ump_given(gun) || gun == DETACHED)
        return;
    traits(crew)->gun = gun;
    traits(crew)->gun_column = traits(crew)->gun_row = 0;
}

/* A body goes no faster than any of its members. */
static void rule_on_speed(ump_play *play, const ump_stride *path, int formation, bool reforms)
{
    int file = 0;
    UMP_EACH_OF(unit, &play->units)
        file += is_a(unit, INFANTRY) ? ump_1870_trays(play, unit) : 0;
    UMP_EACH_OF(unit, &play->units) {
        struct move *move = UMP_ASK(play, move, unit, NULL);
        move->unit = pace_of(unit);
        if (is_a(unit, INFANTRY)) {
            move->formation = formation;
            move->troops = file;
            move->reforms = reforms || traits(unit)->slowed;
        }
        move->rough = path->tag;
        move->distance = path->cost;
        int allowance = UMP_RULE(play, move).allowance;
        int distance = ump_given_or(UMP_PASSED(play, move)->distance, path->cost);
        if (distance > allowance && UMP_IS_SCRIPTED(play, move))
            ump_refuse(play, ump_by_script(play),
                       "%d {sector is|sectors are} more than its move of %d", distance, allowance);
    }
}

static int formation_of(const ump_group *body)
{
    UMP_EACH_OF(unit, body)
        if (is_a(unit, INFANTRY))
            return traits(unit)->formation;
    return UMP_UNSET;
}

static bool may_move(ump_play *play)
{
    UMP_EACH_OF(unit, &play->units) {
        if (play->board && !ump_is_active(play, unit))
            ump_out_of_turn(play, "Sequence of a turn", "it is for %s to move",
                            play->sides[play->now.active]);
        if (traits(unit)->moved)
            ump_out_of_turn(play, "Sequence of a turn", "%s has moved already", unit->name);
        if (ump_require_placed(play, unit) && !ump_same_place(unit->at, play->unit->at))
            ump_refuse(play, ump_house_rule, "units that move together must start in one sector");
    }
    return !ump_stopped(play);
}

/* A change of formation at any time in the move holds the whole sector to line speed, so none may
 * follow a march at column speed. */
static void check_reform(ump_play *play, const ump_group *formed)
{
    UMP_EACH_OF(unit, formed) {
        if (is_a(unit, INFANTRY) && traits(unit)->moved && !ump_in_group(&play->units, unit))
            ump_out_of_turn(play, ump_reading(play, "Marching formation"),
                            "%s has moved already, and cannot re-form with its sector", unit->name);
        if (is_a(unit, INFANTRY) && traits(unit)->keeps_file)
            ump_out_of_turn(
                play, "Marching formation",
                "%s cannot change formation, since part of its sector has moved at column speed",
                unit->name);
    }
}

ump_next ump_1870_order_move(ump_play *play)
{
    const struct march *march = play->params;
    const ump_group *body = &play->units;
    ump_unit *leader = play->unit;
    if (!may_move(play))
        return UMP_DONE;
    ump_group sector = ump_1870_sector(play, leader);
    ump_place to = ump_is_place(play->to) ? play->to : leader->at;
    bool leaves = !ump_same_place(to, leader->at);

    ump_group turned = {0};
    ump_1870_move_cards(play, body, to, &turned);

    bool has_crew = false;
    UMP_EACH_OF(unit, body)
        if (is_a(unit, ARTILLERY)) {
            has_crew = true;
            handle_gun(play, unit, march->gun, to);
        }
    if (ump_given(march->gun) && !has_crew)
        return ump_malformed(play, "names no artillery for gun=");

    ump_stride path = leaves ? easiest_path(play) : (ump_stride){.cost = UMP_UNSET};
    /* Turning or re-forming on the spot takes in the whole sector. */
    bool whole = !leaves && play->board &&
                 (body->count > 1 || !(is_a(leader, GENERAL) || ump_is_dummy(leader)));
    const ump_group *formed = whole ? &sector : body;
    int formation = formation_of(formed);
    ump_1870_arrive(play, formed, to, march->formation);
    bool reforms = formation != formation_of(formed);
    if (reforms)
        check_reform(play, formed);
    if (leaves || !play->board)
        rule_on_speed(play, &path, formation, reforms);
    else
        ump_announce(play, "%s stands at %s, facing %s", leader->name, ump_place_name(play, to),
                     ump_facing_name(play, leader->facing));

    bool at_column_speed =
        leaves && formation == COLUMN && speed_needed(play, &path) > ump_1870_line_speed(play);
    UMP_EACH_OF(unit, &sector) {
        bool stays = !ump_in_group(body, unit);
        traits(unit)->slowed |= stays && reforms;
        traits(unit)->keeps_file |= stays && at_column_speed && is_a(unit, INFANTRY);
    }
    UMP_EACH_OF(unit, body) {
        rejoin_gun(unit, march->gun);
        traits(unit)->moved = true;
    }
    UMP_EACH_OF(unit, &turned)
        ump_reveal(play, unit);
    return UMP_DONE;
}
