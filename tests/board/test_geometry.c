/* Properties of the boards' geometry, against plain trigonometry and hand arithmetic. */
#include "support.h"

#include "board/places.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE = 13, CELLS = SIZE * SIZE, HUNDREDTH = UMP_INCH / 100, WOODS = 1, MARSH = 2 };

static const ump_board grids[] = {{.kind = UMP_SQUARES, .width = SIZE, .height = SIZE},
                                  {UMP_HEXES, SIZE, SIZE, .stagger = UMP_EVEN_LOW},
                                  {UMP_HEXES, SIZE, SIZE, .stagger = UMP_ODD_LOW}};
static const ump_board *const squares = &grids[0];
static const ump_board table = {UMP_TABLE, .width = 72 * UMP_INCH, .height = 48 * UMP_INCH};

#define assert_place(place, column, row) \
    ck_assert_msg((place).x == (column) && (place).y == (row), "at %d,%d", (place).x, (place).y)

/* Check's own assertions write to a pipe when they pass, which is too slow for these loops. */
#define require(condition)                   \
    do {                                     \
        if (!(condition))                    \
            ck_abort_msg("not " #condition); \
    } while (0)

static ump_place cell(int index)
{
    return (ump_place){index % SIZE + 1, index / SIZE + 1};
}

static int index_of(ump_place place)
{
    return (place.y - 1) * SIZE + place.x - 1;
}

/* Centres on paper, with neighbours 1 apart. */
static double east(const ump_board *board, ump_place place)
{
    return board->kind == UMP_HEXES ? place.x * sqrt(3) / 2 : place.x;
}

static double south(const ump_board *board, ump_place place)
{
    bool low = (place.x % 2 != 0) == (board->stagger == UMP_ODD_LOW);
    return place.y + (board->kind == UMP_HEXES && low ? 0.5 : 0);
}

static double apart(const ump_board *board, ump_place place, double x, double y)
{
    return hypot(east(board, place) - x, south(board, place) - y);
}

static bool adjacent(const ump_board *board, ump_place a, ump_place b)
{
    return !ump_same_place(a, b) && apart(board, a, east(board, b), south(board, b)) < 1.5;
}

static int scatter(int index, int salt)
{
    return (int)(((unsigned)(index + 977 * salt) * 2654435761U) >> 16);
}

/* Cheapest costs from the middle by brute force. A cost of 0 bars a cell, and one of 4 stops. */
static void search(const ump_board *board, const int *costs, int best[CELLS])
{
    for (int i = 0; i < CELLS; i++)
        best[i] = i == CELLS / 2 ? 0 : 1000;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < CELLS * CELLS; i++) {
            int from = i / CELLS;
            int to = i % CELLS;
            if (costs[to] && (costs[from] != 4 || from == CELLS / 2) &&
                best[from] + costs[to] < best[to] && adjacent(board, cell(from), cell(to))) {
                best[to] = best[from] + costs[to];
                changed = true;
            }
        }
    }
}

START_TEST(range_is_the_fewest_steps)
{
    int costs[CELLS];
    int steps[CELLS];
    for (int i = 0; i < CELLS; i++)
        costs[i] = 1;
    search(&grids[_i], costs, steps);
    for (int i = 0; i < CELLS; i++) {
        ck_assert_int_eq(ump_range(&grids[_i], cell(CELLS / 2), cell(i)), steps[i]);
        ck_assert_int_eq(ump_range(&grids[_i], cell(i), cell(CELLS / 2)), steps[i]);
    }
}

static bool enter(const void *costs, const ump_stride *from, ump_stride *to)
{
    int cost = ((const int *)costs)[index_of(to->place)];
    to->cost = from->cost + cost;
    to->stops = cost == 4;
    return cost > 0;
}

START_TEST(reach_agrees_with_brute_force)
{
    enum { BUDGET = 11 };
    static ump_stride strides[UMP_MOST_STRIDES];
    const ump_board *board = &grids[_i % LENGTH(grids)];
    int costs[CELLS];
    int best[CELLS];
    for (int i = 0; i < CELLS; i++)
        costs[i] = scatter(i * i, _i) % 6;
    search(board, costs, best);
    int count =
        ump_reach(board, (ump_stride){.place = cell(CELLS / 2)}, BUDGET, enter, costs, strides);
    for (int i = 0; i < CELLS; i++) {
        int at = ump_cheapest(strides, count, cell(i));
        ck_assert_int_eq(at < 0 ? -1 : strides[at].cost, best[i] > BUDGET ? -1 : best[i]);
        int paid = 0;
        for (; at > 0; at = strides[at].previous) {
            require(adjacent(board, strides[at].place, strides[strides[at].previous].place));
            paid += costs[index_of(strides[at].place)];
        }
        require(at < 0 || paid == best[i]);
    }
}

