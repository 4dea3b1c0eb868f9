/* The three sources of dice: a seed, faces thrown at the table, and the host's callback. */
#include "support.h"

static ump_rules *rules;
static ump_request *request;
static ump_ruling *ruling;
static ump_dice *dice;
static ump_error *error;

/* One die for the attacker, and then two for the defender. */
static void set_up(void)
{
    rules = open_rules("tucker");
    request = ump_request_parse(rules, "melee attackers=1 defenders=2", NULL);
    ruling = ump_ruling_new(UMP_WITH_WORKING, NULL);
    dice = NULL;
    error = NULL;
}

static void tear_down(void)
{
    ump_error_free(error);
    ump_dice_free(dice);
    ump_ruling_free(ruling);
    ump_request_free(request);
    ump_rules_free(rules);
}

static ump_status resolve(void)
{
    return ump_resolve_combat(rules, request, dice, ruling, &error);
}

static void assert_throws(int first, int second, int third)
{
    ck_assert_int_eq(resolve(), UMP_RESOLVED);
    size_t count = 0;
    const int *faces = ump_ruling_dice(ruling, &count);
    ck_assert_uint_eq(count, 3);
    ck_assert_int_eq(faces[0], first);
    ck_assert_int_eq(faces[1], second);
    ck_assert_int_eq(faces[2], third);
}

/* The faces were worked out apart from the library, from the published algorithms. */
START_TEST(a_seed_gives_fixed_faces_and_goes_on_from_the_last_ruling)
{
    dice = ump_dice_seeded(42, NULL);
    assert_throws(1, 3, 5);
    assert_throws(6, 6, 5);
}
END_TEST

START_TEST(the_largest_seed_is_reported_whole)
{
    dice = ump_dice_seeded(UINT64_MAX, NULL);
    assert_throws(4, 5, 4);
    json_t *json = take_json(ump_ruling_render(ruling, UMP_JSON, NULL));
    ck_assert_str_eq(text_at(json, "seed"), "18446744073709551615");
    json_decref(json);
}
END_TEST

START_TEST(thrown_faces_are_copied_and_read_from_the_first_each_time)
{
    int faces[] = {6, 1, 2};
    dice = ump_dice_thrown(faces, 3, NULL);
    faces[0] = 1;
    assert_throws(6, 1, 2);
    assert_throws(6, 1, 2);
    int losses = ump_request_field(request, "defender_losses", NULL);
    ck_assert_double_eq(ump_ruling_number(ruling, losses), 2);
}
END_TEST

static const char *const spellings[] = {"3,5,1", "3 5 1", "3, 5, 1", "  3  5,1 ", "3,5,1,"};

START_TEST(faces_take_commas_or_spaces)
{
    dice = ump_dice_parse(spellings[_i], NULL);
    assert_throws(3, 5, 1);
}
END_TEST

static const struct {
    const char *faces, *thrower;
    int more;
} shortfalls[] = {{NULL, "the attacker", 1},
                  {"", "the attacker", 1},
                  {"4", "the defender", 2},
                  {"4,4", "the defender", 1}};

START_TEST(too_few_faces_say_what_to_throw_next)
{
    json_t *json = ruling_json(rules, "melee attackers=1 defenders=2", shortfalls[_i].faces);
    ck_assert_str_eq(text_at(json, "status"), "needs_dice");
    ck_assert_str_eq(text_at(json, "needs.for"), shortfalls[_i].thrower);
    ck_assert_double_eq(number_at(json, "needs.dice"), shortfalls[_i].more);
    ck_assert_uint_eq(json_object_size(json_at(json, "outcome")), 0);
    json_decref(json);
}
END_TEST

START_TEST(spare_faces_are_reported_as_unused)
{
    dice = ump_dice_parse("1,2,3,4,5", NULL);
    assert_throws(1, 2, 3);
    json_t *json = take_json(ump_ruling_render(ruling, UMP_JSON, NULL));
    json_t *unused = parse_json("[4, 5]");
    ck_assert(json_equal(json_at(json, "unused_dice"), unused));
    json_decref(unused);
    json_decref(json);
}
END_TEST

struct host {
    int faces[3];
    int thrown;
};

static int throw_for_host(void *context, int lowest, int highest, const char *thrower)
{
    struct host *host = context;
    ck_assert_int_eq(lowest, 1);
    ck_assert_int_eq(highest, 6);
    ck_assert_str_eq(thrower, host->thrown == 0 ? "the attacker" : "the defender");
    ck_assert_int_lt(host->thrown, LENGTH(host->faces));
    return host->faces[host->thrown++];
}

START_TEST(a_callback_is_asked_once_for_each_die)
{
    struct host host = {{2, 6, 3}, 0};
    dice = ump_dice_callback(throw_for_host, &host, NULL);
    assert_throws(2, 6, 3);
}
END_TEST

START_TEST(a_callback_with_nothing_to_give_is_not_asked_again)
{
    struct host host = {{2, -1, 3}, 0};
    dice = ump_dice_callback(throw_for_host, &host, NULL);
    ck_assert_int_eq(resolve(), UMP_NEEDS_DICE);
    ck_assert_str_eq(ump_ruling_verdict(ruling), "Melee: throw 2 dice for the defender");
    ck_assert_int_eq(host.thrown, 2);
}
END_TEST

START_TEST(a_callback_cannot_give_a_face_that_the_die_lacks)
{
    struct host host = {{2, 7, 3}, 0};
    dice = ump_dice_callback(throw_for_host, &host, NULL);
    ck_assert_int_eq(resolve(), UMP_FAILED);
    assert_contains(ump_error_message(error), "shows 7");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_seed_gives_fixed_faces_and_goes_on_from_the_last_ruling);
    tcase_add_test(tests, the_largest_seed_is_reported_whole);
    tcase_add_test(tests, thrown_faces_are_copied_and_read_from_the_first_each_time);
    tcase_add_loop_test(tests, faces_take_commas_or_spaces, 0, LENGTH(spellings));
    tcase_add_loop_test(tests, too_few_faces_say_what_to_throw_next, 0, LENGTH(shortfalls));
    tcase_add_test(tests, spare_faces_are_reported_as_unused);
    tcase_add_test(tests, a_callback_is_asked_once_for_each_die);
    tcase_add_test(tests, a_callback_with_nothing_to_give_is_not_asked_again);
    tcase_add_test(tests, a_callback_cannot_give_a_face_that_the_die_lacks);
}
