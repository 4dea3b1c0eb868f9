#include "board/places.h"

#include "base/hex_label.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "base/value.h"

#include <stdio.h>
#include <string.h>

typedef struct compass_point {
    const char *name, *initials;
    int on_squares, on_hexes; /* -1 where there is no such facing */
} compass_point;

static const compass_point compass[] = {{"north", "n", 0, 0},     {"north-east", "ne", 45, 60},
                                        {"east", "e", 90, -1},    {"south-east", "se", 135, 120},
                                        {"south", "s", 180, 180}, {"south-west", "sw", 225, 240},
                                        {"west", "w", 270, -1},   {"north-west", "nw", 315, 300}};

static int degrees_of(const ump_board *board, const compass_point *point)
{
    return board && board->kind == UMP_HEXES ? point->on_hexes : point->on_squares;
}

bool ump_parse_facing(const ump_board *board, const char *text, int *facing, const char *where,
                      ump_error **error)
{
    static const ump_spec degrees = {.type = UMP_COUNT, .max = 359};
    const char *valid[UMP_LENGTH(compass)];
    int count = 0;
    int number;
    if (!ump_value_parse(&degrees, text, &number, NULL, NULL))
        number = UMP_UNSET;
    for (const compass_point *point = compass; point < compass + UMP_LENGTH(compass); point++) {
        if (degrees_of(board, point) < 0)
            continue;
        valid[count++] = point->name;
        if (ump_same_name(point->name, text) || ump_same_name(point->initials, text) ||
            number == degrees_of(board, point)) {
            *facing = degrees_of(board, point);
            return true;
        }
    }
    if ((!board || board->kind == UMP_TABLE) && ump_is_digit(*text))
        return ump_value_parse(&degrees, text, facing, where, error);
    return ump_fail_unknown(error, UMP_ERROR_VALUE, where, "facing", text, UMP_NAMES(valid, count));
}

void ump_write_facing(const ump_board *board, int facing, ump_text *text)
{
    for (const compass_point *point = compass; point < compass + UMP_LENGTH(compass); point++) {
        if (degrees_of(board, point) == facing) {
            ump_text_put(text, point->name);
            return;
        }
    }
    ump_text_add(text, "%d", facing);
}

static bool parse_square(const char *text, ump_place *place)
{
    static const ump_spec row = {.type = UMP_COUNT, .max = UMP_WIDEST_GRID};
    place->x = 0;
    for (; ump_lower(*text) >= 'a' && ump_lower(*text) <= 'z' && place->x <= UMP_WIDEST_GRID;
         text++)
        place->x = place->x * 26 + ump_lower(*text) - 'a' + 1;
    return ump_is_digit(*text) && ump_value_parse(&row, text, &place->y, NULL, NULL);
}

static bool parse_hex(const char *text, ump_place *place)
{
    static const ump_spec hex = {.type = UMP_HEX, .max = 9999};
    int number = 0;
    bool read = ump_value_parse(&hex, text, &number, NULL, NULL);
    *place = ump_hex_place(number);
    return read;
}

static bool parse_point(const char *text, ump_place *place)
{
    static const ump_spec inches = {.type = UMP_DISTANCE, .max = 1000 * UMP_INCH};
    const char *mark = strchr(text, ';') ? strchr(text, ';') : strchr(text, ',');
    char first[UMP_QUOTED];
    /* In 12,5,30 either comma could be a decimal one. */
    if (!mark || mark - text >= UMP_QUOTED || strchr(mark + 1, *mark))
        return false;
    (void)snprintf(first, sizeof first, "%.*s", (int)(mark - text), text);
    return ump_value_parse(&inches, first, &place->x, NULL, NULL) &&
           ump_value_parse(&inches, mark + 1, &place->y, NULL, NULL);
}

static bool fail_place(const ump_board *board, const char *text, const char *where,
                       ump_error **error)
{
    enum { LAST_SHARED_COLUMN = 27 }; /* AA, however the letters go on */
    ump_text corners = {0};
    int least = board->kind != UMP_TABLE;
    ump_write_place(board, (ump_place){least, least}, &corners);
    ump_text_put(&corners, " to ");
    ump_write_place(board, (ump_place){board->width, board->height}, &corners);
    if (board->labels != UMP_NUMBERED && board->width > LAST_SHARED_COLUMN)
        ump_text_add(&corners, ". After Z its columns run %s",
                     board->labels == UMP_AA_BB ? "AA, BB, CC" : "AA, AB, AC");
    ump_fail(error, UMP_ERROR_VALUE, where,
             "'%.*s' is not a place on this board, which runs from %s", UMP_QUOTED, text,
             ump_text_string(&corners));
    ump_text_end(&corners, error);
    return false;
}

static bool parse_label(const ump_board *board, const char *text, ump_place *place,
                        const char *where, ump_error **error)
{
    int hexes[2];
    int count = ump_read_hex_label(text, board->labels, board->width, hexes);
    if (count == 0 || !ump_on_board(board, ump_hex_place(hexes[0])))
        return fail_place(board, text, where, error);
    if (count == 2)
        return ump_fail_two_hexes(
            text, hexes,
            "A scenario's board can say which, with \"labels\": \"AA-BB\" or \"AA-AB\"", where,
            error);
    *place = ump_hex_place(hexes[0]);
    return true;
}

bool ump_is_hex_label(const ump_board *board, const char *text)
{
    return board && board->kind == UMP_HEXES && ump_starts_as_label(text);
}

bool ump_parse_place(const ump_board *board, const char *text, ump_place *place, const char *where,
                     ump_error **error)
{
    static bool (*const parsers[])(const char *, ump_place *) = {parse_square, parse_hex,
                                                                 parse_point};
    if (!board)
        return ump_fail(error, UMP_ERROR_VALUE, where,
                        "'%.*s' cannot be a place, since this game has no board", UMP_QUOTED, text);
    if (ump_is_hex_label(board, text))
        return parse_label(board, text, place, where, error);
    return (parsers[board->kind](ump_skip_spaces(text), place) && ump_on_board(board, *place)) ||
           fail_place(board, text, where, error);
}

void ump_write_column(const ump_board *board, int column, ump_text *text)
{
    char letters[] = {(char)('a' - 1 + (column - 1) / 26), (char)('a' + (column - 1) % 26), '\0'};
    if (board->kind == UMP_HEXES)
        ump_write_hex_column(board->labels, column, text);
    else
        ump_text_put(text, letters + (column <= 26));
}

void ump_write_place(const ump_board *board, ump_place place, ump_text *text)
{
    if (!board || !ump_given(place.x) || !ump_on_board(board, place)) {
        ump_text_put(text, "off the board");
    } else if (board->kind == UMP_TABLE) {
        ump_text_add(text, "%.13g,%.13g", ump_inches(place.x), ump_inches(place.y));
    } else {
        ump_write_column(board, place.x, text);
        ump_text_add(text, ump_numbers_hexes(board) ? "%02d" : "%d", place.y);
    }
}