START_TEST(hex_numbers_keep_their_zeros_and_their_stagger)
{
    ump_place place;
    ump_text text = {0};
    ck_assert(ump_parse_place(&grids[1], "0203", &place, NULL, NULL));
    assert_place(place, 2, 3);
    ump_write_place(&grids[1], place, &text);
    ck_assert_str_eq(text.bytes, "0203");
    ump_text_free(&text);
    assert_place(ump_ahead(&grids[1], place, 60, 1), 3, 3);
    assert_place(ump_ahead(&grids[2], place, 60, 1), 3, 2);
    assert_place(ump_ahead(&grids[1], place, 240, 1), 1, 4);
    assert_place(ump_ahead(&grids[2], place, 240, 1), 1, 3);
    ck_assert(!ump_parse_place(&grids[1], "0200", &place, NULL, NULL));
    ck_assert(!ump_parse_place(&grids[1], "1401", &place, NULL, NULL));
}

START_TEST(a_facing_on_a_grid_is_a_compass_point_or_its_degrees)
{
    int facing;
    ck_assert(ump_parse_facing(squares, "NE", &facing, NULL, NULL) && facing == 45);
    ck_assert(ump_parse_facing(squares, "135", &facing, NULL, NULL) && facing == 135);
    ck_assert(ump_parse_facing(&grids[1], "north east", &facing, NULL, NULL) && facing == 60);
    ck_assert(!ump_parse_facing(&grids[1], "45", &facing, NULL, NULL));
    ck_assert(!ump_parse_facing(&grids[1], "east", &facing, NULL, NULL));
}

START_TEST(every_cell_reads_back_as_it_is_written)
{
    ump_board board = grids[_i];
    board.width = board.height = UMP_WIDEST_GRID;
    ump_text text = {0};
    for (int i = 0; i < board.width * board.height; i++, ump_text_cut(&text, 0)) {
        ump_place place = {i % board.width + 1, i / board.width + 1};
        ump_place read;
        ump_write_place(&board, place, &text);
        require(ump_parse_place(&board, text.bytes, &read, NULL, NULL));
        require(ump_same_place(read, place));
    }
    ump_text_free(&text);
}

/* Walks the line in small steps, a hair to one side, noting the nearest centre. */
static int walk(const ump_board *board, ump_place from, ump_place to, int side, ump_place *cells)
{
    enum { STEPS = 1500 };
    double dx = east(board, to) - east(board, from);
    double dy = south(board, to) - south(board, from);
    double hair = (side ? -0.01 : 0.01) / hypot(dx, dy);
    int count = 1;
    cells[0] = from;
    for (int step = 0; step <= STEPS; step++) {
        double x = east(board, from) + dx * step / STEPS + dy * hair;
        double y = south(board, from) + dy * step / STEPS - dx * hair;
        ump_place here = cells[count - 1];
        ump_place nearest = here;
        for (int i = 0; i < 9 && apart(board, here, x, y) > 0.49; i++) {
            ump_place near = {here.x + i % 3 - 1, here.y + i / 3 - 1};
            nearest = apart(board, near, x, y) < apart(board, nearest, x, y) ? near : nearest;
        }
        if (!ump_same_place(nearest, here))
            cells[count++] = nearest;
    }
    return count;
}

/* From both kinds of column, to every cell around: so also after any shift or mirroring. */
START_TEST(a_line_crosses_the_cells_that_a_ruler_does)
{
    const ump_board *board = &grids[_i];
    for (int i = 0; i < 4 * CELLS; i++) {
        ump_place from = cell(CELLS / 2 + i % 2);
        ump_place to = cell(i / 4);
        int side = i / 2 % 2;
        if (ump_same_place(from, to) || ump_range(board, from, to) > 6)
            continue;
        ump_place expected[UMP_LONGEST_TRACE];
        ump_place traced[UMP_LONGEST_TRACE];
        int count = walk(board, from, to, side, expected);
        ck_assert_int_eq(ump_trace(board, from, to, side, traced), count);
        ck_assert_mem_eq(traced, expected, (size_t)count * sizeof *traced);
    }
}

