/* Scales: a unit's stands, and the ground that they cover. */
#include "game.h"

static int share(int length, int part, int parts)
{
    return (int)((long long)length * (2 * part + 1) / (2LL * parts));
}

/* The stands that are left share the unit's rectangle, so that losses never break a contact. */
ump_footprint ump_tucker_stand(const ump_unit *unit, int stands, int index)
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

void ump_tucker_refuse_if_routed(ump_play *play, const ump_unit *unit, const char *deed)
{
    if (!fights(play, unit))
        ump_refuse(play, UMP_BY_CELL(play, conditions_fights, condition_of(unit)),
                   "%s is routed, and cannot %s", unit->name, deed);
}

/* A type of the user's own that is like no other is taken to be on foot. */
bool ump_tucker_picks_stands(ump_play *play, const ump_unit *unit)
{
    int model = ump_model_of(play->rules->units_move, traits(unit)->type);
    return traits(unit)->detached && model != LIGHT_CAVALRY && model != HEAVY_CAVALRY &&
           !has_guns(play, unit);
}

static void measure(ump_play *play, ump_unit *unit, int stands)
{
    long long files = ump_pieces(stands, traits(unit)->ranks);
    long long ranks = ump_pieces(stands, (int)files);
    int longest = ump_max(play->board->width, play->board->height);
    long long width = ump_given(unit->width) ? unit->width : files * UMP_FIGURE(play, stand_width);
    long long depth = ump_given(unit->depth) ? unit->depth : ranks * UMP_FIGURE(play, stand_depth);
    if (width > longest || depth > longest) {
        ump_blame(play, unit);
        ump_refuse(play, NULL, "%s is too large for the table, with %d {stand|stands}", unit->name,
                   stands);
        return;
    }
    unit->width = (int)width;
    unit->depth = (int)depth;
}

void ump_tucker_regroup(ump_play *play, ump_unit *unit)
{
    traits(unit)->stands = ump_pieces(unit->full, figures_per_stand(play, unit));
}

/* Entries that will not do what their author meant. Only the first of a kind is named. */
static void warn_of_slips(ump_play *play)
{
    const ump_unit *unarmed = NULL;
    const ump_unit *not_light = NULL;
    const ump_unit *not_gunners = NULL;
    UMP_EACH_UNIT(unit, play) {
        const struct traits *its = traits(unit);
        if (!unarmed && !ump_is_dummy(unit) && !ump_given(its->weapon) &&
            ump_model_of(play->rules->units_move, its->type) == INFANTRY)
            unarmed = unit;
        if (!not_light && its->detached && !ump_tucker_picks_stands(play, unit))
            not_light = unit;
        if (!not_gunners && (its->howitzer || ump_given(its->gun)) && !has_guns(play, unit))
            not_gunners = unit;
    }
    if (unarmed)
        ump_warn(play, "Infantry that is given no weapon, such as %s, cannot fire", unarmed->name);
    if (not_light)
        ump_warn(play, "%s is not infantry, so being detached does nothing for it",
                 not_light->name);
    if (not_gunners)
        ump_warn(play, "%s is not artillery, so it cannot fire the guns that it is given",
                 not_gunners->name);
}

void ump_tucker_set_up(ump_play *play)
{
    if (play->now.phase == MOVE_STEP && UMP_FIGURE(play, turn_sequence) == OPTIONAL_SEQUENCE)
        play->now.phase = ORDERS_STEP;
    UMP_EACH_UNIT(unit, play) {
        ump_key usual = has_guns(play, unit) ? play->rules->unit_guns : play->rules->unit_stands;
        int each = figures_per_stand(play, unit);
        int stands = ump_figure_or(play->run, traits(unit)->stands, usual);
        if (!ump_given(unit->full))
            unit->full =
                ump_max(stands * each, ump_given(traits(unit)->stands) ? 0 : unit->strength);
        if (play->board)
            measure(play, unit, ump_pieces(unit->full, each));
    }
    warn_of_slips(play);
}
