/* A reused request allocates nothing, and nor does looking ahead in a game. */
#include "allocator.h"
#include "support.h"

static const struct {
    const char *ruleset, *request;
} requests[] = {
    {"morschauser", "melee attacker=line-infantry defender=line-infantry"},
    {"morschauser", "fire unit=line-infantry attackers=48 range=1"},
    {"1870", "fire weapon=chassepot attackers=4 range=1 cover=woods"},
    {"tucker", "melee attackers=4 defenders=4 morale"},
    {"1863", "melee attackers=9 defenders=4"},
    {"grant", "melee attacker=cavalry defender=infantry attackers=3 defenders=3"},
    {"crt", "combat attackers=7 defenders=3"},
};

START_TEST(a_reused_request_allocates_nothing)
{
    ump_rules *rules = open_rules(requests[_i].ruleset);
    ump_request *request = ump_request_parse(rules, requests[_i].request, NULL);
    ump_dice *dice = ump_dice_seeded(1, NULL);
    long before_ruling = allocator.calls;
    ump_ruling *ruling = ump_ruling_new(0, NULL);
    ck_assert_msg(allocator.calls > before_ruling,
                  "the library's allocations are not being counted");

    long before = allocator.calls;
    int resolved = 0;
    for (int i = 0; i < 10000; i++)
        resolved += ump_resolve_combat(rules, request, dice, ruling, NULL) == UMP_RESOLVED;
    long made = allocator.calls - before;
    ck_assert_int_eq(made, 0);
    ck_assert_int_eq(resolved, 10000);
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    ump_rules_free(rules);
}
END_TEST

static const char *const scenarios[] = {"tollhouse-road", "churchyard-wall", "hedgerow",
                                        "tanyard-ridge", "millers-run"};

struct search {
    ump_position *clone;
    ump_legal *legal;
    ump_events *events;
};

/* Tries every legal order, and returns how many were carried out. */
static int look_ahead(const struct search *search, const ump_position *now, ump_dice *dice)
{
    int resolved = 0;
    ump_legal_find(search->legal, now, UMP_NONE, NULL);
    for (size_t i = 0; i < ump_legal_count(search->legal); i++) {
        ump_position_copy(search->clone, now, NULL);
        resolved += ump_position_give(search->clone, ump_legal_order(search->legal, i), dice,
                                      search->events, NULL) == UMP_RESOLVED;
    }
    return resolved;
}

START_TEST(a_clone_and_its_orders_allocate_nothing_once_warm)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {.size = sizeof options, .scenario = scenarios[_i], .seed = 1};
    ump_game *game = ump_game_new(catalog, &options, NULL);
    const ump_position *now = ump_game_position(game);
    struct search search = {ump_position_clone(now, NULL), ump_legal_new(NULL),
                            ump_events_new(NULL)};
    int resolved = 0;
    for (int stop = 0; stop < 8; stop++) {
        ump_dice *dice[] = {ump_dice_seeded(1, NULL), ump_dice_seeded(1, NULL)};
        look_ahead(&search, now, dice[0]);
        long before = allocator.calls;
        resolved += look_ahead(&search, now, dice[1]);
        long made = allocator.calls - before;
        ck_assert_int_eq(made, 0);
        ump_dice_free(dice[0]);
        ump_dice_free(dice[1]);
        ump_report_free(ump_game_auto(game, 9, NULL));
    }
    ck_assert_int_gt(resolved, 8);
    ump_events_free(search.events);
    ump_legal_free(search.legal);
    ump_position_free(search.clone);
    ump_game_free(game);
    ump_catalog_free(catalog);
}
END_TEST

/* The calls so far, once a quarter of the games are over and at the end. */
static bool note_calls(void *context, double done)
{
    long *calls = context;
    calls[done > 0.25] = allocator.calls;
    return true;
}

/* A buffer may still meet a longer list than any before, but that has to be rare. */
START_TEST(more_battles_take_no_more_memory)
{
    long calls[2] = {0};
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options game = {.size = sizeof game, .scenario = scenarios[_i], .seed = 1};
    ump_battles_options options = {.size = sizeof options,
                                   .game = &game,
                                   .games = 100,
                                   .players = (const char *const[]){"simple", NULL},
                                   .threads = 1,
                                   .progress = note_calls,
                                   .context = calls};
    ump_report *report = ump_battles(catalog, &options, NULL);
    ck_assert_ptr_nonnull(report);
    ck_assert_int_gt(calls[0], 0);
    ck_assert_int_le(calls[1] - calls[0], 5);
    ump_report_free(report);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, more_battles_take_no_more_memory, 0, LENGTH(scenarios));
    tcase_add_loop_test(tests, a_clone_and_its_orders_allocate_nothing_once_warm, 0,
                        LENGTH(scenarios));
    tcase_add_loop_test(tests, a_reused_request_allocates_nothing, 0, LENGTH(requests));
}
