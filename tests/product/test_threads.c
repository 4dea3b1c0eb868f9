/* Threads share one set of scripted rules. CI also runs this under ThreadSanitizer. */
#include "support.h"

#include <pthread.h>

/* More than the rules keep machines for, so that some are made and freed meanwhile. */
enum { THREADS = 20, ROUNDS = 5 };

static const char house_rule[] =
    "{\"format\": 1, \"script\": [\"function actions.fire(p, out, base)\","
    "\"if p.attackers == 3 then error('three') end\", \"return base{modifier = 1} end\"]}";

static const char *const lines[] = {"fire attackers=2 weapon=rifle range=5 cover=wall",
                                    "fire attackers=3 weapon=rifle range=5",
                                    "melee attackers=2 defenders=2"};

struct job {
    pthread_t thread;
    const ump_rules *rules;
    const char *line;
    double total; /* of all that it was told, and -1 for each failure */
};

static void *work(void *argument)
{
    struct job *job = argument;
    ump_request *request = ump_request_parse(job->rules, job->line, NULL);
    for (int i = 0; i < ROUNDS; i++) {
        ump_odds *odds = ump_odds_new(job->rules, request, NULL, NULL);
        job->total +=
            odds ? ump_odds_mean(odds, ump_odds_field(odds, "defender_losses", NULL)) : -1;
        ump_odds_free(odds);
        ump_dice *dice = ump_dice_seeded((uint64_t)i, NULL);
        ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, NULL);
        bool resolved = ump_resolve(job->rules, request, dice, ruling, NULL) == UMP_RESOLVED;
        job->total += resolved ? (double)strlen(ump_ruling_verdict(ruling)) : -1;
        ump_ruling_free(ruling);
        ump_dice_free(dice);
    }
    ump_request_free(request);
    return NULL;
}

START_TEST(threads_get_what_one_gets_alone)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_catalog_allow_scripts(catalog);
    ck_assert(ump_catalog_add_rules(catalog, SOURCE_DIR "/tests/samples/skirmish", NULL, 0, NULL));
    ump_rules *base = ump_rules_new(catalog, "skirmish", NULL);
    ump_rules *rules = ump_rules_with_variant(base, "ours", house_rule, strlen(house_rule), NULL);
    ck_assert_ptr_nonnull(rules);

    struct job jobs[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (struct job){.rules = rules, .line = lines[i % LENGTH(lines)]};
        ck_assert_int_eq(pthread_create(&jobs[i].thread, NULL, work, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(jobs[i].thread, NULL);
    for (int line = 0; line < LENGTH(lines); line++) {
        struct job alone = {.rules = rules, .line = lines[line]};
        work(&alone);
        ck_assert(line == 1 ? alone.total == -2 * ROUNDS : alone.total > 0);
        for (int i = line; i < THREADS; i += LENGTH(lines))
            ck_assert_double_eq(jobs[i].total, alone.total);
    }
    ump_rules_free(rules);
    ump_rules_free(base);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, threads_get_what_one_gets_alone);
}
