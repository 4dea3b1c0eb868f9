/* The generator against the outputs of Blackman and Vigna's reference code. */
#include "support.h"

#include "dice/generator.h"

START_TEST(splitmix64_gives_the_reference_values)
{
    static const uint64_t expected[] = {6457827717110365317U, 3203168211198807973U,
                                        9817491932198370423U, 4593380528125082431U,
                                        16408922859458223821U};
    uint64_t state = 1234567;
    for (int i = 0; i < LENGTH(expected); i++)
        ck_assert_uint_eq(ump_splitmix64(&state), expected[i]);
}
END_TEST

START_TEST(xoshiro256_gives_the_reference_values)
{
    static const uint64_t expected[] = {11520U,
                                        0U,
                                        1509978240U,
                                        1215971899390074240U,
                                        1216172134540287360U,
                                        607988272756665600U,
                                        16172922978634559625U,
                                        8476171486693032832U,
                                        10595114339597558777U,
                                        2904607092377533576U};
    ump_generator generator = {{1, 2, 3, 4}};
    for (int i = 0; i < LENGTH(expected); i++)
        ck_assert_uint_eq(ump_generator_next(&generator), expected[i]);
}
END_TEST

START_TEST(a_seed_fills_the_state_through_splitmix64)
{
    ump_generator generator = ump_generator_seeded(0);
    ck_assert_uint_eq(generator.s[0], 0xE220A8397B1DCDAFU);
    ck_assert_uint_eq(generator.s[3], 0xF88BB8A8724C81ECU);
    ck_assert_uint_eq(ump_generator_next(&generator), 11091344671253066420U);
    ck_assert_uint_eq(ump_generator_next(&generator), 13793997310169335082U);
}
END_TEST

/* Each is floor(6x / 2^64) of a reference value. The second of those is 0, one of the four
 * draws that Lemire's method throws away for a six-sided die. */
START_TEST(a_face_is_one_draw_unless_that_would_be_biased)
{
    static const int expected[] = {0, 0, 0, 0, 0, 5, 2, 3, 0};
    ump_generator generator = {{1, 2, 3, 4}};
    for (int i = 0; i < LENGTH(expected); i++)
        ck_assert_int_eq(ump_generator_below(&generator, 6), expected[i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, splitmix64_gives_the_reference_values);
    tcase_add_test(tests, xoshiro256_gives_the_reference_values);
    tcase_add_test(tests, a_seed_fills_the_state_through_splitmix64);
    tcase_add_test(tests, a_face_is_one_draw_unless_that_would_be_biased);
}
