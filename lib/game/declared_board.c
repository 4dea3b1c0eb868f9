/* Range, sight and room on the board of a declared game. */
#include "game/declared.h"

const char *ump_terrain_name(const ump_play *play, unsigned terrain)
{
    int kind = 0;
    while (!(terrain >> kind & 1))
        kind++;
    return ump_section_of(play)->terrain[kind].name;
}

int ump_measured_param(const ump_action_def *action, const char *name)
{
    int found = ump_find_param(action, name);
    const ump_param *param = found < 0 ? NULL : &action->params[found];
    return param && param->list < 0 && ump_spec_numeric(&param->spec) ? found : -1;
}

/* Part of an inch counts as a whole one, where the parameter takes no fractions. */
void ump_give_distance(ump_play *play, const char *name, int distance)
{
    ump_referee *referee = ump_referee_of(play);
    int param = ump_stopped(play) ? -1 : ump_measured_param(referee->asked.action, name);
    if (param < 0)
        return;
    int scale = ump_spec_scale(&referee->asked.action->params[param].spec);
    referee->asked_values[param] =
        ump_rescale((long long)distance + (scale == 1 ? UMP_INCH - 1 : 0), UMP_INCH, scale);
}

/* ---- Sight ---- */

/* What stops a line of sight: terrain, or else a cell that is too high. */
struct screen {
    unsigned terrain;
    ump_place cell; /* UMP_NOWHERE on a table */
};

struct view {
    const ump_board *board;
    unsigned screens;
    int level; /* of the higher end */
    struct screen *found;
};

static bool blocks(const void *context, ump_place place)
{
    const struct view *view = context;
    unsigned terrain = ump_terrain(view->board, place) & view->screens;
    if (!terrain && ump_level(view->board, place) <= view->level)
        return false;
    *view->found = (struct screen){terrain, place};
    return true;
}

/* A unit sees out of the wood that it stands in, and can be seen there. */
static bool sees_across_table(const struct view *view, ump_place from, ump_place to)
{
    ump_leg legs[UMP_MOST_LEGS];
    int end = ump_legs(view->board, from, to, legs);
    int first = 0;
    while (first < end && legs[first].terrain & view->screens)
        first++;
    while (first < end && legs[end - 1].terrain & view->screens)
        end--;
    while (first < end && !(legs[first].terrain & view->screens))
        first++;
    if (first < end)
        view->found->terrain = legs[first].terrain & view->screens;
    return first == end;
}

static bool sees(const ump_play *play, const ump_unit *unit, const ump_unit *target,
                 struct screen *screen)
{
    *screen = (struct screen){0, UMP_NOWHERE};
    const ump_board *board = play->board;
    struct view view = {board, ump_section_of(play)->blocks_sight, 0, screen};
    if (board->kind == UMP_TABLE)
        return sees_across_table(&view, unit->at, target->at);
    view.level = ump_max(ump_level(board, unit->at), ump_level(board, target->at));
    return ump_sees(board, unit->at, target->at, blocks, &view);
}

bool ump_is_in_sight(const ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    struct screen screen;
    return sees(play, unit, target, &screen);
}

void ump_trace_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line)
{
    struct screen screen;
    if (!ump_given(line->range) || sees(play, from, to, &screen))
        return;
    line->is_blocked = true;
    line->place = screen.cell;
}

static void check_sight(ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    struct screen screen;
    if (sees(play, unit, target, &screen))
        return;
    bool has_cell = ump_is_place(screen.cell);
    ump_out_of_turn(play, ump_by_umpire(play->run), "%s cannot see %s past the %s%s%s", unit->name,
                    target->name,
                    screen.terrain ? ump_terrain_name(play, screen.terrain)
                    : has_cell     ? "high ground"
                                   : "edge of the board",
                    has_cell ? " at " : "", has_cell ? ump_place_name(play, screen.cell) : "");
}

/* ---- Combats ---- */

bool ump_is_in_reach(const ump_play *play, const ump_action_def *action, const ump_unit *unit,
                     const ump_unit *target)
{
    int reach = ump_order_rules_of(play, action)->reach;
    if (ump_given(reach))
        return ump_board_inches(play->board, ump_distance(play, unit, target)) <= reach;
    return action->kind != UMP_COMBAT || ump_measured_param(action, "range") >= 0 ||
           ump_in_contact(play, unit, target);
}

const ump_unit *ump_nearest_of(const ump_play *play, const ump_group *group, const ump_unit *unit)
{
    const ump_unit *nearest = group->units[0];
    UMP_EACH_OF(member, group)
        if (ump_distance(play, unit, member) < ump_distance(play, unit, nearest))
            nearest = member;
    return nearest;
}

/* Returns the range, in the board's own measure. */
static int check_line(ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    const ump_action_def *action = ump_referee_of(play)->verb->action;
    int reach = ump_order_rules_of(play, action)->reach;
    if (!ump_is_in_reach(play, action, unit, target))
        ump_out_of_turn(play, ump_by_umpire(play->run), "%s is not %s %s%s", unit->name,
                        ump_given(reach) ? "within reach of" : "in contact with", target->name,
                        ump_has_unmeasured_distance(play, action)
                            ? ". To shoot from afar, the action needs a parameter called 'range', "
                              "and not 'distance'"
                            : "");
    else if (action->kind == UMP_COMBAT && !ump_in_contact(play, unit, target))
        check_sight(play, unit, target);
    return ump_distance(play, unit, target);
}

/* Each unit is measured to the nearest of the other party, and the longest of those counts. */
int ump_take_aim(ump_play *play)
{
    int range = 0;
    UMP_EACH_OF(unit, &play->units)
        if (!ump_require_placed(play, unit))
            return 0;
    UMP_EACH_OF(unit, &play->units)
        range = ump_max(range, check_line(play, unit, ump_nearest_of(play, &play->targets, unit)));
    UMP_EACH_OF(target, &play->targets)
        if (play->targets.count > 1)
            range = ump_max(range,
                            check_line(play, ump_nearest_of(play, &play->units, target), target));
    return ump_board_inches(play->board, range);
}

/* ---- Room ---- */

void ump_check_place(ump_play *play, ump_unit *unit)
{
    if (!play->board || !ump_on_map(unit))
        return;
    const ump_game_section *game = ump_section_of(play);
    unsigned barred = ump_ground(play, unit) & game->impassable;
    int others = 0;
    if (barred)
        ump_refuse(play, ump_by_umpire(play->run), "%s cannot stand in the %s", unit->name,
                   ump_terrain_name(play, barred));
    if (play->board->kind == UMP_TABLE)
        ump_check_overlaps(play, unit);
    UMP_EACH_AT(other, play, unit->at) {
        if (other != unit && ump_in_play(other) &&
            (other->side != unit->side || ++others >= game->stacking))
            ump_refuse(play, ump_by_umpire(play->run), "%s has no room for %s, since %s is there",
                       ump_place_name(play, unit->at), unit->name, other->name);
    }
}
