/* Tables pasted from Markdown or aligned with spaces. The charts are our own inventions. In what is
 * expected, ~ parts the cells. */
#include "support.h"

#include "io/csv.h"
#include "io/pasted.h"

static void read_grid(const char *text, ump_grid *grid)
{
    ck_assert(ump_csv_read("f", text, strlen(text), grid, NULL));
}

/* Frees the grid. */
static char *take_cells(ump_grid *grid)
{
    ump_text text = {0};
    for (int row = 0; row < grid->row_count; row++) {
        for (int column = 0; column < grid->rows[row].count; column++) {
            ump_text_put(&text, column ? "~" : "");
            ump_text_put(&text, ump_grid_at(grid, row, column));
        }
        ump_text_put(&text, "\n");
    }
    ump_grid_free(grid);
    return ump_text_take(&text, NULL);
}

static char *parted(const char *text, int times)
{
    ump_grid grid = {0};
    read_grid(text, &grid);
    for (int i = 0; i < times; i++) {
        ump_grid next = {0};
        ump_grid_part_pasted(&grid, &next);
        ump_grid_free(&grid);
        grid = next;
    }
    return take_cells(&grid);
}

static void expect_cells(const char *text, const char *expected)
{
    for (int times = 1; times <= 2; times++) {
        char *cells = parted(text, times);
        ck_assert_str_eq(cells, expected);
        ump_free(cells);
    }
}

typedef struct example {
    const char *text, *cells;
} example;

static const example markdown[] = {
    {"| d8 | 1:1 | 3:1 |\n|---|:-:|--:|\n| 1-4 | - | - |\n| 5-8 | **R** | 2* |\n",
     "d8~1:1~3:1\n1-4~-~-\n5-8~R~2*\n"},
    {"d8 | 1:1\n- | -\n1-4 | A\\|B\n5-8 | **2***\n", "d8~1:1\n1-4~A|B\n5-8~2*\n"},
    {"| | 1 | 2 |\n|-|-|-|\n| 1 | * | ***** |\n", "~1~2\n1~*~*****\n"},
    {"  | 1 | 2\n--|--|--\n1 | A | B\n", "~1~2\n1~A~B\n"},
    {"| d4 | 1 |\n| 1-4 | A |\n", "d4~1\n1-4~A\n"},
    {"|\td4\t|\t1\t|\n|---|---|\n|\t1-4\t|\tA\t|\n", "d4~1\n1-4~A\n"},
    {"| d4 | 1 | 2 |\n|-|-|-|\n| 1 | +2,3 | 0,5 |\n| 2 | hit, run | 1,5 |\n",
     "d4~1~2\n1~+2,3~0,5\n2~hit, run~1,5\n"},
    {"## Fire, by night\nfire,both\ndice,d4\nrounding: whole\nshifts   net\n"
     "| d4 | 1 | 2 |\n|---|---|---|\n| 1-4 | - | R |\n"
     "**Results**\n| legend | losses |\n|---|---|\n| - | - |\n| R | |\n"
     "| ground | shift |\n|---|---|\n| marsh | -1 |\n"
     "* In fog, halve it, and round up.\nGuns, if limbered, may not fire.\n",
     "Fire, by night\nfire~both\ndice~d4\nrounding: whole\nshifts~net\n"
     "d4~1~2\n1-4~-~R\nResults\nlegend~losses\n-~-\nR~\nground~shift\nmarsh~-1\n"
     "* In fog, halve it, and round up.\nGuns, if limbered, may not fire.\n"},
    {"Gettysburg, 1863\nbelow_columns,1\n| d4 | 1 |\n|---|---|\n| 1-4 | A |\n",
     "Gettysburg~1863\nbelow_columns~1\nd4~1\n1-4~A\n"},
    {"ground | shift\n--|--\nbog | 1\nWoods\ncopse | 2\narm    near\nsling  2\n",
     "ground~shift\nbog~1\nWoods\ncopse~2\narm~near\nsling~2\n"},
};

