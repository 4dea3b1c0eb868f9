/* A game whose odds can be worked out by hand. Each turn Blue and then Red throws a die for each of
 * its men, and each 5 or 6 kills one. */
#ifndef TESTS_DUEL_H
#define TESTS_DUEL_H

#include "game/declared_games.h"

#include <umpire/ruleset.h>

#define DUEL_RULES                                                                                \
    "{'format':1,'id':'duel','figures':{'hit_on':{'value':5},'upside_down':{'value':0}},"         \
    "'script':['function actions.fire(p, out)','for man = 1, p.attackers do',"                    \
    "'local face = roll([[d6]])','if figures.upside_down > 0 then face = 7 - face end',"          \
    "'if face >= figures.hit_on then out.defender_losses = out.defender_losses + 1 end',"         \
    "'end','if figures.hit_on == 1 then error([[jammed]]) end','end'],"                           \
    "'actions':{'fire':{'params':{'attackers':{},'range':{}},'outcome':{'defender_losses':{}}}}," \
    "'game':{'strength':'men','phases':{'fire':{'orders':['fire']}},'board':'squares'}}"

#define DUEL_FIELD \
    "'format':1,'ruleset':'duel','sides':['Blue','Red'],'board':{'width':3,'height':3}"
#define BLUE_MAN "{'name':'Ann','side':'Blue','strength':1,'at':'b3'}"
#define RED_MAN "{'name':'Bob','side':'Red','strength':1,'at':'b1','facing':'south'}"

/* Writes rules.json and duel.json, in which one man faces another for two turns. */
static inline ump_catalog *duel_catalog(void)
{
    json_file("rules.json", DUEL_RULES);
    json_file("duel.json", "{" DUEL_FIELD ",'turns':2,'units':[" BLUE_MAN "," RED_MAN "]}");
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_catalog_allow_scripts(catalog);
    ump_catalog_add_rules(catalog, "rules.json", NULL, 0, &error);
    ck_assert_msg(!error, "%s", ump_error_message(error));
    return catalog;
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The JSON of the report, or of the error. The options need no `size` or `game`. */
static inline json_t *battles_json(const ump_catalog *catalog, const char *scenario, uint64_t seed,
                                   ump_battles_options options)
{
    ump_game_options game = {.size = sizeof game, .scenario = scenario, .seed = seed};
    options.size = sizeof options;
    options.game = &game;
    ump_error *error = NULL;
    ump_report *report = ump_battles(catalog, &options, &error);
    ck_assert(!report != !error);
    json_t *json = take_json(report ? ump_report_render(report, UMP_JSON, NULL)
                                    : ump_error_render(error, UMP_JSON));
    ump_report_free(report);
    ump_error_free(error);
    return json;
}

#endif
