/* The dice vocabulary, for scripts. */
#include "script/machine.h"

enum { D6 = 6, FARTHEST = 1000000, MOST_THRESHOLDS = 16 };

const char *ump_usual_thrower(lua_State *lua)
{
    const ump_frame *frame = ump_machine_of(lua)->frame;
    if (frame->defender_throws)
        return "the defender";
    return frame->request->action->kind == UMP_COMBAT ? "the attacker" : "the player";
}

static const char *name_at(lua_State *lua, int item, const char *function)
{
    if (!lua_isnil(lua, item + 1))
        ump_script_fail(lua,
                        "%s has a value with no name. Only the throw's own name goes without one",
                        function);
    return ump_text_or(lua, item, "a throw's name", NULL);
}

static int modifier_at(lua_State *lua, int index)
{
    return ump_whole_or(lua, index, "modifier", -FARTHEST, FARTHEST, 0);
}

/* A number is so many six-sided dice. */
static const char *notation_at(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TNUMBER)
        return ump_text_or(lua, index, "dice", NULL);
    return lua_pushfstring(lua, "%dd6", ump_to_whole(lua, index, "dice", 1, UMP_MOST_TERM_DICE));
}

/* Every list of keys for a throw starts with these. */
#define THROW_KEYS "dice", "modifier", "by"
enum { DICE, MODIFIER, BY, OWN_KEYS };

static ump_throw throw_at(lua_State *lua, int at, const char *name, const char *by)
{
    return (ump_throw){.name = name,
                       .by = ump_text_or(lua, at + BY, "by", by),
                       .dice = notation_at(lua, at + DICE),
                       .modifier = modifier_at(lua, at + MODIFIER)};
}

static int give_integer(lua_State *lua, int value)
{
    ump_script_carry_on(lua);
    lua_pushinteger(lua, value);
    return 1;
}

static int roll(lua_State *lua)
{
    static const char *const keys[] = {THROW_KEYS, NULL};
    ump_turn *turn = ump_turn_for_step(lua, "roll");
    ump_throw dice = {.by = ump_usual_thrower(lua)};
    if (lua_istable(lua, 1)) {
        int at = ump_push_options(lua, 1, "roll", keys);
        dice = throw_at(lua, at, name_at(lua, at + OWN_KEYS, "roll"), dice.by);
    } else {
        if (lua_gettop(lua) > 0 && lua_isnil(lua, 1))
            ump_to_text(lua, 1, "dice");
        dice.name = ump_text_or(lua, 2, "a throw's name", NULL);
        dice.dice = notation_at(lua, 1);
    }
    return give_integer(lua, ump_throw_total(turn, &dice));
}

static int read_numbers(lua_State *lua, int index, const char *what, int least, int most,
                        int *numbers, int room)
{
    lua_Unsigned count = lua_istable(lua, index) ? lua_rawlen(lua, index) : 0;
    if (count < 1 || count > (lua_Unsigned)room)
        ump_script_fail(lua, "%s must be a list of 1 to %d numbers, in curly brackets", what, room);
    for (int i = 0; i < (int)count; i++) {
        lua_rawgeti(lua, index, i + 1);
        numbers[i] = ump_to_whole(lua, -1, what, least, most);
        lua_pop(lua, 1);
    }
    return (int)count;
}

/* Whether the latest options have any of those from `first` to `last`. Most are left out, and this
 * is much quicker than asking Lua for each. */
static bool gives_any(lua_State *lua, int first, int last)
{
    return ump_machine_of(lua)->given_options & ((2U << last) - (1U << first));
}

/* Which one of some neighbouring options is given. */
static int only_one_of(lua_State *lua, int at, int first, int count, const char *function,
                       const char *options)
{
    int given = -1;
    for (int i = 0; i < count; i++)
        if (gives_any(lua, first + i, first + i) && lua_toboolean(lua, at + first + i))
            given = given < 0 ? i : count;
    if (given < 0 || given == count)
        ump_script_fail(lua, "%s needs just one of %s%s", function, options,
                        given < 0 ? ". One that is nothing (nil) does not count" : "");
    return given;
}