START_TEST(the_longest_lines_arrive)
{
    ump_board board = grids[_i];
    board.width = board.height = UMP_WIDEST_GRID;
    ump_place cells[UMP_LONGEST_TRACE];
    for (int i = 1; i <= UMP_WIDEST_GRID; i++) {
        int count = ump_trace(&board, (ump_place){1, 1}, (ump_place){99, i}, i % 2, cells);
        assert_place(cells[count - 1], 99, i);
        count = ump_trace(&board, (ump_place){1, 1}, (ump_place){i, 99}, i % 2, cells);
        assert_place(cells[count - 1], i, 99);
    }
}

static bool is_wood(const void *woods, ump_place place)
{
    return ((const bool *)woods)[index_of(place)];
}

START_TEST(a_line_along_a_side_or_through_a_corner_needs_both_sides_blocked)
{
    static const ump_place lines[][4] = {{{2, 2}, {3, 3}, {3, 2}, {2, 3}},
                                         {{3, 3}, {5, 3}, {4, 2}, {4, 3}},
                                         {{3, 3}, {5, 3}, {4, 3}, {4, 4}}};
    const ump_place *line = lines[_i];
    for (int blocked = 0; blocked < 4; blocked++) {
        bool woods[CELLS] = {0};
        woods[index_of(line[2])] = blocked & 1;
        woods[index_of(line[3])] = blocked & 2;
        ck_assert_int_eq(ump_sees(&grids[_i], line[0], line[1], is_wood, woods), blocked != 3);
    }
}

static ump_place mirrored(ump_place place)
{
    return (ump_place){SIZE + 1 - place.x, place.y};
}

/* One column east, which on hexes swaps the stagger. */
static ump_place shifted(ump_place place)
{
    return (ump_place){place.x % SIZE + 1, place.y};
}

START_TEST(sight_is_mutual_and_the_same_anywhere_on_the_map)
{
    const ump_board *board = &grids[_i];
    const ump_board *other = &grids[_i ? 3 - _i : 0];
    bool woods[3][CELLS];
    for (int i = 0; i < CELLS; i++)
        woods[0][i] = woods[1][index_of(mirrored(cell(i)))] = woods[2][index_of(shifted(cell(i)))] =
            scatter(i * i, 1) % 5 == 0;
    int tally[2] = {0, 0};
    for (int i = 0; i < CELLS * CELLS; i += 5) {
        ump_place a = cell(i / CELLS);
        ump_place b = cell(i % CELLS);
        bool sees = ump_sees(board, a, b, is_wood, woods[0]);
        tally[sees]++;
        require(ump_sees(board, b, a, is_wood, woods[0]) == sees);
        require(ump_sees(board, mirrored(a), mirrored(b), is_wood, woods[1]) == sees);
        require(a.x == SIZE || b.x == SIZE ||
                ump_sees(other, shifted(a), shifted(b), is_wood, woods[2]) == sees);
    }
    ck_assert(tally[false] > 500 && tally[true] > 500);
}

/* Ranks of 3, 5, 7 and 9 squares or hexes, or on a diagonal a 5 by 5 block less the firer. */
START_TEST(a_cone_of_range_4_holds_24_cells)
{
    const ump_board *board = &grids[_i];
    ump_place from = cell(CELLS / 2);
    for (int facing = 0; facing < 360; facing += ump_facing_step(board)) {
        int count = 0;
        for (int i = 0; i < CELLS; i++)
            count +=
                ump_range(board, from, cell(i)) <= 4 && ump_in_arc(board, from, facing, cell(i));
        ck_assert_int_eq(count, 24);
        ump_place ahead = ump_ahead(board, from, facing, 4);
        ck_assert(ump_in_arc(board, from, facing, ahead));
        ck_assert_int_eq(ump_straight_to(board, from, ahead), facing);
        ck_assert_int_eq(ump_bearing(board, from, ahead, ump_facing_step(board)), facing);
    }
    ck_assert_int_eq(ump_straight_to(squares, (ump_place){1, 1}, (ump_place){2, 3}), UMP_UNSET);
}

static int inches(double length)
{
    return (int)lround(length * 100) * HUNDREDTH;
}

static ump_place point(double x, double y)
{
    return (ump_place){inches(x), inches(y)};
}

