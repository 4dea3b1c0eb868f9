/* Scales: a unit's stands, and the ground that they cover. */
#include "game.h"

enum { STEADY, DISORGANIZED, ROUTED };

int ump_tucker_per_stand(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    return ump_figure_or(turn, traits(unit)->per_stand, rules->stand_figures);
}

/* Losses empty one stand before they start on the next. */
int ump_tucker_stands(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    return ump_pieces(unit->strength, ump_tucker_per_stand(turn, rules, unit));
}

static int share(int length, int part, int parts)
{
    return (int)((long long)length * (2 * part + 1) / (2LL * parts));
}

/* The stands that are left share the unit's rectangle, so that losses never break a contact. */
ump_footprint ump_tucker_stand(ump_unit *unit, int stands, int index)
{
    int files = ump_pieces(stands, traits(unit)->ranks);
    int ranks = ump_pieces(stands, files);
    int rank = index / files;
    int abreast = ump_min(files, stands - rank * files);
    int file = index % files;
    ump_place corners[4];
    ump_corners(ump_footprint_of(unit), corners);
    ump_place left = corners[0];
    ump_place centre = {left.x + share(corners[1].x - left.x, file, abreast) +
                            share(corners[3].x - left.x, rank, ranks),
                        left.y + share(corners[1].y - left.y, file, abreast) +
                            share(corners[3].y - left.y, rank, ranks)};
    return (ump_footprint){centre, unit->facing, unit->width / abreast, unit->depth / ranks};
}

bool ump_tucker_touches(const ump_unit *unit, const ump_unit *enemy)
{
    return unit->side != enemy->side && ump_on_map(unit) && ump_on_map(enemy) &&
           ump_gap_between(unit, enemy) == 0;
}

bool ump_tucker_engaged(const ump_position *position, const ump_unit *unit)
{
    UMP_EACH_UNIT(enemy, position) {
        if (ump_tucker_touches(unit, enemy))
            return true;
    }
    return false;
}

int ump_tucker_condition_of(const ump_unit *unit)
{
    if (unit->state == UMP_ROUTED)
        return ROUTED;
    return unit->state == UMP_DISORGANIZED ? DISORGANIZED : STEADY;
}

bool ump_tucker_fights(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    return ump_cell(turn, rules->conditions_fights, ump_tucker_condition_of(unit));
}

const char *ump_tucker_rout_rule(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    return ump_by_cell(turn, rules->conditions_fights, ump_tucker_condition_of(unit));
}

/* A type of the user's own that is like no other is taken to be on foot. */
bool ump_tucker_picks_stands(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    int model = ump_model_of(rules->units_move, traits(unit)->type);
    return traits(unit)->detached && model != LIGHT_CAVALRY && model != HEAVY_CAVALRY &&
           !ump_cell(turn, rules->units_guns, traits(unit)->type);
}

static void measure(ump_turn *turn, const struct rules *rules, ump_unit *unit, int stands)
{
    int files = ump_pieces(stands, traits(unit)->ranks);
    int ranks = ump_pieces(stands, files);
    int longest =
        ump_max(ump_position_of(turn)->board->width, ump_position_of(turn)->board->height);
    long long width = ump_given(unit->width)
                          ? unit->width
                          : (long long)files * ump_figure(turn, rules->stand_width);
    long long depth = ump_given(unit->depth)
                          ? unit->depth
                          : (long long)ranks * ump_figure(turn, rules->stand_depth);
    if (width > longest || depth > longest) {
        ump_blame(turn, unit);
        ump_forbid(turn, NULL, "%s is too large for the table, with %d {stand|stands}", unit->name,
                   stands);
        return;
    }
    unit->width = (int)width;
    unit->depth = (int)depth;
}

/* Entries that will not do what their author meant. Only the first of a kind is named. */
static void warn_of_slips(ump_turn *turn, const struct rules *rules)
{
    const ump_unit *unarmed = NULL;
    const ump_unit *not_light = NULL;
    const ump_unit *not_gunners = NULL;
    UMP_EACH_UNIT(unit, ump_position_of(turn)) {
        const struct traits *its = traits(unit);
        if (!unarmed && !ump_given(its->weapon) &&
            ump_model_of(rules->units_move, its->type) == INFANTRY)
            unarmed = unit;
        if (!not_light && its->detached && !ump_tucker_picks_stands(turn, rules, unit))
            not_light = unit;
        if (!not_gunners && (its->howitzer || ump_given(its->gun)) &&
            !ump_cell(turn, rules->units_guns, its->type))
            not_gunners = unit;
    }
    if (unarmed)
        ump_warn(turn, "Infantry that is given no weapon, such as %s, cannot fire", unarmed->name);
    if (not_light)
        ump_warn(turn, "%s is not infantry, so being detached does nothing for it",
                 not_light->name);
    if (not_gunners)
        ump_warn(turn, "%s is not artillery, so it cannot fire the guns that it is given",
                 not_gunners->name);
}

void ump_tucker_set_up(ump_turn *turn, const void *figures)
{
    const struct rules *rules = figures;
    ump_position *position = ump_position_of(turn);
    if (position->phase == MOVE && ump_figure(turn, rules->turn_sequence) == OPTIONAL_SEQUENCE)
        position->phase = ORDERS;
    UMP_EACH_UNIT(unit, position) {
        bool guns = ump_cell(turn, rules->units_guns, traits(unit)->type);
        int each = ump_tucker_per_stand(turn, rules, unit);
        int stands =
            ump_figure_or(turn, traits(unit)->stands, guns ? rules->unit_guns : rules->unit_stands);
        if (!ump_given(unit->full))
            unit->full =
                ump_max(stands * each, ump_given(traits(unit)->stands) ? 0 : unit->strength);
        if (position->board)
            measure(turn, rules, unit, ump_pieces(unit->full, each));
    }
    warn_of_slips(turn, rules);
}