static const example aligned[] = {
    {"d8         1:1  3:1\n---------  ---  ---\n0 or less  -    retreats 2\n1-8  R  0,5\n",
     "d8~1:1~3:1\n0 or less~-~retreats 2\n1-8~R~0,5\n"},
    {"rounding   whole\n     1-2  3-4  5+\n1-4  A    B    C\n5-8  B    C    D\n",
     "rounding~whole\n~1-2~3-4~5+\n1-4~A~B~C\n5-8~B~C~D\n"},
    {"Gettysburg, 1863\nbelow_columns,1\nfire:  both\nd4   1  2\n1-4  A  B\n",
     "Gettysburg~1863\nbelow_columns~1\nfire:  both\nd4~1~2\n1-4~A~B\n"},
    {"       near  far\nsling  2     4\nbow    3     9\n", "~near~far\nsling~2~4\nbow~3~9\n"},
    {"dice  d4\nopen   1:1  2:1  3:1\nmarsh       3:1  4:1\n1-4    A    B    C\n",
     "dice~d4\nopen~1:1~2:1~3:1\nmarsh~~3:1~4:1\n1-4~A~B~C\n"},
    {"Night  Fire\nfire,both\nshifts,net\nd4   1  2\n1-2  1  R\n3-4  R  NE\n"
     "legend  attacker_losses  defender_losses  defender_state\n"
     "1                        1\nNE\n"
     "R                                         retreats\n"
     "Modifiers\nground       attack  defence\nmarsh        -1\nsunken road          +2\n"
     "Note:  in fog, halve it.  Round up.\n2 hits, or more, rout a unit.\n",
     "Night~Fire\nfire~both\nshifts~net\nd4~1~2\n1-2~1~R\n3-4~R~NE\n"
     "legend~attacker_losses~defender_losses~defender_state\n1~~1\nNE\nR~~~retreats\n"
     "Modifiers\nground~attack~defence\nmarsh~-1\nsunken road~~+2\n"
     "Note:  in fog, halve it.  Round up.\n2 hits, or more, rout a unit.\n"},
    {"местность  a  b   c\nлес           1\n森林\u00A0\u00A0     2  3   4\n",
     "местность~a~b~c\nлес~~1\n森林~2~3~4\n"},
    {"arm    near  far\nInf.   2     4\nTable 2\nground  cover\nbog     Slow.\n",
     "arm~near~far\nInf.~2~4\nTable 2\nground~cover\nbog~Slow.\n"},
};

static const example unplaced[] = {
    {"ground  foot    horse\nbog           1\nford    1       2\n",
     "ground~foot~horse\nbog~~~1\nford~1~2\n"},
    /* Under b if the names are set to the left, and under c if to the right. */
    {"ground  a  b  c\nbog        1\n", "ground~a~b~c\nbog~~~~1\n"},
    /* A full row is out of line, so position proves nothing. */
    {"ground  foot  horse\nford  1  2\nmarsh   1\n", "ground~foot~horse\nford~1~2\nmarsh~~~1\n"},
    /* Rows that have lost their gaps. */
    {"d4   1  2\n1-4  A  B\n5+ C D\n", "d4~1~2\n1-4~A~B\n5+~~~C~D\n"},
    {"ground  foot  horse\nbog     1     2\nsunken road 1\nford no yes\n",
     "ground~foot~horse\nbog~1~2\nsunken~~~road~1\nford~~~no~yes\n"},
};

static const char *const ordinary[] = {
    "",
    "Only  a title\n",
    "Fire  table | night\nd4,1,2\n1-2,A,B\n3-4,B,C\nA  attacker  1\nB  both      2\n",
    "d4,Place\n1-2,Mast.  Roll again\n3-4,Hull | keel\n| a | b |\n|---|---|\n| 1 | 2 |\n",
    "arm;near\nFoot  troops\nsling;0,5\nHorse  troops\nbow;3\n1  in fog\n2  by night\n",
    "ground,cover\nbog,none\nwood,soft\nsoft  halves hits\nhard  stops them\n",
    "ground,cover,going\nbog,none,slow\nsee rule 4\n1 in fog\n2 by night\n",
    "Fire  table\nBy  night\nground,note\nbog,Slow.  Halve it.\nwood,Soft.  Stop.\n",
    "## Fire\n**Night**\nd4\t1\n1-4\tA\n",
    ",,\n,d4,1,\n,1-4,A,\nIn fog, halve it\n",
};

