/* A host's threads may be in any locale, and may ask about it at any time. */
#include "support.h"

#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 60, THREADS = 4 };

/* They read and write reals: in a request, a variant, CSV and a journal. */
static const char *const calls[] = {
    "{\"id\": [0.5, 1.25e-7], \"call\": \"odds\", \"ruleset\": \"tucker\", \"action\": \"fire\", "
    "\"params\": {\"weapon\": \"rifled\", \"attackers\": 9, \"range\": 7.5}}",
    "{\"call\": \"odds\", \"ruleset\": \"tucker\", \"format\": \"csv\", "
    "\"request\": \"fire weapon=rifled attackers=2 range=7.5\"}",
    "{\"call\": \"game.new\", \"ruleset\": \"tucker\", \"seed\": 1, "
    "\"variants\": [{\"format\": 1, \"set\": {\"weapons.rifled.short\": 7.25}}], "
    "\"text\": \"name,side,type,weapon\\nA,Red,infantry,rifled\\nB,Blue,infantry,rifled\\n\"}",
    "{\"call\": \"game.order\", \"game\": 1, \"order\": \"fire A at B range=7.5\"}",
    "{\"call\": \"game.journal\", \"game\": 1}",
};

static ump_catalog *catalog;
static char *expected[LENGTH(calls)];
static char *journal;
static locale_t german;
static atomic_bool finished;

static void ask_in_the_c_locale(void)
{
    german = newlocale(LC_NUMERIC_MASK, "de_DE.ISO8859-1", (locale_t)0);
    ck_assert_msg(german, "there is no German locale. ctest makes one from the package 'locales'");
    catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    for (int i = 0; i < LENGTH(calls); i++) {
        expected[i] = strdup(ump_call(context, calls[i]));
        ck_assert_msg(!strstr(expected[i], "\"error\""), "%s", expected[i]);
    }
    json_t *reply = parse_json(expected[LENGTH(calls) - 1]);
    journal = strdup(text_at(reply, "text"));
    assert_contains(journal, ":7.25");
    json_decref(reply);
    ump_context_free(context);
}

static void clear_up(void)
{
    for (int i = 0; i < LENGTH(calls); i++)
        free(expected[i]);
    free(journal);
    ump_catalog_free(catalog);
    freelocale(german);
}

static bool replies_are_the_same(void)
{
    ump_context *context = ump_context_new(catalog, 1, NULL);
    ump_game *game = ump_game_open(catalog, "journal", journal, strlen(journal), NULL);
    bool same = game;
    for (int i = 0; i < LENGTH(calls); i++)
        same &= strcmp(ump_call(context, calls[i]), expected[i]) == 0;
    ump_game_free(game);
    ump_context_free(context);
    return same;
}

/* localeconv has one buffer for all threads, so a call of ours would change what the host holds. */
START_TEST(the_library_never_asks_the_locale)
{
    const struct lconv *held = localeconv();
    uselocale(german);
    char half[8];
    (void)snprintf(half, sizeof half, "%.1f", 0.5);
    bool same = replies_are_the_same();
    uselocale(LC_GLOBAL_LOCALE);
    ck_assert_str_eq(half, "0,5");
    ck_assert(same);
    ck_assert_str_eq(held->decimal_point, ".");
}
END_TEST

static void *keep_asking_the_locale(void *unused)
{
    while (!finished) {
        uselocale(german);
        (void)localeconv();
        uselocale(LC_GLOBAL_LOCALE);
        (void)localeconv();
    }
    return unused;
}

struct worker {
    pthread_t thread;
    locale_t locale;
    int wrong;
};

static void *work(void *argument)
{
    struct worker *worker = argument;
    uselocale(worker->locale);
    for (int round = 0; round < ROUNDS; round++)
        worker->wrong += !replies_are_the_same();
    return NULL;
}

START_TEST(threads_in_two_locales_get_the_same_replies)
{
    pthread_t meddler;
    struct worker workers[THREADS];
    ck_assert_int_eq(pthread_create(&meddler, NULL, keep_asking_the_locale, NULL), 0);
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.locale = i % 2 ? german : LC_GLOBAL_LOCALE};
        ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    int wrong = 0;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        wrong += workers[i].wrong;
    }
    finished = true;
    pthread_join(meddler, NULL);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, ask_in_the_c_locale, clear_up);
    tcase_add_test(tests, the_library_never_asks_the_locale);
    tcase_add_test(tests, threads_in_two_locales_get_the_same_replies);
}
