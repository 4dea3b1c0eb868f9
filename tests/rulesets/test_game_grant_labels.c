/* What each refusal and step of a game under Grant's rules rests on. */
#include "games.h"

#include <stdio.h>

#define HOUSE "House rule", "house"
#define GRANTED "", "reading" /* what any rules take for granted */

static const struct label {
    const char *phase, *setting, *order, *says, *rule, *basis;
} labels[] = {
    /* clang-format off */
    {"move", NULL, "fire A at X", "not an order of the phase", HOUSE},
    {"move", NULL, "move X to 30,15", "not the move of", HOUSE},
    {"move", "set A moved=fully", "move A to 30,25", "has moved", HOUSE},
    {"move", "set A at=30,17.5", "move A to 30,12", "held in a melee", HOUSE},
    {"move", "set A fording=1", "move A to 30,25", "is fording", "Modifiers", "reading"},
    {"move", "set A state=retreats", "move A to 30,25", "has retired", "Horne's report", "reading"},
    {"move", "set A at=none", "move A to 30,25", "not on the table", GRANTED},
    {"move", NULL, "move A to 30,31", "the end of its move", "Movement", "printed"},
    {"move", NULL, "move A to 30,22", "which it must ford", "Modifiers", "printed"},
    {"move", NULL, "move H to 10,45", "by woods", "Modifiers", "printed"},
    {"move", NULL, "move H to 20,55", "by marsh", "Modifiers", "reading"},
    {"move", "set A at=50,45", "move A to 50,40", "by G", HOUSE},
    {"move", NULL, "move Barge to 5,26 mode=upriver", "the river's bank", "Movement", "reading"},
    {"move", NULL, "move H to 10,58 mode=charge", "only for the order", "Charging", "reading"},
    {"move", NULL, "move A to 30,25 mode=column", "not formed to move so", "Movement", "printed"},
    {"move", NULL, "move A to 30,25", "may fire after", "Movement", "reading"},
    {"move", NULL, "move H to 10,57", "may not fire after", HOUSE},
    {"move", "set A at=30,15", "move A at X", "by a normal move", "Charging", "printed"},
    {"move", NULL, "form H formation=column", "infantry has formations", "Movement", "reading"},
    {"move", "set A fired=yes", "form A formation=skirmish", "no whole move", HOUSE},
    {"move", "set A fired=yes", "ford A", "no whole move", "Modifiers", "reading"},
    {"move", NULL, "ford A", "barred by X", HOUSE},
    {"move", NULL, "ford G", "not at a bank", "ford.bank", "house"},
    {"move", NULL, "ford Barge", "does not ford", "Modifiers", "printed"},
    {"move", NULL, "rally A", "has not retired", "Horne's report", "printed"},
    {"move", "set A state=retreats", "rally A to 30,40", "may not return after", "Horne's report", "printed"},
    {"move", NULL, "charge A at X", "infantry in column, may charge", "Charging", "printed"},
    {"move", "set A formation=column facing=south", "charge A at X", "to its front", "Charging", "reading"},
    {"move", "set A formation=column at=30,9 facing=south", "charge A at X", "farther to go", "units.infantry.depth", "house"},
    {"move", "set A formation=column at=30,9 facing=south", "charge A at X", "1 of its 6 ranks", "Charging", "reading"},
    {"move", "set H at=30,58", "charge H at X", "must end within 18", "Charging", "printed"},
    {"move", "set H at=30,9", "charge H at X", "would not be facing", HOUSE},
    {"move", "set H charge=due", "move H to 10,57", "owes the second", "Charging", "reading"},
    {"move", NULL, "close H", "not made the first move", "Charging", "printed"},
    {"move", "set H charge=begun", "close H", "not yet due", "Charging", "printed"},
    {"first-fire", NULL, "fire X at A", "dice give this fire", "Second draft", "printed"},
    {"first-fire", NULL, "fire G at X", "no small arms", "Second draft", "reading"},
    {"first-fire", NULL, "bombard A at X", "has no guns", "Second draft", "reading"},
    {"first-fire", "set A at=none", "bombard G at X shot=shell", "and other guns do not", "Second draft", "reading"},
    {"first-fire", "set A at=none", "bombard G at X shot=ball", "serve 2 guns", "Second draft", "reading"},
    {"first-fire", NULL, "fire A at X men=25", "has only 24", GRANTED},
    {"first-fire", NULL, "fire A at X range=25", "out of range", "Second draft", "printed"},
    {"first-fire", "set A moved=fully", "fire A at X", "its whole move", "Movement", "reading"},
    {"first-fire", "set H moved=fully", "fire H at X", "its whole move", HOUSE},
    {"first-fire", "set A facing=south", "fire A at X", "not to its front", HOUSE},
    {"melee", NULL, "melee A at X", "not in contact", "Charging", "printed"},
    {"melee", "set A at=30,17.5 fought=yes", "melee A at X", "has fought", HOUSE},
    {"melee", "set A at=30,17.5", "melee A at X attackers=25", "more men than", GRANTED},
    {"melee", "set A at=30,17.5 charge=home target=5", "melee X at A", "is the attacker", "Charging", "reading"},
    /* clang-format on */
};

/* The same orders, when the user has changed the figure behind the step. */
static const struct {
    const char *change, *setting, *order, *says;
} changed[] = {
    {"units.infantry.line=5", NULL, "move A to 30,31", "the end of its move"},
    {"charge.reach=10", "set H at=30,58", "charge H at X", "must end within 10"},
    {"rally.moves=3", "set A state=retreats", "rally A to 30,40", "may not return after"},
    {"morale.retires_percent=25", NULL, "loss A 6", "and retires"},
};

static ump_game *lay_out(const char *phase, const char *setting, const char *change)
{
    char text[1024];
    (void)snprintf(
        text, sizeof text,
        "{'format': 1, 'ruleset': 'grant', 'sides': ['Blue', 'Grey'], 'game': {'phase': '%s'},"
        " 'board': {'width': 60, 'height': 60, 'terrain': {'river': ['0,20:60,23'],"
        " 'woods': ['0,40:20,50'], 'marsh': ['18,52:22,60']}}, 'units': ["
        "{'name': 'A', 'side': 'Blue', 'at': '30,24'},"
        "{'name': 'H', 'side': 'Blue', 'at': '10,55', 'type': 'cavalry'},"
        "{'name': 'G', 'side': 'Blue', 'at': '50,40', 'type': 'artillery'},"
        "{'name': 'Barge', 'side': 'Blue', 'at': '5,21.5', 'type': 'barge'},"
        "{'name': 'X', 'side': 'Grey', 'at': '30,19'}]}",
        phase);
    ump_game *game = start_game(text, change);
    if (setting)
        carry_out(game, setting, "");
    return game;
}

START_TEST(a_step_cites_what_it_rests_on)
{
    const struct label *label = &labels[_i];
    ump_game *game = lay_out(label->phase, label->setting, NULL);
    expect_cited(game, label->order, NULL, label->says, label->rule, label->basis);
    ump_game_free(game);
}

START_TEST(a_step_that_rests_on_a_changed_figure_is_the_users)
{
    char key[64];
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(changed[_i].change, "="),
                   changed[_i].change);
    ump_game *game = lay_out("move", changed[_i].setting, changed[_i].change);
    expect_cited(game, changed[_i].order, NULL, changed[_i].says, key, "user");
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_step_cites_what_it_rests_on, 0, LENGTH(labels));
    tcase_add_loop_test(tests, a_step_that_rests_on_a_changed_figure_is_the_users, 0,
                        LENGTH(changed));
}
