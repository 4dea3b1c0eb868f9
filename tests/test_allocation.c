/* A reused request allocates nothing. The linker sends the library's allocations through here. */
#include "support.h"

#include <stdlib.h>

static long allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    allocations++;
    return __real_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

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
    long before_ruling = allocations;
    ump_ruling *ruling = ump_ruling_new(0, NULL);
    ck_assert_msg(allocations > before_ruling, "the library's allocations are not being counted");

    long before = allocations;
    int resolved = 0;
    for (int i = 0; i < 10000; i++)
        resolved += ump_resolve_combat(rules, request, dice, ruling, NULL) == UMP_RESOLVED;
    long made = allocations - before;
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