static ump_footprint block(double x, double y, int facing, double width, double depth)
{
    return (ump_footprint){point(x, y), facing, inches(width), inches(depth)};
}

START_TEST(ranges_and_arcs_on_a_table)
{
    ck_assert_int_eq(ump_range(&table, point(1, 1), point(4, 5)), inches(5));
    ck_assert_int_eq(ump_range(&table, point(1, 1), point(2, 2)), inches(1.41));
    assert_place(ump_ahead(&table, point(9, 9), 30, inches(2)), inches(10), inches(7.27));
    assert_place(ump_ahead(&table, point(9, 9), 270, inches(6)), inches(3), inches(9));
    ck_assert(ump_in_arc(&table, point(9, 9), 0, point(14, 4)));
    ck_assert(ump_in_arc(&table, point(9, 9), 0, point(4, 4)));
    ck_assert(!ump_in_arc(&table, point(9, 9), 0, point(14.2, 4)));
    ck_assert(!ump_in_arc(&table, point(9, 9), 0, point(9, 9)));
}

START_TEST(a_point_ahead_measures_what_was_asked_at_every_heading)
{
    ump_place from = point(30, 24);
    for (int heading = 0; heading < 360; heading++) {
        double angle = heading * acos(-1) / 180;
        for (int distance = 0; distance <= inches(20); distance += 7 * HUNDREDTH) {
            ump_place to = ump_ahead(&table, from, heading, distance);
            require(ump_range(&table, from, to) == distance);
            require(hypot(to.x - from.x - distance * sin(angle),
                          to.y - from.y + distance * cos(angle)) <= HUNDREDTH);
            require(distance < inches(1.2) || ump_bearing(&table, from, to, 1) == heading);
            require(ump_same_place(ump_ahead(&table, from, heading, distance + HUNDREDTH - 1), to));
        }
    }
}

START_TEST(a_point_with_decimal_commas_needs_a_semicolon)
{
    ump_place place;
    ck_assert(ump_parse_place(&table, "12,5;30", &place, NULL, NULL));
    assert_place(place, inches(12.5), inches(30));
    ck_assert(!ump_parse_place(&table, "12,5,30", &place, NULL, NULL));
}

START_TEST(gaps_and_overlaps)
{
    ump_footprint line = block(10, 10, 0, 6, 2); /* from 7,9 to 13,11 */
    ck_assert_int_eq(ump_gap(line, block(10, 4, 180, 6, 2)), inches(4));
    ck_assert_int_eq(ump_gap(line, block(17, 16, 0, 2, 2)), inches(5));
    ck_assert_int_eq(ump_gap(line, block(16, 10, 90, 6, 2)), inches(2));
    ck_assert_int_eq(ump_gap(line, block(10, 5, 45, 2, 2)), inches(4 - sqrt(2)));
    ck_assert_int_eq(ump_gap(line, block(10, 8, 180, 6, 2)), 0);
    ck_assert(!ump_overlap(line, block(10, 8, 180, 6, 2)));
    ck_assert(ump_overlap(line, block(10, 8.1, 180, 6, 2)));
    /* A cross has no corner of one inside the other. */
    ck_assert(ump_overlap(line, block(10, 10, 90, 6, 2)));
    ck_assert_int_eq(ump_gap(line, block(10, 10, 90, 6, 2)), 0);
}

START_TEST(closing)
{
    ump_footprint line = block(10, 10, 0, 6, 2);
    ck_assert_int_eq(ump_closing(line, 0, block(14, 3, 180, 6, 2)), inches(5));
    ck_assert_int_eq(ump_closing(line, 45, block(15, 3, 180, 6, 2)), inches(5 * sqrt(2)));
    ck_assert_int_eq(ump_closing(line, 0, block(16, 3, 180, 6, 2)), UMP_UNSET);
    ck_assert_int_eq(ump_closing(line, 0, block(10, 8, 180, 6, 2)), 0);
    ck_assert_int_eq(ump_closing(line, 180, block(10, 8, 180, 6, 2)), UMP_UNSET);
    ck_assert_int_eq(ump_closing(line, 90, block(10, 8, 180, 6, 2)), UMP_UNSET);
}

