/* The members that each call reads. One that no call reads is an error. One that this call has no
 * use for gets a warning, since hosts send the same object to several calls. */
#include "call/call.h"

#include "base/memory.h"

#include <string.h>

#define ALWAYS "id call format "
#define CHANGES "variants charts set strict "
#define RULES "ruleset rules " CHANGES
#define BATTLES "scenario text name seed games players against vary "
#define REQUEST "request action params "
#define FIGHT "finish rounds attacker_breaks defender_breaks "
#define ODDS FIGHT "simulate or_simulate "

/* Each name is followed by a space. */
static const struct {
    const char *name, *members;
} calls[] = {{"version", ""},
             {"rulesets", ""},
             {"describe", RULES "action "},
             {"resolve", RULES REQUEST "dice seed "},
             {"odds", RULES REQUEST ODDS "seed seconds "},
             {"compare", RULES REQUEST ODDS "seed seconds vary against first_point points "},
             {"diff", RULES "against action seconds "},
             {"solve", RULES REQUEST FIGHT "seconds for outcome target "},
             {"rank", RULES REQUEST FIGHT "seconds outcome only "},
             {"rules", RULES},
             {"chart", RULES "slot "},
             {"schema", RULES},
             {"check", RULES "text name slot "},
             {"batch", RULES ODDS "text name action odds seed seconds "},
             {"test", RULES},
             {"game.new", RULES "scenario text name path seed system_dice "},
             {"game.open", "path text name "},
             {"game.order", "game order dice seed same_dice odds "},
             {"game.undo", "game orders "},
             {"game.redo", "game dice "},
             {"game.amend", "game line order dice "},
             {"game.skip", "game "},
             {"game.log", "game orders "},
             {"game.auto", "game orders seconds players "},
             {"game.verify", "game " CHANGES},
             {"game.show", "game side "},
             {"game.position", "game side "},
             {"game.legal", "game unit side "},
             {"game.sight", "game from to facing side "},
             {"game.clone", "game seed "},
             {"game.report", "game side "},
             {"game.journal", "game "},
             {"game.close", "game "},
             {"game.template", RULES},
             {"game.describe", RULES},
             {"battles", RULES BATTLES "threads seconds "},
             {"battles.journal", RULES BATTLES "number "}};

/* In these calls, the members count for nothing beside another, or without it. */
static const struct {
    const char *calls, *members;
    bool beside;
    const char *other;
} conditions[] = {{"resolve odds compare solve rank ", "action ", true, "request"},
                  {"resolve game.order ", "seed ", true, "dice"},
                  {"game.order ", "seed ", true, "same_dice"},
                  {"game.order ", "dice seed same_dice ", true, "odds"},
                  {"game.new battles battles.journal ", "scenario ", true, "text"},
                  {"game.open ", "path ", true, "text"},
                  {"game.new game.open battles battles.journal ", "name ", false, "text"},
                  {"check ", "rules " CHANGES, false, "ruleset"},
                  {"batch ", ODDS, false, "odds"}};

static bool lists(const char *names, const char *name)
{
    size_t length = strlen(name);
    for (; *names; names = strchr(names, ' ') + 1)
        if (strncmp(names, name, length) == 0 && names[length] == ' ')
            return true;
    return false;
}

static bool says_something(json_t *value)
{
    return value && !json_is_null(value) && !json_is_false(value);
}

static void check_member(ump_question *question, const char *call, const char *members,
                         const char *key)
{
    if (!lists(ALWAYS, key) && !lists(members, key)) {
        ump_call_warn(question, "\"%s\" is ignored, since %s does not take it", key, call);
        return;
    }
    for (int i = 0; i < UMP_LENGTH(conditions); i++) {
        json_t *other = json_object_get(question->node.json, conditions[i].other);
        if (lists(conditions[i].calls, call) && lists(conditions[i].members, key) &&
            says_something(other) == conditions[i].beside) {
            ump_call_warn(question, "\"%s\" is ignored %s \"%s\"", key,
                          conditions[i].beside ? "beside" : "without", conditions[i].other);
            return;
        }
    }
}

void ump_warn_of_unread_members(ump_question *question, const char *call)
{
    for (int i = 0; i < UMP_LENGTH(calls); i++) {
        if (strcmp(calls[i].name, call) != 0)
            continue;
        /* Whoever asks for a view must never be given the umpire's in its place. */
        if (json_object_get(question->node.json, "side") && !lists(calls[i].members, "side"))
            ump_fail(&question->faults, UMP_ERROR_USAGE, "side",
                     "does not go with %s, which is the umpire's alone. A side has game.show, "
                     "game.position, game.legal, game.sight and game.report",
                     call);
        for (ump_node member = {0}; !question->faults && ump_node_next(&question->node, &member);)
            if (says_something(member.json))
                check_member(question, call, calls[i].members, member.key);
    }
}
