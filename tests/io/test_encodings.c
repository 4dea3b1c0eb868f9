/* Files in each encoding, whole and broken. Expected values are from Unicode's CP1252.TXT and the
 * definition of UTF-16. */
#include "support.h"

#include "io/csv.h"
#include "io/input.h"

#include <stdlib.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *bytes;
    size_t size;
    const char *text;
} files[] = {
    {BYTES(""), ""},
    {BYTES("\xEF\xBB\xBF"), ""},
    {BYTES("\xFF\xFE"), ""},
    {BYTES("\xEF\xBB\xBFŁ"), "Ł"},
    {BYTES("\xE9"), "é"},
    {BYTES("\x80\x82\x83\x84\x85\x86\x87\x88\x89\x8A\x8B\x8C\x8E"), "€‚ƒ„…†‡ˆ‰Š‹ŒŽ"},
    {BYTES("\x91\x92\x93\x94\x95\x96\x97\x98\x99\x9A\x9B\x9C\x9E\x9F\xFF"), "‘’“”•–—˜™š›œžŸÿ"},
    {BYTES("\x81-\x8D\x8F\x90-\x9D"), "\uFFFD-\uFFFD\uFFFD\uFFFD-\uFFFD"},
    {BYTES("\xFF\xFE\x41\x01\x3C\xD8\xF9\xDF"), "Ł🏹"},
    {BYTES("\xFE\xFF\x01\x41\xD8\x3C\xDF\xF9"), "Ł🏹"},
    {BYTES("x\0\xF9\xDFy\0"), "x\uFFFDy"},
    {BYTES("x\0\x3C\xD8y\0"), "x\uFFFDy"},
    /* A file that was cut short keeps its whole characters. */
    {BYTES("x\0y"), "x"},
    {BYTES("x\0\x3C\xD8"), "x"},
};

START_TEST(a_file_is_read_as_utf8)
{
    char *text = ump_read_text("f", files[_i].bytes, files[_i].size, NULL);
    ck_assert_pstr_eq(text, files[_i].text);
    ump_free(text);
}
END_TEST

/* Pairs start at every odd unit, so one lies across each boundary between parts. */
START_TEST(a_pair_of_units_may_lie_across_two_parts)
{
    enum { PAIRS = 20000 };
    static char bytes[2 + 4 * PAIRS];
    static const char pair[2][4] = {{'\x3C', '\xD8', '\xF9', '\xDF'},
                                    {'\xD8', '\x3C', '\xDF', '\xF9'}};
    bytes[_i] = 'x';
    bytes[!_i] = '\0';
    for (size_t i = 0; i < PAIRS; i++)
        memcpy(bytes + 2 + 4 * i, pair[_i], sizeof pair[_i]);
    char *text = ump_read_text("f", bytes, sizeof bytes, NULL);
    ck_assert_uint_eq(strlen(text), 1 + 4 * PAIRS);
    ck_assert_ptr_null(strstr(text, "\uFFFD"));
    ump_free(text);
}
END_TEST

START_TEST(a_long_file_in_windows_1252_is_read_whole)
{
    static char euros[50000];
    memset(euros, 0x80, sizeof euros);
    char *text = ump_read_text("f", euros, sizeof euros, NULL);
    ck_assert_uint_eq(strlen(text), sizeof euros * strlen("€"));
    ck_assert_ptr_null(strstr(text, "\uFFFD"));
    ump_free(text);
}
END_TEST

START_TEST(each_cell_has_its_own_encoding)
{
    ump_grid grid = {0};
    ck_assert(ump_csv_read("f", BYTES("Łuk,L\xE9g\xE8re\n"), &grid, NULL));
    ck_assert_str_eq(ump_grid_at(&grid, 0, 0), "Łuk");
    ck_assert_str_eq(ump_grid_at(&grid, 0, 1), "Légère");
    ump_grid_free(&grid);
}
END_TEST

static const struct {
    const char *bytes;
    size_t size;
} binaries[] = {{BYTES("PK\3\4\0\0")}, {BYTES("\xFF\xFE\0\0x\0\0\0")}};

START_TEST(a_zero_is_not_text)
{
    ump_error *error = NULL;
    ck_assert_ptr_null(ump_read_text("f", binaries[_i].bytes, binaries[_i].size, &error));
    assert_contains(ump_error_message(error), "is not text");
    ump_error_free(error);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_file_is_read_as_utf8, 0, LENGTH(files));
    tcase_add_loop_test(tests, a_pair_of_units_may_lie_across_two_parts, 0, 2);
    tcase_add_test(tests, a_long_file_in_windows_1252_is_read_whole);
    tcase_add_test(tests, each_cell_has_its_own_encoding);
    tcase_add_loop_test(tests, a_zero_is_not_text, 0, LENGTH(binaries));
}
