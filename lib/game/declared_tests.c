/* The tests that losses call for, under rules that declare them. */
#include "game/declared.h"

#include <umpire/internal/house.h>

static int count_orders(const ump_play *play)
{
    return ump_is_declared_game(play)
               ? ump_min(ump_referee_of(play)->plan->rules->action_count, UMP_MOST_FREE_ORDERS)
               : 0;
}

static bool is_owed(const ump_order_rules *order, const ump_unit *unit)
{
    return order->owed >= 0 && unit->traits[order->owed];
}

/* A test that some phases list waits for one of them. */
static bool is_due(const ump_play *play, int test, const ump_unit *unit)
{
    return is_owed(&ump_section_of(play)->orders[test], unit) && ump_in_play(unit) &&
           ump_referee_of(play)->plan->phases[play->now.phase].verbs >> test & 1;
}

/* Once a unit owes nothing, no loss is waiting to be tested for. */
static void settle(const ump_play *play, ump_unit *unit)
{
    const ump_game_section *game = ump_section_of(play);
    bool owes = false;
    for (int i = 0; i < count_orders(play); i++) {
        if (is_owed(&game->orders[i], unit) && !ump_is_alive(unit))
            unit->traits[game->orders[i].owed] = false;
        owes |= is_owed(&game->orders[i], unit);
    }
    if (!owes)
        unit->traits[game->untested_losses] = 0;
}

void ump_call_for_tests(ump_play *play, ump_unit *unit, int losses, const ump_action_def *cause)
{
    const ump_game_section *game = ump_section_of(play);
    if (!ump_is_declared_game(play) || game->untested_losses < 0 || losses <= 0)
        return;
    int *untested = &unit->traits[game->untested_losses];
    *untested = ump_min(*untested + losses, UMP_MOST_COUNT);
    for (int i = 0; i < count_orders(play); i++) {
        const ump_order_rules *test = &game->orders[i];
        if (test->owed >= 0 && (!cause || test->after >> ump_action_index(play, cause) & 1) &&
            (!test->when || ump_condition_holds(play, test->when, unit, NULL)))
            unit->traits[test->owed] = true;
    }
    settle(play, unit);
}

/* The order's one setting is the loss. */
void ump_test_umpires_loss(ump_play *play, ump_unit *unit)
{
    ump_call_for_tests(play, unit, ump_referee_of(play)->order->settings[0].value, NULL);
}

/* The mark is cleared last, so a test's own losses do not call for it again. */
void ump_take_test(ump_play *play, const ump_action_def *test, ump_unit *unit)
{
    const ump_order_rules *order = ump_order_rules_of(play, test);
    ump_group tested = ump_alone(unit);
    ump_group nobody = ump_alone(NULL);
    ump_ask_freely(play, test, &tested, &nobody);
    ump_let_lapse_once_thrown(play);
    ump_take_outcome(play, ump_rule_on_asked(ump_referee_of(play), true), &tested, &nobody);
    if (!ump_has_lapsed(play))
        ump_set_traits(order, unit);
    unit->traits[order->owed] = false;
    settle(play, unit);
}

static void take_if_allowed(ump_play *play, const ump_action_def *test, ump_unit *unit)
{
    const ump_order_rules *order = ump_order_rules_of(play, test);
    if (!order->unless || !ump_condition_holds(play, order->unless, unit, NULL)) {
        ump_take_test(play, test, unit);
        return;
    }
    ump_announce(play, "%s: %s lapses, since %s", unit->name, test->name,
                 ump_why_it_holds(play, order->unless, unit, NULL));
    unit->traits[order->owed] = false;
    settle(play, unit);
}

void ump_take_due_tests(ump_play *play)
{
    for (int i = 0; i < count_orders(play); i++)
        UMP_EACH_UNIT(unit, play)
            if (is_due(play, i, unit))
                take_if_allowed(play, &ump_referee_of(play)->plan->rules->actions[i], unit);
}

void ump_owe_tests(ump_play *play, ump_unit *unit)
{
    for (int i = 0; i < count_orders(play); i++)
        if (is_due(play, i, unit))
            ump_owe(play, 0, i, unit, NULL);
}
