/* Reads the board of a scenario. */
#include "scenario/battle.h"

#include "board/places.h"
#include "board/table.h"
#include "rules/compile.h"

#include <string.h>

enum { LARGEST_TABLE = UMP_WIDEST_TABLE * UMP_INCH, HIGHEST_LEVEL = 50 };

/* Reads "c4", or two places with `mark` between them. A single place is given twice. */
static bool read_places(const ump_board *board, const ump_node *node, char mark,
                        ump_place places[2])
{
    const char *text = ump_node_string(node);
    const char *second = strchr(text, mark);
    char first[UMP_QUOTED];
    (void)snprintf(first, sizeof first, "%.*s", second ? (int)(second - text) : UMP_QUOTED, text);
    ump_text where = {0};
    ump_node_where(node, &where);
    bool read = json_is_string(node->json) &&
                ump_parse_place(board, first, &places[0], ump_text_string(&where), node->faults) &&
                ump_parse_place(board, second ? second + 1 : first, &places[1],
                                ump_text_string(&where), node->faults);
    ump_text_end(&where, node->faults);
    return read;
}

static bool read_block(const ump_board *board, const ump_node *node, ump_area *block)
{
    ump_place ends[2];
    if (!read_places(board, node, ':', ends))
        return false;
    block->north_west = (ump_place){ump_min(ends[0].x, ends[1].x), ump_min(ends[0].y, ends[1].y)};
    block->south_east = (ump_place){ump_max(ends[0].x, ends[1].x), ump_max(ends[0].y, ends[1].y)};
    return true;
}

/* A `level` of UMP_UNSET leaves the cells' levels as they are. */
static void fill(ump_board *board, const ump_node *node, unsigned terrain, int level)
{
    ump_area block = {.terrain = terrain};
    if (!read_block(board, node, &block))
        return;
    if (board->kind == UMP_TABLE) {
        if (block.north_west.x == block.south_east.x || block.north_west.y == block.south_east.y)
            ump_node_fail(node, "has no area. Give two opposite corners, as in \"10,4:18,12\"");
        else
            board->areas[board->area_count++] = block;
        return;
    }
    for (int y = block.north_west.y; y <= block.south_east.y; y++) {
        for (int x = block.north_west.x; x <= block.south_east.x; x++) {
            ump_cell_terrain *cell = ump_cell_at(board, (ump_place){x, y});
            cell->terrain |= terrain;
            cell->level = ump_given(level) ? level : cell->level;
        }
    }
}

static void add_edge(ump_board *board, const ump_node *node, unsigned terrain)
{
    ump_place ends[2];
    if (!read_places(board, node, '/', ends))
        return;
    int facing = ump_range(board, ends[0], ends[1]) == 1 ? ump_straight_to(board, ends[0], ends[1])
                                                         : UMP_UNSET;
    if (!ump_given(facing) || (board->kind == UMP_SQUARES && facing % 90)) {
        ump_node_fail(node,
                      "lies between two cells that share a side. Give both, with / between them");
        return;
    }
    for (int end = 0; end < 2; end++)
        ump_cell_at(board, ends[end])
            ->edges[ump_turned(facing, 180 * end) / ump_facing_step(board)] |= terrain;
}

static int list_length(const ump_node *list)
{
    if (list->json && !json_is_array(list->json))
        ump_node_fail(list, "must be a list, in [ ]");
    return (int)json_array_size(list->json);
}

static void read_terrain(ump_battle *battle, const ump_node *kinds)
{
    ump_names names = UMP_NAMES(battle->plan.terrain, battle->plan.terrain_count);
    for (ump_node list = {0}; ump_node_next(kinds, &list);) {
        int kind = ump_names_find(names, list.key);
        if (kind < 0)
            ump_node_fail_unknown(&list, "terrain", list.key, names);
        for (int i = 0, count = kind < 0 ? 0 : list_length(&list); i < count; i++) {
            ump_node place = ump_node_element(&list, i);
            if (battle->plan.terrain[kind].edge && battle->board.kind != UMP_TABLE)
                add_edge(&battle->board, &place, 1U << kind);
            else
                fill(&battle->board, &place, 1U << kind, UMP_UNSET);
        }
    }
}

static void read_levels(ump_board *board, const ump_node *levels)
{
    static const ump_spec spec = {.type = UMP_COUNT, .min = -HIGHEST_LEVEL, .max = HIGHEST_LEVEL};
    for (ump_node list = {0}; ump_node_next(levels, &list);) {
        int level;
        if (board->kind == UMP_TABLE || !ump_value_parse(&spec, list.key, &level, NULL, NULL)) {
            ump_node_fail(&list, "must be a level from %d to %d, on a grid", spec.min, spec.max);
            continue;
        }
        for (int i = 0, count = list_length(&list); i < count; i++) {
            ump_node place = ump_node_element(&list, i);
            fill(board, &place, 0, level);
        }
    }
}

