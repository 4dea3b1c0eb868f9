/* A tile is a shipped scenario with a few units dropped or added, so that it has five or ten a
 * side. Tiles are laid from west to east, and in further rows when a board could be no wider. */
#include "armies.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHANGES = 8, LONGEST_TEXT = 64 };

enum notation { SQUARES, HEXES, INCHES };

struct recipe {
    const char *name, *ruleset;
    enum notation notation;
    int across; /* tiles in a row */
    /* From one tile to the next. Rows lie far enough apart that the nearest enemy is in front. */
    int east, south;
    /* For a board with no room for that: every other row changes sides, so friends are behind. */
    bool alternates;
    const char *dropped[MOST_CHANGES];
    struct {
        const char *like, *at;
    } added[MOST_CHANGES];
};

static const struct recipe recipes[] = {
    {"tollhouse-road", "morschauser", SQUARES, .across = 5, .east = 14, .south = 30,
     .dropped = {"Foot-1", "Dragoons-3", "Dragoons-4", "Blue-Guards", "Musketeers-4",
                 "Cuirassiers-1", "Cuirassiers-2", "Red-Guards"}},
    {"churchyard-wall", "1870", SQUARES, .across = 5, .east = 10, .south = 30,
     .added = {{"Fusiliers", "c9"},
               {"Musketeers", "i9"},
               {"Turcos", "c2"},
               {"Zouaves", "g3"},
               {"Chasseurs", "i2"}}},
    {"hedgerow", "tucker", INCHES, .across = 5, .east = 48, .south = 70},
    /* An even step keeps the same columns low. */
    {"tanyard-ridge", "1863", HEXES, .across = 5, .east = 12, .south = 30,
     .added = {{"Georgians", "0310"}}},
    /* Twenty of these fill the largest table, and only by sharing their flanks. */
    {"millers-run", "grant", INCHES, .across = 4, .east = 56, .south = 48, .alternates = true,
     .dropped = {"8th Georgia"}},
};

enum { RECIPES = sizeof recipes / sizeof *recipes };

struct tile {
    const struct recipe *recipe;
    json_t *sides;
    int number; /* from 0 */
};

static int row_of(const struct tile *tile)
{
    return tile->number / tile->recipe->across;
}

