/* A club's folder in the scratch folder, whose script each test supplies. */
#ifndef TESTS_SCRIPT_CLUB_H
#define TESTS_SCRIPT_CLUB_H

#include "support.h"

#include <stdio.h>
#include <sys/stat.h>

#define CLUB_JSON                                                                               \
    "{\"format\": 1, \"id\": \"club\", \"script\": \"rules.lua\",\n"                            \
    " \"figures\": {\"save_on\": 5, \"veterans\": true},\n"                                     \
    " \"tables\": {\"weapons\": \"weapons.csv\"}, \"charts\": {\"crt\": \"crt.csv\"},\n"        \
    " \"actions\": {\"fight\": {\"finish\": {},\n"                                              \
    "  \"params\": {\"attackers\": {\"default\": 2}, \"defenders\": {\"default\": 2},\n"        \
    "   \"weapon\": {\"from\": \"weapons\", \"default\": \"rifle\"}, \"modifier\": {},\n"       \
    "   \"reply\": {\"options\": [\"stand\", \"run\", \"yield\"], \"optional\": true}},\n"      \
    "  \"outcome\": {\"attacker_losses\": {}, \"defender_losses\": {}, \"defender_state\": {}," \
    " \"score\": {}}}}}\n"

/* `check` refuses a parameter that is never read. */
#define READS_ALL " local _ = {p.weapon, p.modifier, p.reply}"

static inline void write_club(const char *script)
{
    (void)mkdir("club", 0700);
    (void)remove("club/cases.txt");
    scratch_file("club/rules.json", CLUB_JSON);
    scratch_file("club/rules.lua", script);
    scratch_file("club/weapons.csv",
                 "weapon,range,hit on,heavy,kind\nrifle,18,4+,no,new\nmusket,12\",5+,yes,\n");
    scratch_file("club/crt.csv", "d6,1:2,1:1,2:1\n1-2,A1,A1,-\n3-4,A1,-,D1\n5-6,-,D1,DR\n"
                                 "legend,attacker_losses,defender_losses,defender_state\n"
                                 "A1,1,,\nD1,,1,\nDR,,,retreats\n-\n");
}

/* The body starts on line 2 of the script. */
static inline void write_fight(const char *body)
{
    char script[4096];
    (void)snprintf(script, sizeof script, "function actions.fight(p, out)\n%s\nend\n", body);
    write_club(script);
}

static inline void save_output(const char *arguments, const char *name)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s: %s", arguments, run.err);
    scratch_file(name, run.out);
    free_run(&run);
}

static inline ump_rules *open_club(void)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_catalog_allow_scripts(catalog);
    ump_rules *rules = ump_catalog_add_rules(catalog, "club", NULL, 0, &error)
                           ? ump_rules_new(catalog, "club", &error)
                           : NULL;
    ump_catalog_free(catalog);
    if (!rules)
        ck_abort_msg("%s: %s", ump_error_where(error), ump_error_message(error));
    return rules;
}

#endif
