/* What each refusal and step in a game of Tucker's says that it rests on. */
#include "tucker_games.h"

#define PRINTED(rule) rule, "printed"
#define READING(rule) rule, "reading"
#define HOUSE(key) key, "house"
#define OURS "House rule", "house"
#define GRANTED "", "reading"
#define SEQUENCE "Turn sequence"

/* clang-format off */
static const char units[] =
    A("a", FOOT AT("30,30")) A("light", FOOT ",'detached':true" AT("38,30"))
    A("gun", GUN AT("20,40")) A("howitzer", GUN ",'howitzer':true" AT("45,30"))
    B("b", FOOT SOUTH("30,24")) B("rear", FOOT SOUTH("30,22")) B("far", FOOT SOUTH("10,5"))
    B("behind", FOOT AT("38,36"));

static const struct {
    const char *first[2]; /* orders that lead up to it */
    const char *order, *says, *rule, *basis;
} labels[] = {
    {{0}, "melee a at b", "not an order of", PRINTED(SEQUENCE)},
    {{0}, "move b to 30,25", "the active side moves", PRINTED(SEQUENCE)},
    {{"set a moved=yes"}, "move a to 30,29", "moved already", PRINTED(SEQUENCE)},
    {{"set gun stands_fired=1"}, "move a to 30,29", "come before fire", READING(SEQUENCE)},
    {{0}, "fire b at a", "the active side fires", PRINTED(SEQUENCE)},
    {{"set a moved=yes"}, "fire a at b", "after the defensive fire", PRINTED(SEQUENCE)},
    {{"set phase=moving-fire"}, "fire a at b", "moved or deployed", PRINTED(SEQUENCE)},
    {{"move a to 30,29", "set phase=moving-fire"}, "fire a at b", "did not shorten", READING("Movement")},
    {{"set a stands_fired=4"}, "fire a at b", "fired already", READING(SEQUENCE)},
    {{"set a stands_fired=1"}, "fire a at b stands=4", "left to fire", READING(SEQUENCE)},

    {{"set phase=actions"}, "melee a at b", "not an order of", READING(SEQUENCE)},
    {{"set phase=actions"}, "done b", "next unit to act", PRINTED(SEQUENCE)},
    {{"set phase=actions", "set a acted=yes"}, "done a", "had its action", PRINTED(SEQUENCE)},
    {{"set phase=actions", "deploy a"}, "done gun", "still acting", PRINTED(SEQUENCE)},
    {{"set phase=actions", "set a ordered=hold"}, "fire a at b", "no order to fire", READING(SEQUENCE)},
    {{"set phase=actions", "loss a 1"}, "fire a at b", "must first test", PRINTED("Morale")},
    {{0}, "morale a", "owes no test", PRINTED("Morale")},
    {{"set a tested=yes"}, "morale a", "owes no test", READING("Morale")},

    {{0}, "move a to 23,30", "more than its move", PRINTED("Movement")},
    {{0}, "move a to 26,30 fires", "more than its move", HOUSE("move.combined_percent")},
    {{"set a state=disorganized"}, "move a to 26,30", "more than its move", HOUSE("conditions.disorganized.move_percent")},
    {{0}, "move a to 34,30", "would overlap", OURS},
    {{"set light at=38,34"}, "move light to 38,39", "would run into", OURS},
    {{"set a at=30,25"}, "move a to 30,28", "held in a melee", OURS},
    {{0}, "deploy a ranks=5", "only 4 stands", GRANTED},
    {{"set a state=routed"}, "move a to 30,29", "only move away", HOUSE("conditions.routed.fights")},
    {{"set a state=routed"}, "move a at behind", "cannot charge", HOUSE("conditions.routed.fights")},
    {{"set a state=routed"}, "deploy a", "cannot deploy", HOUSE("conditions.routed.fights")},
    {{"set a state=routed"}, "move a", "runs from the nearest", OURS},

    {{"set a state=routed"}, "fire a at b", "cannot fire", HOUSE("conditions.routed.fights")},
    {{"set a at=30,25"}, "fire a at b", "in a melee", HOUSE("contact.allows_fire")},
    {{0}, "fire light at behind", "not to the front", HOUSE("sight.all_round")},
    {{0}, "fire a at rear", "in the way", HOUSE("sight.through_units")},
    {{0}, "artillery gun at far shot=solid", "woods hide it", HOUSE("sight.woods")},
    {{"set a at=30,40"}, "fire a at b", "inches is out of range", PRINTED("Musket fire")},
    {{0}, "fire a at b pick=1", "detached light", PRINTED("Musket fire")},
    {{0}, "fire light at b pick=5", "only 4 stands", GRANTED},
    {{0}, "fire light at b pick=1", "on stand 1", READING("Musket fire")},
    {{"set b per_stand=2"}, "fire a at b", "short range", PRINTED("Musket fire")},
    {{0}, "fire gun at b", "no small arms", GRANTED},
    {{0}, "artillery a at b shot=grape", "has no guns", GRANTED},
    {{0}, "artillery gun at a shot=solid", "is a friend", GRANTED},
    {{0}, "artillery gun at b shot=shell", "field gun fires", PRINTED("Artillery fire")},
    {{0}, "artillery howitzer at b shot=grape", "only shell", READING("Artillery fire")},
    {{0}, "artillery gun at b shot=grape range=22", "is good from", PRINTED("Artillery fire")},
    {{0}, "artillery gun at b shot=grape range=22", "is wasted", READING("Artillery fire")},
    {{"set gun at=30,40"}, "artillery gun at b shot=solid", "spares no friend", READING("Artillery fire")},

    {{"set phase=melee"}, "melee a at b", "not in contact", PRINTED("Melee")},
    {{"set phase=melee", "set a at=30,25"}, "melee a at b attackers=5", "to throw for", READING("Melee")},
    {{"set phase=melee", "set a at=30,25"}, "melee a at b attackers=0 defenders=0", "a stand left", READING("Melee")},
    {{"set phase=melee", "set a at=30,25 state=routed"}, "melee a at b", "neither fire nor attack", HOUSE("conditions.routed.fights")},
};
/* clang-format on */

START_TEST(a_step_cites_what_it_rests_on)
{
    start("'woods':['0,10:20,16']", units, NULL);
    for (int i = 0; i < LENGTH(labels[_i].first) && labels[_i].first[i]; i++)
        carry_out(game, labels[_i].first[i], "");
    expect_cited(game, labels[_i].order, NULL, labels[_i].says, labels[_i].rule, labels[_i].basis);
}
END_TEST

START_TEST(a_figure_that_the_user_changed_is_cited_as_his)
{
    start("", units, "units.infantry.move=4");
    json_t *reply = order_json(game, "move a to 25,30", "");
    ck_assert_str_eq(text_at(reply, "steps.2.basis"), "user");
    assert_contains(text_at(reply, "steps.2.text"), "more than its move of 4");
    json_decref(reply);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, a_step_cites_what_it_rests_on, 0, LENGTH(labels));
    tcase_add_test(tests, a_figure_that_the_user_changed_is_cited_as_his);
}
