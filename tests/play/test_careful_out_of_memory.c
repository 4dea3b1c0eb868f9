/* Each allocation in the careful player's choice of an order fails in turn. It must then choose as
 * it would have, or say that memory ran out, and be none the worse for the next choice. */
#include "allocator.h"
#include "games.h"
#include "play/auto.h"

#define FIELD(phase, facing)                                                                    \
    "{'format': 1, 'ruleset': '1863', 'sides': ['Confederate', 'Union'], 'turns': 2,"           \
    " 'board': {'width': 3, 'height': 5, 'stagger': 'even-low'}, 'game': {'phase': '" phase     \
    "'}, 'units': [{'name': 'A', 'side': 'Confederate', 'at': '0204', 'facing': '" facing "'}," \
    " {'name': 'B', 'side': 'Union', 'strength': 2, 'at': '0203'}]}"

static const char *const fields[] = {FIELD("movement", "south"), FIELD("fire", "north")};

static bool is_same(const ump_order *a, const ump_order *b)
{
    return a->verb == b->verb && ump_same_place(a->to, b->to) && a->facing == b->facing;
}

/* Check allocates too, so nothing is asserted while the count of live blocks matters. */
START_TEST(a_choice_is_made_or_lacks_memory)
{
    static ump_order right;
    ump_game *game = start_game(fields[_i], NULL);
    const ump_position *position = &game->battle.position;
    ump_dice dice;
    ck_assert(ump_game_dice(game, &dice, NULL));
    ump_value_changes last = {0};
    long refused = 0;
    for (long failing = 0, calls = 0; failing <= calls; failing++) {
        long live = allocator.live;
        ump_player player;
        bool is_right = ump_player_init(&player, NULL);
        player.kinds[0] = UMP_CAREFUL_PLAYER;
        allocator.calls = 0;
        allocator.failing = failing;
        ump_status status = ump_choose_order(&player, position, &dice, &last);
        allocator.failing = 0;
        if (!failing) {
            calls = allocator.calls;
            right = player.order;
        } else if (status != UMP_RESOLVED) {
            refused++;
            is_right &= ump_referee_lacks_memory(player.referee);
            status = ump_choose_order(&player, position, &dice, &last);
        }
        is_right &= status == UMP_RESOLVED && is_same(&player.order, &right);
        ump_player_free(&player);
        if (!is_right || allocator.live != live)
            ck_abort_msg("allocation %ld of %ld", failing, calls);
    }
    ck_assert_int_ne(right.verb, position->scenario->plan->next_verb);
    ck_assert_int_gt(refused, 0);
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_choice_is_made_or_lacks_memory, 0, LENGTH(fields));
}