static int test(lua_State *lua)
{
    static const char *const keys[] = {THROW_KEYS, "at_least", "at_most", "thresholds", NULL};
    enum { AT_LEAST, AT_MOST, THRESHOLDS, WAYS };
    ump_turn *turn = ump_turn_for_step(lua, "test");
    int at = ump_push_options(lua, 1, "test", keys);
    ump_throw dice =
        throw_at(lua, at, name_at(lua, at + OWN_KEYS + WAYS, "test"), ump_usual_thrower(lua));
    int way = only_one_of(lua, at, OWN_KEYS, WAYS, "test", "at_least, at_most and thresholds");
    int given = at + OWN_KEYS + way;
    int thresholds[MOST_THRESHOLDS];
    if (way == THRESHOLDS) {
        int count = read_numbers(lua, given, "thresholds", -FARTHEST, FARTHEST, thresholds,
                                 MOST_THRESHOLDS);
        return give_integer(lua, ump_test(turn, &dice, thresholds, count));
    }
    int needs = ump_to_whole(lua, given, keys[OWN_KEYS + way], -FARTHEST, FARTHEST);
    bool passes = ump_passes(turn, &dice, needs + (way == AT_MOST)) != (way == AT_MOST);
    if (turn->working && turn->status == UMP_RESOLVED)
        ump_step(turn, ", needing %d or %s. It %s", needs, way == AT_MOST ? "less" : "more",
                 passes ? "passes" : "fails");
    ump_script_carry_on(lua);
    lua_pushboolean(lua, passes);
    return 1;
}

static ump_throw side_at(lua_State *lua, int index, const char *name, const char *by)
{
    static const char *const keys[] = {THROW_KEYS, NULL};
    if (lua_isnil(lua, index))
        return (ump_throw){.name = name, .by = by};
    int at = ump_push_options(lua, index, "a side of a contest", keys);
    if (!lua_isnil(lua, at + OWN_KEYS))
        ump_script_fail(
            lua, "a side of a contest has a value with no name. Write it as in dice = \"2d6\"");
    return throw_at(lua, at, name, by);
}

/* Gives the winner, and how many of the margins he won by. */
static int contest(lua_State *lua)
{
    static const char *const keys[] = {"attacker", "defender", "ties", "margins", NULL};
    static const char *const ties[] = {"stand", "again"};
    static const char *const winners[] = {"defender", "tie", "attacker"};
    enum { TIES = 2, MARGINS, ITEM };
    ump_turn *turn = ump_turn_for_step(lua, "contest");
    int at = ump_push_options(lua, 1, "contest", keys);
    const char *name = name_at(lua, at + ITEM, "contest");
    ump_throw attacker = side_at(lua, at + UMP_ATTACKER, name, "the attacker");
    ump_throw defender = side_at(lua, at + UMP_DEFENDER, name, "the defender");
    ump_ties rule = (ump_ties)ump_to_option(lua, at + TIES, "way with ties", UMP_NAMES(ties, 2),
                                            UMP_TIES_STAND);
    int bands[2 * MOST_THRESHOLDS + 2] = {0, 1};
    int count = lua_isnil(lua, at + MARGINS) ? 0
                                             : read_numbers(lua, at + MARGINS, "margins", 1,
                                                            FARTHEST, bands + 2, MOST_THRESHOLDS);
    if (count && rule == UMP_TIES_RETHROWN)
        ump_script_fail(
            lua, "a contest with margins cannot throw its ties again. Call again() on a \"tie\"");
    for (int i = 0; i < count; i++)
        bands[2 + count + i] = 1 - bands[2 + i];
    int lead =
        count ? ump_contest_margin(turn, &attacker, &defender, bands, 2 * count + 2) - count - 1
              : ump_contest(turn, &attacker, &defender, rule);
    ump_script_carry_on(lua);
    if (turn->working && lead)
        ump_step(turn, ". That is a win for %s", lead > 0 ? attacker.by : defender.by);
    else if (turn->working)
        ump_step(turn, ". It is a tie");
    lua_pushstring(lua, winners[1 + (lead > 0) - (lead < 0)]);
    lua_pushinteger(lua, ump_max(ump_max(lead, -lead) - 1, 0));
    return 2;
}

ump_rerolls ump_to_rerolls(lua_State *lua, int index)
{
    static const char *const names[] = {"none", "ones", "failures", "successes"};
    if (!lua_toboolean(lua, index))
        return UMP_NO_REROLLS;
    return (ump_rerolls)ump_to_option(lua, index, "reroll", UMP_NAMES(names, UMP_LENGTH(names)),
                                      UMP_NO_REROLLS);
}

static const char *const pool_keys[] = {
    THROW_KEYS, "at_least",    "at_most",       "pips",  "scores", "symbol",
    "into",     "up_to",       "next",          "saves", "sides",  "die",
    "reroll",   "always_hits", "always_misses", "count", NULL};
