/* A board in characters. */
#include "render/game.h"

#include "board/places.h"
#include "render/render.h"

#include <stdio.h>
#include <string.h>

enum { MARGIN = 4, CELL = 5, TABLE_COLUMNS = 72 };

static const char *arrow(const ump_position *position, const ump_unit *unit)
{
    static const char *const arrows[] = {"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
    if (ump_is_mark(position, unit))
        return "~";
    return ump_is_known(position, unit, UMP_FACING_VALUE) ? arrows[(unit->facing + 22) / 45 % 8]
                                                          : "?";
}

/* The last kind declared is the one on top. */
static const char *symbol_of(const ump_plan *plan, unsigned terrain, const char *open)
{
    for (int kind = plan->terrain_count - 1; kind >= 0; kind--)
        if (terrain >> kind & 1)
            return plan->terrain[kind].symbol;
    return open;
}

void ump_write_ground(const ump_battle *battle, ump_place place, const char *open, ump_text *text)
{
    unsigned terrain = ump_terrain(&battle->board, place);
    ump_text_put(text, terrain ? "" : open);
    for (int kind = battle->plan.terrain_count - 1, shown = 0; kind >= 0 && shown < 2; kind--) {
        if (terrain >> kind & 1) {
            ump_text_put(text, battle->plan.terrain[kind].symbol);
            shown++;
        }
    }
    if (ump_level(&battle->board, place))
        ump_text_add(text, "%d", ump_level(&battle->board, place));
}

static void print_cell(const ump_battle *battle, ump_place place, ump_text *text)
{
    const ump_position *position = &battle->position;
    const ump_unit *first = NULL;
    UMP_EACH_UNIT_IN(unit, position)
        if (ump_is_drawn(unit) && ump_is_alive(unit) && ump_same_place(unit->at, place) &&
            (!first || (ump_takes_part(unit) && !ump_takes_part(first))))
            first = unit;
    for (int i = 0; !first && i < position->unit_count; i++)
        if (ump_is_mark(position, &position->units[i]) &&
            ump_same_place(position->units[i].at, place))
            first = &position->units[i];
    if (!first) {
        ump_write_ground(battle, place, ".", text);
        for (int i = 0; i < position->scenario->board->site_count; i++)
            ump_text_put(
                text, ump_same_place(position->scenario->board->sites[i].place, place) ? "*" : "");
        return;
    }
    bool stacked = false;
    UMP_EACH_UNIT_IN(unit, position)
        stacked |= unit != first && ump_is_drawn(unit) && ump_same_place(unit->at, place);
    ump_write_tag(position, first, text);
    ump_text_put(text, stacked ? "+" : arrow(position, first));
}

/* A row of hexes takes two lines, and the low columns are on the second. */
static void print_grid(const ump_battle *battle, ump_text *text)
{
    const ump_board *board = &battle->board;
    int lines = board->kind == UMP_HEXES ? 2 : 1;
    for (int x = 1; x <= board->width; x++) {
        ump_text_pad(text, MARGIN + (x - 1) * CELL);
        ump_write_column(board, x, text);
    }
    for (int line = 0; line < board->height * lines; line++) {
        int y = line / lines + 1;
        ump_text_put(text, "\n");
        if (line % lines == 0)
            ump_text_add(text, ump_numbers_hexes(board) ? "%02d" : "%2d", y);
        for (int x = 1; x <= board->width; x++) {
            if (lines == 2 && (x % 2 == (board->stagger == UMP_ODD_LOW)) != line % 2)
                continue;
            ump_text_pad(text, MARGIN + (x - 1) * CELL);
            print_cell(battle, (ump_place){x, y}, text);
        }
    }
    ump_text_put(text, "\n");
}

/* The terrain at a character of a table, or the unit that covers it. */
static const char *mark_at(const ump_battle *battle, int column, int row, int size)
{
    const ump_position *position = &battle->position;
    ump_footprint spot = {{column * size + size / 2, (2 * row + 1) * size}, 0, size / 2, size};
    UMP_EACH_UNIT_IN(unit, position) {
        /* A thin unit may pass between the middles of two rows, so its own row counts whole. */
        spot.depth = unit->at.y / (2 * size) == row ? 2 * size : size;
        if (ump_is_drawn(unit) && ump_overlap(ump_footprint_of(unit), spot))
            return unit->role == UMP_NEUTRAL ? "▒" : unit->side ? "░" : "█";
    }
    return symbol_of(&battle->plan, ump_terrain(position->scenario->board, spot.centre),
                     (column % 4 || row % 2) ? " " : ".");
}

static bool is_west_of(const ump_unit *a, const ump_unit *b)
{
    return a->at.x < b->at.x || (a->at.x == b->at.x && a < b);
}

/* The units whose centres are in a row, from west to east. Start from NULL. */
static const ump_unit *next_in_row(const ump_position *position, const ump_unit *last, int row,
                                   int size)
{
    const ump_unit *next = NULL;
    for (int i = 0; i < position->unit_count; i++) {
        const ump_unit *unit = &position->units[i];
        if ((ump_is_drawn(unit) || ump_is_mark(position, unit)) && unit->at.y / (2 * size) == row &&
            (!last || is_west_of(last, unit)) && (!next || is_west_of(unit, next)))
            next = unit;
    }
    return next;
}

/* A tag lies on its unit's centre, or just east of any tag that is there already. */
static void print_row(const ump_battle *battle, int row, int columns, int size, ump_text *text)
{
    const ump_unit *unit = next_in_row(&battle->position, NULL, row, size);
    for (int column = 0; column < columns || unit;) {
        if (!unit || unit->at.x / size - 1 > column) {
            ump_text_put(text, mark_at(battle, column++, row, size));
            continue;
        }
        int start = text->length;
        ump_write_tag(&battle->position, unit, text);
        column += text->length - start + 1;
        ump_text_put(text, arrow(&battle->position, unit));
        unit = next_in_row(&battle->position, unit, row, size);
    }
}

/* A character is twice as tall as it is wide, and the table must fit 72 by 24 of them. */
static void print_table(const ump_battle *battle, ump_text *text)
{
    const ump_board *board = &battle->board;
    int size =
        ump_pieces(ump_max(board->width, board->height / 2 * 3), TABLE_COLUMNS * UMP_INCH / 2) *
        (UMP_INCH / 2);
    int columns = ump_pieces(board->width + 1, size);
    for (int column = 0; column < columns; column += 12) {
        ump_text_pad(text, MARGIN + column);
        ump_text_add(text, "%g", ump_inches(column * size));
    }
    for (int row = 0; row * 2 * size <= board->height; row++) {
        ump_text_put(text, "\n");
        if (row % 2 == 0)
            ump_text_add(text, "%g", ump_inches(row * 2 * size));
        ump_text_pad(text, MARGIN);
        print_row(battle, row, columns, size, text);
        while (text->length > 0 && text->bytes[text->length - 1] == ' ')
            ump_text_cut(text, text->length - 1);
    }
    ump_text_put(text, "\n");
}

json_t *ump_terrain_places(const ump_battle *battle, const ump_terrain_kind *kind)
{
    json_t *kinds = json_object_get(json_object_get(battle->document, "board"), "terrain");
    ump_names names = UMP_NAMES(battle->plan.terrain, battle->plan.terrain_count);
    for (void *at = json_object_iter(kinds); at; at = json_object_iter_next(kinds, at))
        if (ump_names_find(names, json_object_iter_key(at)) == kind - battle->plan.terrain)
            return json_object_iter_value(at);
    return NULL;
}

/* The scenario may have spelt the two cells in another way than the board does. */
static void write_edge(const ump_board *board, const char *edge, ump_text *text)
{
    for (int end = 0; end < 2; end++) {
        char cell[UMP_QUOTED];
        size_t length = strcspn(edge, "/");
        (void)snprintf(cell, sizeof cell, "%.*s", (int)length, edge);
        ump_place place;
        ump_text_put(text, end ? "/" : " ");
        if (ump_parse_place(board, cell, &place, NULL, NULL))
            ump_write_place(board, place, text);
        else
            ump_text_put(text, cell);
        edge += length + (edge[length] == '/');
    }
}

static void write_key_to_hiding(const ump_position *position, ump_text *text)
{
    bool has_unseen = false;
    bool has_markers = false;
    bool has_marks = false;
    for (int i = 0; i < position->unit_count; i++) {
        const ump_unit *unit = &position->units[i];
        has_unseen |= ump_is_drawn(unit) && !ump_holds_tag(unit);
        has_markers |= ump_is_drawn(unit) && !ump_is_known(position, unit, UMP_FACING_VALUE);
        has_marks |= ump_is_mark(position, unit);
    }
    ump_text_put(text, has_unseen ? "an X or a Y has never been seen by its enemy; " : "");
    ump_text_put(text,
                 has_markers ? "? is a marker, which an order calls Marker and its tag; " : "");
    ump_text_put(text, has_marks ? "~ was last seen there; " : "");
}

static void write_key(const ump_battle *battle, ump_text *text)
{
    const ump_board *board = &battle->board;
    for (int bit = 0; bit < battle->plan.terrain_count; bit++) {
        const ump_terrain_kind *kind = &battle->plan.terrain[bit];
        json_t *places = ump_terrain_places(battle, kind);
        if (!places)
            continue;
        if (!kind->edge || board->kind == UMP_TABLE) {
            ump_text_add(text, "%s %s; ", kind->symbol, kind->name);
            continue;
        }
        ump_text_add(text, "%s at", kind->name);
        for (size_t i = 0; i < json_array_size(places); i++)
            write_edge(board, json_string_value(json_array_get(places, i)), text);
        ump_text_put(text, "; ");
    }
    for (int i = 0; i < board->site_count; i++) {
        ump_text_add(text, "* %s of %s at ", battle->plan.sites[board->sites[i].kind].name,
                     battle->scenario.sides[board->sites[i].side].name);
        ump_write_place(board, board->sites[i].place, text);
        ump_text_put(text, "; ");
    }
    UMP_EACH_UNIT_IN(unit, &battle->position) {
        if (ump_is_drawn(unit) && ump_given(unit->role)) {
            ump_write_tag(&battle->position, unit, text);
            ump_text_put(text, unit->role == UMP_NEUTRAL ? " is neutral; " : " is a general; ");
        }
    }
    write_key_to_hiding(&battle->position, text);
    ump_text_put(text, board->kind == UMP_TABLE ? "places are inches east, inches south"
                                                : "a number is a level, and + a stack");
}

void ump_print_board(const ump_battle *battle, ump_text *text)
{
    ump_text_put(text, "\n");
    (battle->board.kind == UMP_TABLE ? print_table : print_grid)(battle, text);
    ump_text key = {0};
    write_key(battle, &key);
    ump_print_paragraph(&key, MARGIN, text);
}