static void read_sites(ump_battle *battle, const ump_node *sites)
{
    static const char *const keys[] = {"kind", "side", "at", NULL};
    ump_board *board = &battle->board;
    int count = list_length(sites);
    if (!ump_node_within(sites, (size_t)count, UMP_MOST_SITES, "sites") ||
        !UMP_TAKE(&battle->storage, sites, board->sites, count))
        return;
    for (int i = 0; i < count; i++) {
        ump_node site = ump_node_element(sites, i);
        ump_node at = ump_node_member(&site, "at");
        ump_place places[2];
        if (!ump_node_only(&site, keys) || !read_places(board, &at, ':', places))
            continue;
        int kind = ump_node_pick(&site, "kind",
                                 UMP_NAMES(battle->plan.sites, battle->plan.site_count), -1);
        int side = ump_node_pick(&site, "side", UMP_NAMES(battle->scenario.sides, 2), -1);
        if (kind >= 0 && side >= 0)
            board->sites[board->site_count++] = (ump_site){kind, side, places[0]};
        else if (json_object_size(site.json) < UMP_LENGTH(keys) - 1)
            ump_node_fail(&site, "needs a \"kind\", a \"side\" and an \"at\"");
    }
}

static size_t count_listed(json_t *lists)
{
    size_t count = 0;
    for (void *at = json_object_iter(lists); at; at = json_object_iter_next(lists, at))
        count += json_array_size(json_object_iter_value(at));
    return count;
}

static void read_labels(ump_board *board, const ump_node *node)
{
    static const char *const styles[] = {"AA-BB", "AA-AB"};
    ump_node labels = ump_node_member(node, "labels");
    if (labels.json && board->kind != UMP_HEXES) {
        ump_node_fail(&labels, "is only for a board of hexes. Leave it out");
        return;
    }
    int style = ump_node_pick(node, "labels", UMP_NAMES(styles, UMP_LENGTH(styles)), -1);
    board->labels = style < 0 ? UMP_NUMBERED : UMP_AA_BB + style;
}

void ump_read_board(ump_battle *battle, const ump_node *node)
{
    static const char *const keys[] = {"width",   "height", "stagger", "labels",
                                       "terrain", "levels", "sites",   NULL};
    static const char *const staggers[] = {"even-low", "odd-low"};
    ump_board *board = &battle->board;
    if (battle->plan.board_kind < 0) {
        ump_node_fail(node, "is not used by this ruleset, whose games have only a roster");
        return;
    }
    *board = (ump_board){.kind = battle->plan.board_kind};
    ump_spec size = {.type = UMP_COUNT, .min = 1, .max = UMP_WIDEST_GRID};
    if (board->kind == UMP_TABLE)
        size = (ump_spec){.type = UMP_DISTANCE, .min = UMP_INCH, .max = LARGEST_TABLE};
    ump_node width = ump_node_member(node, "width");
    ump_node height = ump_node_member(node, "height");
    if (!ump_node_only(node, keys) || !ump_node_value(&width, &size, &board->width) ||
        !ump_node_value(&height, &size, &board->height))
        return;
    if (board->kind == UMP_HEXES && !json_object_get(node->json, "stagger"))
        ump_node_fail(node, "needs its \"stagger\": even-low or odd-low, for the columns that sit "
                            "half a hex lower");
    board->stagger =
        ump_node_pick(node, "stagger", UMP_NAMES(staggers, UMP_LENGTH(staggers)), UMP_EVEN_LOW);
    read_labels(board, node);
    if (board->kind == UMP_TABLE
            ? !UMP_TAKE(&battle->storage, node, board->areas, UMP_MOST_AREAS)
            : !UMP_TAKE(&battle->storage, node, board->cells, board->width * board->height))
        return;

    ump_node terrain = ump_node_member(node, "terrain");
    ump_node levels = ump_node_member(node, "levels");
    ump_node sites = ump_node_member(node, "sites");
    size_t listed = count_listed(terrain.json) + count_listed(levels.json);
    if (board->kind == UMP_TABLE ? !ump_node_within(node, listed, UMP_MOST_AREAS, "areas")
                                 : !ump_node_within(node, listed, UMP_MOST_LISTED_PLACES,
                                                    "cells and blocks in its lists"))
        return;
    read_terrain(battle, &terrain);
    read_levels(board, &levels);
    read_sites(battle, &sites);
    battle->scenario.board = board;
}