enum {
    AT_LEAST = OWN_KEYS,
    AT_MOST,
    PIPS,
    SCORES,
    SYMBOL,
    INTO,
    UP_TO,
    NEXT,
    SAVES,
    SIDES,
    DIE,
    REROLL,
    ALWAYS_HITS,
    ALWAYS_MISSES,
    COUNT,
    POOL_ITEM
};

struct chain {
    ump_pool_rule pools[UMP_LONGEST_CHAIN];
    ump_scores scores[UMP_LONGEST_CHAIN];
    int length;
};

static const char *die_at(lua_State *lua, int sides, int die)
{
    if (lua_isnil(lua, sides))
        return ump_text_or(lua, die, "die", NULL);
    if (!lua_isnil(lua, die))
        ump_script_fail(lua, "a pool takes sides or a die, but not both");
    return lua_pushfstring(lua, "d%d", ump_to_whole(lua, sides, "sides", 2, UMP_MOST_SIDES));
}

static void read_counting(lua_State *lua, int at, ump_pool_rule *pool, ump_scores *scores)
{
    int way = AT_LEAST + only_one_of(lua, at, AT_LEAST, SYMBOL - AT_LEAST + 1, "a pool",
                                     "at_least, at_most, pips, scores and symbol");
    if (way == SYMBOL) {
        pool->symbol = ump_to_text(lua, at + SYMBOL, "symbol");
    } else if (way == SCORES) {
        pool->scores = scores;
        if (read_numbers(lua, at + SCORES, "scores", 0, UMP_BEST_SCORE, scores->of + 1, D6) != D6)
            ump_script_fail(lua, "scores must have a number for each of the faces 1 to 6");
    } else {
        pool->counting = (ump_counting)(way - AT_LEAST);
        pool->needs =
            way == PIPS ? 0 : ump_to_whole(lua, at + way, pool_keys[way], -FARTHEST, FARTHEST);
    }
}

static void add_later_pool(lua_State *lua, int index, struct chain *chain, bool is_saves);

static void read_refinements(lua_State *lua, int at, ump_pool_rule *pool)
{
    static const char *const counted[] = {"successes", "failures"};
    pool->each.dice = die_at(lua, at + SIDES, at + DIE);
    pool->rerolls = ump_to_rerolls(lua, at + REROLL);
    pool->natural_success =
        ump_whole_or(lua, at + ALWAYS_HITS, "always_hits", 1, UMP_MOST_SIDES, 0);
    pool->natural_failure =
        ump_whole_or(lua, at + ALWAYS_MISSES, "always_misses", 1, UMP_MOST_SIDES, 0);
    pool->counts_failures = ump_to_option(lua, at + COUNT, "thing to count", UMP_NAMES(counted, 2),
                                          pool->counts_failures);
}

static void add_pool(lua_State *lua, int at, struct chain *chain, bool is_saves)
{
    if (chain->length == UMP_LONGEST_CHAIN)
        ump_script_fail(lua, "a chain may have at most %d pools", UMP_LONGEST_CHAIN);
    ump_pool_rule *pool = &chain->pools[chain->length];
    const char *name = name_at(lua, at + POOL_ITEM, "a pool");
    *pool = (ump_pool_rule){.each = {.name = name || !is_saves ? name : "Saves",
                                     .by = ump_text_or(lua, at + BY, "by",
                                                       is_saves        ? "the defender"
                                                       : chain->length ? pool[-1].each.by
                                                                       : ump_usual_thrower(lua)),
                                     .modifier = modifier_at(lua, at + MODIFIER)},
                            .counts_failures = is_saves};
    if (gives_any(lua, SIDES, COUNT))
        read_refinements(lua, at, pool);
    read_counting(lua, at, pool, &chain->scores[chain->length]);
    if (chain->length++)
        pool[-1].then = pool;
    if (gives_any(lua, NEXT, SAVES)) {
        add_later_pool(lua, at + NEXT, chain, false);
        add_later_pool(lua, at + SAVES, chain, true);
    }
}

static void add_later_pool(lua_State *lua, int index, struct chain *chain, bool is_saves)
{
    if (!lua_toboolean(lua, index))
        return;
    int at = ump_push_options(lua, index, is_saves ? "saves" : "next", pool_keys);
    if (!lua_isnil(lua, at + DICE) || !lua_isnil(lua, at + INTO) || !lua_isnil(lua, at + UP_TO))
        ump_script_fail(lua, "only the first pool of a chain takes dice, into and up_to");
    add_pool(lua, at, chain, is_saves);
}