static const char *text_of(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* Writes the place at the start of `text` as it lies in the tile. Returns the rest of `text`. */
static const char *move_place(const struct tile *tile, const char *text, char moved[LONGEST_TEXT])
{
    int east = tile->number % tile->recipe->across * tile->recipe->east;
    int south = row_of(tile) * tile->recipe->south;
    char *rest;
    if (tile->recipe->notation == INCHES) {
        double x = strtod(text, &rest) + east;
        double y = strtod(rest + 1, &rest) + south;
        (void)snprintf(moved, LONGEST_TEXT, "%g,%g", x, y);
    } else if (tile->recipe->notation == HEXES) {
        long hex = strtol(text, &rest, 10);
        (void)snprintf(moved, LONGEST_TEXT, "%02ld%02ld", hex / 100 + east, hex % 100 + south);
    } else {
        int column = text[0] - 'a' + east;
        char letters[] = {(char)('a' - 1 + column / 26), (char)('a' + column % 26), '\0'};
        long row = strtol(text + 1, &rest, 10) + south;
        (void)snprintf(moved, LONGEST_TEXT, "%s%ld", letters + (column < 26), row);
    }
    return rest;
}

/* One place, or the two of a block or an edge. */
static json_t *moved_places(const struct tile *tile, const char *text)
{
    char first[LONGEST_TEXT];
    char second[LONGEST_TEXT];
    const char *mark = move_place(tile, text, first);
    if (!*mark)
        return json_string(first);
    move_place(tile, mark + 1, second);
    return json_sprintf("%s%c%s", first, *mark, second);
}

/* A copy of a unit or a site. A reserve has no place. */
static json_t *moved_piece(const struct tile *tile, json_t *piece)
{
    json_t *copy = json_copy(piece);
    if (text_of(piece, "at"))
        json_object_set_new(copy, "at", moved_places(tile, text_of(piece, "at")));
    if (tile->recipe->alternates && row_of(tile) % 2) {
        bool is_first = json_equal(json_object_get(piece, "side"), json_array_get(tile->sides, 0));
        json_object_set(copy, "side", json_array_get(tile->sides, is_first));
    }
    return copy;
}

/* Each tile has commands and pairs of its own, in the one ruleset that numbers them. */
static void renumber(const struct tile *tile, json_t *unit)
{
    enum { COMMANDS = 2, PAIRS = 1 };
    json_int_t command = json_integer_value(json_object_get(unit, "command"));
    json_int_t pair = json_integer_value(json_object_get(unit, "pair"));
    json_int_t earlier = tile->number;
    json_object_set_new(unit, "command",
                        json_integer((command ? command : 1) + earlier * COMMANDS));
    if (pair)
        json_object_set_new(unit, "pair", json_integer(pair + earlier * PAIRS));
}

static void lay_units(const struct tile *tile, json_t *shipped, json_t *units)
{
    size_t i;
    json_t *unit;
    json_array_foreach(shipped, i, unit)
    {
        json_t *copy = moved_piece(tile, unit);
        json_object_set_new(copy, "name",
                            json_sprintf("%s %c", text_of(unit, "name"), 'A' + tile->number));
        if (strcmp(tile->recipe->ruleset, "1863") == 0)
            renumber(tile, copy);
        json_array_append_new(units, copy);
    }
}

/* The terrain or the levels: a list of places for each kind. */
static void lay_ground(const struct tile *tile, json_t *shipped, json_t *ground)
{
    const char *kind;
    json_t *list;
    json_object_foreach(shipped, kind, list)
    {
        for (size_t i = 0; i < json_array_size(list); i++)
            json_array_append_new(json_object_get(ground, kind),
                                  moved_places(tile, json_string_value(json_array_get(list, i))));
    }
}

static void lay_board(const struct tile *tile, json_t *shipped, json_t *board)
{
    lay_ground(tile, json_object_get(shipped, "terrain"), json_object_get(board, "terrain"));
    lay_ground(tile, json_object_get(shipped, "levels"), json_object_get(board, "levels"));
    json_t *sites = json_object_get(shipped, "sites");
    for (size_t i = 0; i < json_array_size(sites); i++)
        json_array_append_new(json_object_get(board, "sites"),
                              moved_piece(tile, json_array_get(sites, i)));
}

static void extend(json_t *board, const char *dimension, int by)
{
    json_t *size = json_object_get(board, dimension);
    json_integer_set(size, json_integer_value(size) + by);
}

static json_t *tiled(const struct recipe *recipe, json_t *shipped, int tiles)
{
    /* The copy has the first tile's ground already. */
    json_t *scenario = json_deep_copy(shipped);
    json_t *board = json_object_get(scenario, "board");
    json_t *units = json_object_get(scenario, "units");
    extend(board, "width", ((tiles < recipe->across ? tiles : recipe->across) - 1) * recipe->east);
    extend(board, "height", (tiles - 1) / recipe->across * recipe->south);
    json_array_clear(units);
    for (int number = 0; number < tiles; number++) {
        struct tile tile = {recipe, json_object_get(shipped, "sides"), number};
        if (number > 0)
            lay_board(&tile, json_object_get(shipped, "board"), board);
        lay_units(&tile, json_object_get(shipped, "units"), units);
    }
    return scenario;
}

/* The size of the list, if the unit is not in it. */
static size_t find_unit(json_t *units, const char *name)
{
    size_t i = 0;
    while (i < json_array_size(units) &&
           strcmp(text_of(json_array_get(units, i), "name"), name) != 0)
        i++;
    return i;
}

static void even_out(const struct recipe *recipe, json_t *units)
{
    for (int i = 0; i < MOST_CHANGES && recipe->dropped[i]; i++)
        json_array_remove(units, find_unit(units, recipe->dropped[i]));
    for (int i = 0; i < MOST_CHANGES && recipe->added[i].like; i++) {
        json_t *unit = json_copy(json_array_get(units, find_unit(units, recipe->added[i].like)));
        json_object_set_new(unit, "name", json_sprintf("Second %s", recipe->added[i].like));
        json_object_set_new(unit, "at", json_string(recipe->added[i].at));
        json_array_append_new(units, unit);
    }
}

static char *write_scenario(const struct recipe *recipe, int units, int turns)
{
    char path[FILENAME_MAX];
    (void)snprintf(path, sizeof path, "%s/%s/scenarios/%s.json", RULESETS_DIR, recipe->ruleset,
                   recipe->name);
    json_t *shipped = json_load_file(path, 0, NULL);
    if (!shipped)
        return NULL;
    json_t *armies = json_object_get(shipped, "units");
    even_out(recipe, armies);
    json_t *scenario = tiled(recipe, shipped, units / (int)json_array_size(armies));
    if (turns)
        json_object_set_new(scenario, "turns", json_integer(turns));
    char *text = json_dumps(scenario, JSON_INDENT(1));
    json_decref(scenario);
    json_decref(shipped);
    return text;
}

const char *armies_name(int index)
{
    return index >= 0 && index < RECIPES ? recipes[index].name : NULL;
}

char *armies_scenario(const char *name, int units, int turns)
{
    if (units < ARMIES_SMALL || units > ARMIES_LARGE || units % ARMIES_SMALL)
        return NULL;
    for (int i = 0; i < RECIPES; i++)
        if (strcmp(recipes[i].name, name) == 0)
            return write_scenario(&recipes[i], units, turns);
    return NULL;
}
