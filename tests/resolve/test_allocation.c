/* A reused request allocates nothing. */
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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_reused_request_allocates_nothing, 0, LENGTH(requests));
}