const ump_pool_rule *ump_to_saves(lua_State *lua, int index)
{
    struct chain *chain = lua_newuserdatauv(lua, sizeof *chain, 0);
    chain->length = 0;
    add_later_pool(lua, index, chain, true);
    return chain->length ? chain->pools : NULL;
}

static int dice_at(lua_State *lua, int index)
{
    if (lua_type(lua, index) == LUA_TSTRING)
        ump_script_fail(lua,
                        "a pool's dice are how many to throw. Give their kind as in die = \"d10\"");
    return ump_to_whole(lua, index, "dice", 0, UMP_MOST_DICE);
}

static void count_into(lua_State *lua, const char *field, int cap, int dice,
                       const ump_pool_rule *first)
{
    ump_machine *machine = ump_machine_of(lua);
    const ump_action_def *action = machine->frame->request->action;
    int slot = ump_find_slot(lua, action, field);
    for (const ump_field *known = action->fields; known < action->fields + action->field_count;
         known++)
        if (known->slot == slot &&
            (known->spec.type != UMP_COUNT || !ump_given(machine->turn->state[slot])))
            ump_script_fail(lua, "a pool can be added only to a count, which out.%s is not",
                            known->spec.name);
    machine->frame->assigned |= 1U << slot;
    ump_count_into(machine->turn, &machine->turn->state[slot],
                   ump_min(cap, ump_cap_of(machine->frame, slot)), dice, first);
}

static int pool(lua_State *lua)
{
    ump_turn *turn = ump_turn_for_step(lua, "pool");
    int at = ump_push_options(lua, 1, "pool", pool_keys);
    struct chain chain;
    chain.length = 0;
    add_pool(lua, at, &chain, false);
    int dice = dice_at(lua, at + DICE);
    int cap = ump_whole_or(lua, at + UP_TO, "up_to", 0, UMP_MOST_COUNT, UMP_NO_CAP);
    ump_use_instructions(lua, turn->exact ? 0 : dice / 10);
    if (lua_isnil(lua, at + INTO))
        return give_integer(lua, ump_min(ump_count(turn, dice, chain.pools), cap));
    count_into(lua, ump_to_text(lua, at + INTO, "into"), cap, dice, chain.pools);
    ump_script_carry_on(lua);
    return 0;
}

static int symbols(lua_State *lua)
{
    static const char *const keys[] = {"dice", "die", "count", "by", NULL};
    enum { HOW_MANY, KIND, COUNTED, THROWER, ITEM };
    ump_turn *turn = ump_turn_for_step(lua, "symbols");
    int at = ump_push_options(lua, 1, "symbols", keys);
    const ump_throw each = {.name = name_at(lua, at + ITEM, "symbols"),
                            .by = ump_text_or(lua, at + THROWER, "by", ump_usual_thrower(lua)),
                            .dice = ump_to_text(lua, at + KIND, "die")};
    const char *names[UMP_MOST_SYMBOLS + 1] = {NULL};
    int counts[UMP_MOST_SYMBOLS];
    lua_Unsigned kinds = lua_istable(lua, at + COUNTED) ? lua_rawlen(lua, at + COUNTED) : 0;
    if (kinds < 1 || kinds > UMP_MOST_SYMBOLS)
        ump_script_fail(lua, "symbols needs 1 to %d to count, as in count = {\"hit\", \"flag\"}",
                        UMP_MOST_SYMBOLS);
    ump_reserve_stack(lua, 2 * UMP_MOST_SYMBOLS);
    for (int i = 0; i < (int)kinds; i++) {
        lua_rawgeti(lua, at + COUNTED, i + 1);
        names[i] = ump_to_text(lua, -1, "a symbol");
    }
    int dice = dice_at(lua, at + HOW_MANY);
    ump_use_instructions(lua, (int)(kinds * strlen(each.dice)) + (turn->exact ? 0 : dice / 10));
    ump_count_symbols(turn, dice, &each, names, counts);
    ump_script_carry_on(lua);
    for (int i = 0; i < (int)kinds; i++)
        lua_pushinteger(lua, counts[i]);
    return (int)kinds;
}

const luaL_Reg ump_throw_functions[] = {{"roll", roll}, {"test", test},       {"contest", contest},
                                        {"pool", pool}, {"symbols", symbols}, {NULL, NULL}};
