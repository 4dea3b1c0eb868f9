/* The formats of a ruling's working, against the C library's own printf. */
#include "support.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <wchar.h>

/* With no attribute, so that the compiler lets bad formats through. */
static void expect(const char *expected, const char *format, ...)
{
    ump_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&text, format, arguments);
    va_end(arguments);
    if (strcmp(ump_text_string(&text), expected) != 0)
        ck_abort_msg("%s gives '%s', not '%s'", format, ump_text_string(&text), expected);
    ump_text_free(&text);
}

#define AS_PRINTF(...)                                        \
    do {                                                      \
        char printed[1024];                                   \
        (void)snprintf(printed, sizeof printed, __VA_ARGS__); \
        expect(printed, __VA_ARGS__);                         \
    } while (0)

static const char *const layouts[] = {"1",  "9",  "-9",   "09",     "+",      " ",  "#",
                                      ".0", ".3", "12.4", "-+12.4", "#012.1", "80", ".70"};

/* Text follows each, to show that the arguments stay in step. */
static const char *format_of(int layout, const char *size, char kind)
{
    static char format[32];
    (void)snprintf(format, sizeof format, "[%%%s%s%c] %%s", layouts[layout], size, kind);
    return format;
}

START_TEST(whole_numbers_of_every_size)
{
    static const long long values[] = {0, 1, -1, 200, -70000, INT_MIN, LLONG_MAX, LLONG_MIN};
    for (const char *kind = "diouxX"; *kind; kind++) {
        for (const long long *value = values; value < values + LENGTH(values); value++) {
            AS_PRINTF(format_of(_i, "", *kind), (int)*value, "end");
            AS_PRINTF(format_of(_i, "hh", *kind), (int)*value, "end");
            AS_PRINTF(format_of(_i, "h", *kind), (int)*value, "end");
            AS_PRINTF(format_of(_i, "l", *kind), (long)*value, "end");
            AS_PRINTF(format_of(_i, "ll", *kind), *value, "end");
            AS_PRINTF(format_of(_i, "j", *kind), (intmax_t)*value, "end");
            AS_PRINTF(format_of(_i, "z", *kind), (size_t)*value, "end");
            AS_PRINTF(format_of(_i, "t", *kind), (ptrdiff_t)*value, "end");
        }
    }
}
END_TEST

START_TEST(reals_of_every_size)
{
    const double values[] = {0, -0.0, 1, -7.5, 1 / 3.0, 1e-7, 1234567.5, DBL_MAX, INFINITY, NAN};
    for (const char *kind = "fFeEgGaA"; *kind; kind++) {
        for (const double *value = values; value < values + LENGTH(values); value++) {
            AS_PRINTF(format_of(_i, "", *kind), *value, "end");
            AS_PRINTF(format_of(_i, "l", *kind), *value, "end");
            AS_PRINTF(format_of(_i, "L", *kind), (long double)*value, "end");
        }
    }
}
END_TEST

START_TEST(stars_text_and_pointers)
{
    AS_PRINTF("%.*f %s", 2, 7.125, "inches");
    AS_PRINTF("%f|%*d|%*d|%-*d|%*.*f|%.*f", 0.5, 5, 1, -5, 2, 5, 3, 9, 2, 0.5, -1, 0.5);
    AS_PRINTF("%8s|%-8s|%.3s|%8.3s|%*s|%.*s|%.s", "foot", "foot", "horse", "guns", -6, "a", 2,
              "abc", "d");
    AS_PRINTF("%c%3c%-3c|100%% %d", 'A', 'b', 'c', 4);
    AS_PRINTF("%ls|%6ls|%.2ls|%lc", L"foot", L"foot", L"horse", (wint_t)'x');
    AS_PRINTF("%p|%24p|%s", (const void *)layouts, (const void *)layouts, "end");
}
END_TEST

START_TEST(what_is_ours)
{
    expect("1 man, 2 men, 1 inch, 1.5 inches",
           "%zu {man|men}, %hhd {man|men}, %.*f {inch|inches}, %Lg {inch|inches}", (size_t)1, 2, 0,
           1.0, 1.5L);
    expect("1 x man", "%d %c {man|men}", 1, 'x');
    expect("1000000 0.3333333 1234567", "%g %g %'d", 1e6, 1 / 3.0, 1234567);
    expect("<1B>[2J <07> <00> <E9> <202E>", "%s %c %c %c %lc", "\x1B[2J", '\a', 0, 0xE9, 0x202E);
    expect("Wö Wörth (null)", "%.2s %ls %s", "Wörth", L"Wörth", NULL);
}
END_TEST

START_TEST(nothing_is_read_or_written_after_a_bad_conversion)
{
    int untouched = 7;
    expect("3 %n %s", "%d %n %s", 3, &untouched, "end");
    expect("%hhn", "%hhn", &untouched);
    ck_assert_int_eq(untouched, 7);
    expect("%2$s %1$d", "%2$s %1$d", 1, "end");
    expect("%y %s", "%y %s", 1, "end");
    expect("100%", "100%");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, whole_numbers_of_every_size, 0, LENGTH(layouts));
    tcase_add_loop_test(tests, reals_of_every_size, 0, LENGTH(layouts));
    tcase_add_test(tests, stars_text_and_pointers);
    tcase_add_test(tests, what_is_ours);
    tcase_add_test(tests, nothing_is_read_or_written_after_a_bad_conversion);
}