START_TEST(a_unit_that_closes_touches_and_does_not_overlap)
{
    for (int i = 0; i < 2000; i++) {
        ump_footprint other = block(30, 24, scatter(i * i, 1) % 360, 7, 1);
        ump_footprint mover = block(0, 0, scatter(i * i, 2) % 360, 4, 1.5);
        mover.centre = ump_ahead(&table, other.centre, i % 360, inches(15));
        require(ump_gap(mover, other) == ump_gap(other, mover));
        int heading = ump_bearing(&table, mover.centre, other.centre, 1);
        int distance = ump_closing(mover, heading, other);
        require(distance >= ump_gap(mover, other));
        mover.centre = ump_ahead(&table, mover.centre, heading, distance);
        require(ump_gap(mover, other) == 0 && !ump_overlap(mover, other));
    }
}

START_TEST(a_line_meets_a_unit_unless_it_only_grazes)
{
    int through;
    ck_assert_int_eq(ump_meets(point(10, 0), point(10, 30), block(10, 10, 0, 6, 2), &through),
                     inches(9));
    ck_assert_int_eq(through, inches(2));
    ck_assert_int_eq(ump_meets(point(10, 0), point(10, 8), block(10, 10, 0, 6, 2), NULL),
                     UMP_UNSET);
    for (int x = 4; x < 60; x++) {
        ump_footprint unit = block(x, 40, x % 2 * 180, 6, 2);
        ck_assert_int_eq(ump_meets(point(x - 3, 0), point(x - 3, 48), unit, NULL), UMP_UNSET);
        ck_assert_int_eq(ump_meets(point(x + 3, 0), point(x + 3, 48), unit, NULL), UMP_UNSET);
    }
}

START_TEST(legs_follow_the_terrain_and_find_no_seam)
{
    ump_area areas[] = {{point(4, 0), point(10, 10), WOODS},
                        {point(4, 10), point(10, 20), WOODS},
                        {point(8, 0), point(13, 20), MARSH}};
    ump_board board = table;
    board.areas = areas;
    board.area_count = LENGTH(areas);
    const ump_leg expected[] = {{inches(4), 0},
                                {inches(4), WOODS},
                                {inches(2), WOODS | MARSH},
                                {inches(3), MARSH},
                                {inches(7), 0}};
    ump_leg legs[UMP_MOST_LEGS];
    for (int y = 5; y <= 15; y += 5) {
        ck_assert_int_eq(ump_legs(&board, point(0, y), point(20, y), legs), LENGTH(expected));
        require(memcmp(legs, expected, sizeof expected) == 0);
    }
    /* Sides of 3, 4 and 5, from one wood into the other. */
    ck_assert_int_eq(ump_legs(&board, point(1, 4), point(7, 12), legs), 2);
    ck_assert(legs[0].length == inches(5) && legs[1].length == inches(5));
    ck_assert_int_eq(ump_legs(&board, point(5, 5), point(5, 5), legs), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, range_is_the_fewest_steps, 0, LENGTH(grids));
    tcase_add_loop_test(tests, reach_agrees_with_brute_force, 0, 4 * LENGTH(grids));
    tcase_add_test(tests, hex_numbers_keep_their_zeros_and_their_stagger);
    tcase_add_test(tests, a_facing_on_a_grid_is_a_compass_point_or_its_degrees);
    tcase_add_loop_test(tests, every_cell_reads_back_as_it_is_written, 0, LENGTH(grids));
    tcase_add_loop_test(tests, a_line_crosses_the_cells_that_a_ruler_does, 0, LENGTH(grids));
    tcase_add_loop_test(tests, the_longest_lines_arrive, 0, LENGTH(grids));
    tcase_add_loop_test(tests, a_line_along_a_side_or_through_a_corner_needs_both_sides_blocked, 0,
                        LENGTH(grids));
    tcase_add_loop_test(tests, sight_is_mutual_and_the_same_anywhere_on_the_map, 0, LENGTH(grids));
    tcase_add_loop_test(tests, a_cone_of_range_4_holds_24_cells, 0, LENGTH(grids));
    tcase_add_test(tests, ranges_and_arcs_on_a_table);
    tcase_add_test(tests, a_point_ahead_measures_what_was_asked_at_every_heading);
    tcase_add_test(tests, a_point_with_decimal_commas_needs_a_semicolon);
    tcase_add_test(tests, gaps_and_overlaps);
    tcase_add_test(tests, closing);
    tcase_add_test(tests, a_unit_that_closes_touches_and_does_not_overlap);
    tcase_add_test(tests, a_line_meets_a_unit_unless_it_only_grazes);
    tcase_add_test(tests, legs_follow_the_terrain_and_find_no_seam);
}
