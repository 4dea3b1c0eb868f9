/* Where a game stands: the roster, what is due, and the orders that are legal. */
#include "render/game.h"

#include "io/csv_write.h"
#include "render/army.h"
#include "render/render.h"
#include "render/victory.h"

#include <string.h>

enum { HELP_COLUMN = 28, MOST_EXAMPLES = 3 };

void ump_write_tag(const ump_position *position, const ump_unit *unit, ump_text *text)
{
    ump_tag tag = ump_tag_of(position, unit);
    ump_text_add(text, "%s%d", tag.letter, tag.number);
}

/* The form of an order, and a legal order of that form for each of the first few units. */
static void print_verb(const ump_verb *verb, json_t *legal, ump_text *text)
{
    bool beside = strlen(verb->own.example) + 4 <= HELP_COLUMN;
    ump_text_put(text, "  ");
    ump_text_wrap(text, verb->own.example, 4, UMP_PAGE_WIDTH);
    if (*verb->own.help) {
        ump_text_cut(text, ump_max(text->length - beside, 0));
        ump_text_pad(text, HELP_COLUMN);
        ump_text_wrap(text, verb->own.help, HELP_COLUMN, UMP_PAGE_WIDTH);
    }
    const char *listed[MOST_EXAMPLES];
    int count = 0;
    int others = 0;
    for (size_t i = 0; i < json_array_size(legal); i++) {
        json_t *order = json_array_get(legal, i);
        const char *unit = ump_json_text(order, "unit");
        if (strcmp(ump_json_text(order, "verb"), verb->own.name) != 0 ||
            json_is_true(json_object_get(order, "due")))
            continue;
        if (count == MOST_EXAMPLES || ump_names_find_same(UMP_NAMES(listed, count), unit) >= 0) {
            others++;
            continue;
        }
        listed[count++] = unit;
        ump_text_add(text, "    > %s\n", ump_json_text(order, "order"));
    }
    if (others) {
        ump_text_cut(text, ump_max(text->length - 1, 0));
        ump_text_add(text, "  (and %d more)\n", others);
    }
}

/* They are the same in every phase, so their names are enough. */
static void print_umpires_verbs(const ump_plan *plan, ump_text *text)
{
    ump_text names = {0};
    for (const ump_verb *verb = plan->verbs; verb < plan->verbs + plan->verb_count; verb++)
        if (verb->by_umpire)
            ump_text_add(&names, "%s%s", names.length ? ", " : "At any time: ", verb->own.name);
    ump_print_paragraph(&names, 2, text);
}

static void print_game(const ump_battle *battle, const ump_game *game, json_t *listing,
                       ump_text *text)
{
    json_t *legal = json_object_get(listing, "legal");
    const ump_plan *plan = &battle->plan;
    ump_text words = {0};
    ump_write_viewer(&battle->position, &words);
    ump_write_standing(&battle->position, &words);
    if (!ump_given(battle->position.winner))
        ump_text_add(&words, ". %s.", plan->phase_names[battle->position.phase].help);
    ump_print_paragraph(&words, 0, text);
    for (size_t i = 0; i < json_array_size(legal); i++)
        if (json_is_true(json_object_get(json_array_get(legal, i), "due")))
            ump_text_add(text, "  Due: %s\n", ump_json_text(json_array_get(legal, i), "order"));
    if (battle->scenario.board)
        ump_print_board(battle, text);
    ump_print_sides(battle, text);
    ump_print_victory(&battle->position, text);
    ump_text_put(text, "\nOrders\n");
    for (int verb = 0; verb < plan->verb_count; verb++)
        if (!plan->verbs[verb].by_umpire && ump_is_open(&battle->position, verb))
            print_verb(&plan->verbs[verb], legal, text);
    if (game)
        print_umpires_verbs(plan, text);
    if (json_is_true(json_object_get(listing, "cut")))
        ump_text_put(text,
                     "  There are more orders than are counted here. 'legal' lists a unit's.\n");

    const char *name = ump_json_text(battle->document, "name");
    ump_text_add(&words, "%s%s%s", name, *name ? ", under " : "Under ", plan->rules->id);
    if (game)
        ump_text_add(&words, ", %d {order|orders} so far", game->order_count);
    ump_text_put(&words, game && game->has_system_dice ? ". Its dice are the system's. " : ". ");
    ump_write_in_force(plan->rules, &words);
    ump_text_put(text, "\n");
    ump_print_paragraph(&words, 0, text);
}

