/* One value, read as a distance and as every other kind: a number, a place, a facing or a sweep. */
#include "fuzz.h"

#include "board/places.h"
#include "study/sweep.h"

static const ump_spec specs[] = {
    {.type = UMP_DISTANCE, .max = UMP_MOST_INCHES * UMP_INCH},
    {.type = UMP_NUMBER, .max = UMP_MOST_COUNT * UMP_WHOLE},
    {.type = UMP_COUNT, .max = UMP_MOST_COUNT, .may_be_empty = true},
    {.type = UMP_MODIFIER, .min = -UMP_LARGEST_MODIFIER, .max = UMP_LARGEST_MODIFIER},
    {.type = UMP_FLAG, .max = 1},
    {.type = UMP_FACES, .max = 0x7E},
    {.type = UMP_HEX, .max = 9999}};

static const ump_board boards[] = {
    {.kind = UMP_SQUARES, .width = UMP_WIDEST_GRID, .height = UMP_WIDEST_GRID},
    {.kind = UMP_HEXES, .width = UMP_WIDEST_GRID, .height = UMP_WIDEST_GRID},
    {.kind = UMP_HEXES, .width = UMP_WIDEST_GRID, .height = UMP_WIDEST_GRID, .labels = UMP_AA_BB},
    {.kind = UMP_HEXES, .width = UMP_WIDEST_GRID, .height = UMP_WIDEST_GRID, .labels = UMP_AA_AB},
    {.kind = UMP_TABLE, .width = UMP_WIDEST_TABLE * UMP_INCH, .height = 30 * UMP_INCH}};

static void read_value(const ump_spec *spec, const char *text)
{
    ump_error *error = NULL;
    int value;
    if (!settle(ump_value_parse(spec, text, &value, "value", &error), &error))
        return;
    require(!ump_given(value) || (value >= spec->min && value <= spec->max), "a value is in range",
            text);
    ump_text written = {0};
    ump_value_write(spec, value, &written);
    int again;
    require(ump_value_parse(spec, ump_text_string(&written), &again, NULL, NULL) && again == value,
            "a value that is written reads back", written.bytes);
    ump_text_free(&written);
}

static void read_place(const ump_board *board, const char *text)
{
    ump_error *error = NULL;
    ump_place place;
    if (!settle(ump_parse_place(board, text, &place, "place", &error), &error))
        return;
    ump_text written = {0};
    ump_write_place(board, place, &written);
    ump_place again;
    require(ump_parse_place(board, ump_text_string(&written), &again, NULL, NULL) &&
                again.x == place.x && again.y == place.y,
            "a place that is written reads back", written.bytes);
    ump_text_free(&written);
}

static void read_facing(const ump_board *board, const char *text)
{
    ump_error *error = NULL;
    int facing;
    if (settle(ump_parse_facing(board, text, &facing, "facing", &error), &error))
        require(facing >= 0 && facing < 360, "a facing is within the circle", text);
}

void fuzz(char *text, size_t size)
{
    (void)size;
    for (int i = 0; i < UMP_LENGTH(specs); i++)
        read_value(&specs[i], text);
    for (int i = 0; i < UMP_LENGTH(boards); i++) {
        read_place(&boards[i], text);
        read_facing(&boards[i], text);
    }
    ump_error *error = NULL;
    ump_grid values = {0};
    settle(ump_sweep_parse(text, &values, &error), &error);
    ump_grid_free(&values);
}