START_TEST(markdown_is_parted)
{
    expect_cells(markdown[_i].text, markdown[_i].cells);
}
END_TEST

START_TEST(aligned_text_is_parted)
{
    expect_cells(aligned[_i].text, aligned[_i].cells);
}
END_TEST

START_TEST(a_cell_in_doubt_goes_past_the_last_heading)
{
    expect_cells(unplaced[_i].text, unplaced[_i].cells);
}
END_TEST

START_TEST(an_ordinary_file_is_unchanged)
{
    char *cells = parted(ordinary[_i], 0);
    expect_cells(ordinary[_i], cells);
    ump_free(cells);
}
END_TEST

START_TEST(rows_keep_their_lines)
{
    ump_grid from = {0};
    ump_grid to = {0};
    read_grid("\n| d4 | 1 |\n|---|---|\n\n| 1-4 | A |\n", &from);
    ump_grid_part_pasted(&from, &to);
    ck_assert_int_eq(to.row_count, 2);
    ck_assert_int_eq(to.rows[0].line, 2);
    ck_assert_int_eq(to.rows[1].line, 5);
    ump_grid_free(&from);
    ump_grid_free(&to);
}
END_TEST

START_TEST(a_lack_of_memory_is_carried_over)
{
    ump_grid from = {.text.failed = true};
    ump_grid to = {0};
    ump_grid_part_pasted(&from, &to);
    ck_assert(to.text.failed);
    ump_grid_free(&to);
}
END_TEST

static int count_of(const ump_grid *grid, char byte)
{
    int count = 0;
    for (int i = 0; i < grid->text.length; i++)
        count += grid->text.bytes[i] == byte;
    return count;
}

static void add_jumble(ump_grid *grid, unsigned *seed)
{
    static const char *const pieces[] = {"|", "|",   " ", " ",  "  ", "    ", "1",    "1",    "x",
                                         "x", "---", "-", "**", ":",  "\\",   "\xE2", "\xFF", "# "};
    ump_grid_add_row(grid, 0);
    ump_grid_open(grid);
    for (int i = 0; i < 7; i++) {
        *seed = *seed * 1664525U + 1013904223U;
        unsigned pick = (*seed >> 16) % (LENGTH(pieces) + 1);
        if (pick == LENGTH(pieces))
            ump_grid_open(grid);
        else
            ump_text_put(&grid->text, pieces[pick]);
    }
}

START_TEST(no_text_is_lost_from_a_jumble)
{
    unsigned seed = 1;
    for (int i = 0; i < 5000; i++) {
        ump_grid from = {0};
        ump_grid to = {0};
        for (int row = 0; row < 6; row++)
            add_jumble(&from, &seed);
        ump_grid_part_pasted(&from, &to);
        ck_assert_int_eq(count_of(&to, 'x'), count_of(&from, 'x'));
        ck_assert_int_eq(count_of(&to, '1'), count_of(&from, '1'));
        ump_grid_free(&from);
        ump_grid_free(&to);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, markdown_is_parted, 0, LENGTH(markdown));
    tcase_add_loop_test(tests, aligned_text_is_parted, 0, LENGTH(aligned));
    tcase_add_loop_test(tests, a_cell_in_doubt_goes_past_the_last_heading, 0, LENGTH(unplaced));
    tcase_add_loop_test(tests, an_ordinary_file_is_unchanged, 0, LENGTH(ordinary));
    tcase_add_test(tests, rows_keep_their_lines);
    tcase_add_test(tests, a_lack_of_memory_is_carried_over);
    tcase_add_test(tests, no_text_is_lost_from_a_jumble);
}