static json_t *verbs_json(const ump_battle *battle)
{
    json_t *verbs = json_array();
    for (int i = 0; i < battle->plan.verb_count; i++) {
        const ump_verb *verb = &battle->plan.verbs[i];
        json_t *object =
            json_pack("{sssssssbs[ii]s[ii]so}", "name", verb->own.name, "usage", verb->own.example,
                      "help", verb->own.help, "open", ump_is_open(&battle->position, i), "units",
                      verb->units[0], verb->units[1], "targets", verb->targets[0], verb->targets[1],
                      "params", ump_params_json(&verb->own));
        ump_json_set_text(&object, "action", verb->action ? verb->action->name : NULL);
        ump_json_push(&verbs, object);
    }
    return verbs;
}

static void add_umpires_members(const ump_game *game, json_t **reply)
{
    ump_json_set(reply, "orders", json_integer(game->order_count));
    ump_json_set(reply, "state_hash", ump_state_hash_json(&game->battle.position));
    ump_json_set(reply, "seed", ump_seed_json(game->seed));
    if (game->has_system_dice)
        ump_json_set(reply, "system_dice", json_true());
}

json_t *ump_position_json(const ump_battle *battle, const ump_game *game)
{
    const ump_position *now = &battle->position;
    json_t *scenario = battle->document;
    json_t *reply = json_pack("{sssssb}", "ruleset", battle->plan.rules->id, "scenario",
                              ump_json_text(scenario, "name"), "finished", ump_given(now->winner));
    if (game)
        add_umpires_members(game, &reply);
    ump_json_set(&reply, "turn", json_integer(now->turn));
    ump_json_set_text(&reply, "phase", battle->plan.phase_names[now->phase].name);
    ump_json_set_text(&reply, "active", ump_side_name(now, now->active));
    ump_json_set(&reply, "sides", json_incref(json_object_get(scenario, "sides")));
    ump_add_armies_json(now, &reply);
    ump_json_set_text(&reply, "winner",
                      ump_given(now->winner) ? ump_side_name(now, now->winner) : NULL);
    ump_json_set_text(&reply, "phase_help", battle->plan.phase_names[now->phase].help);
    ump_json_set(&reply, "game", ump_all_values_json(now, NULL));
    if (now->scenario->board)
        ump_json_set(&reply, "board", json_deep_copy(json_object_get(scenario, "board")));
    ump_json_set(&reply, "victory", ump_victory_json(now));
    ump_json_set(&reply, "verbs", verbs_json(battle));
    if (now->is_view) {
        ump_json_set_text(&reply, "view", ump_side_name(now, now->viewer));
        ump_json_set(&reply, "last_seen", ump_marks_json(now));
    }
    ump_json_set_text(&reply, "warning", ump_game_warning(game));
    return reply;
}

static json_t *game_json(const ump_battle *battle, const ump_game *game, json_t *listing)
{
    json_t *reply = ump_position_json(battle, game);
    ump_json_set(&reply, "legal", json_incref(json_object_get(listing, "legal")));
    ump_json_set(&reply, "legal_cut", json_incref(json_object_get(listing, "cut")));
    return reply;
}

char *ump_render_battle(const ump_battle *battle, const ump_game *game, ump_format format,
                        ump_error **error)
{
    ump_text text = {0};
    if (format == UMP_SVG && battle->scenario.board) {
        ump_board_svg(battle, &text);
        return ump_text_take(&text, error);
    }
    if (ump_is_csv(format)) {
        ump_write_roster(&battle->position, format, &text);
        return ump_text_take(&text, error);
    }
    if (format == UMP_HTML) {
        ump_write_status_sheet(battle, &text);
        return ump_text_take(&text, error);
    }
    if (format == UMP_SVG) {
        ump_fail(error, UMP_ERROR_USAGE, battle->name, "has no board to draw");
        return NULL;
    }
    json_t *listing = ump_check_plain_format(format, "a position", error)
                          ? ump_legal_json(&battle->position, UMP_EVERY_UNIT, UMP_IN_BRIEF, error)
                          : NULL;
    if (!listing)
        return NULL;
    if (format == UMP_TEXT)
        print_game(battle, game, listing, &text);
    char *shown = format == UMP_TEXT
                      ? ump_text_take(&text, error)
                      : ump_json_write(game_json(battle, game, listing), false, error);
    json_decref(listing);
    return shown;
}

char *ump_game_render(const ump_game *game, ump_format format, ump_error **error)
{
    return game || ump_fail_null(error) ? ump_render_battle(&game->battle, game, format, error)
                                        : NULL;
}
