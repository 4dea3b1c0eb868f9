/* Where a game stands: the roster, what is due, and the orders that are legal. */
#include "render/game.h"

#include "board/places.h"
#include "render/render.h"

#include <string.h>

enum { HELP_COLUMN = 28, MOST_EXAMPLES = 3 };

void ump_write_tag(const ump_position *position, const ump_unit *unit, ump_text *text)
{
    int number = 1;
    for (const ump_unit *other = position->units; other < unit; other++)
        number += other->side == unit->side;
    ump_text_add(text, "%s%d", unit->side ? "B" : "A", number);
}

static void write_traits(const ump_battle *battle, const ump_unit *unit, ump_text *text)
{
    const ump_action_def *traits = &battle->plan.traits;
    int start = text->length;
    if (unit->state != UMP_HOLDS)
        ump_text_put(text, ump_state_options[unit->state].name);
    for (int i = 0; ump_in_play(unit) && i < traits->param_count; i++) {
        const ump_param *trait = &traits->params[i];
        bool is_word = trait->spec.type == UMP_CHOICE && !trait->rare;
        if (!ump_given(unit->traits[i]) || (unit->traits[i] == trait->fallback && !is_word))
            continue;
        bool is_flag = trait->spec.type == UMP_FLAG && unit->traits[i];
        ump_text_add(text, "%s%s%s", text->length > start ? ", " : "",
                     is_word ? "" : trait->spec.name, is_word || is_flag ? "" : "=");
        if (!is_flag)
            ump_value_write(&trait->spec, unit->traits[i], text);
    }
}

void ump_tabulate_side(const ump_battle *battle, int side, ump_grid *grid)
{
    const ump_position *position = &battle->position;
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", ump_side_name(position, side));
    ump_grid_add(grid, "%s", *battle->plan.strength_unit ? battle->plan.strength_unit : "strength");
    ump_grid_add(grid, "%s", position->scenario->board ? "place" : "");
    ump_grid_open(grid);
    UMP_EACH_UNIT_IN(unit, position) {
        if (unit->side != side)
            continue;
        ump_grid_add_row(grid, 0);
        ump_text *cell = ump_grid_open(grid);
        if (position->scenario->board)
            ump_write_tag(position, unit, cell);
        ump_text_add(cell, "%s%s", position->scenario->board ? " " : "", unit->name);
        ump_grid_add(grid, "%d/%d", unit->strength, unit->full);
        cell = ump_grid_open(grid);
        if (position->scenario->board && (ump_is_placed(unit) || ump_in_play(unit)))
            ump_write_place(position->scenario->board, unit->at, cell);
        if (ump_is_placed(unit)) {
            ump_text_put(cell, " ");
            ump_write_facing(position->scenario->board, unit->facing, cell);
        }
        write_traits(battle, unit, ump_grid_open(grid));
    }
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

void ump_print_sides(const ump_battle *battle, ump_text *text)
{
    ump_grid grid = {0};
    for (int side = 0; side < 2; side++) {
        ump_grid_add_row(&grid, 0);
        ump_tabulate_side(battle, side, &grid);
    }
    ump_grid_print(&grid, 0, "lrlw", text);
}

static void print_game(const ump_game *game, json_t *listing, ump_text *text)
{
    json_t *legal = json_object_get(listing, "legal");
    const ump_plan *plan = &game->battle.plan;
    ump_text words = {0};
    ump_write_standing(&game->battle.position, &words);
    if (!ump_given(game->battle.position.winner))
        ump_text_add(&words, ". %s.", plan->phase_names[game->battle.position.phase].help);
    ump_print_paragraph(&words, 0, text);
    for (size_t i = 0; i < json_array_size(legal); i++)
        if (json_is_true(json_object_get(json_array_get(legal, i), "due")))
            ump_text_add(text, "  Due: %s\n", ump_json_text(json_array_get(legal, i), "order"));
    if (game->battle.scenario.board)
        ump_print_board(&game->battle, text);
    ump_print_sides(&game->battle, text);
    ump_text_put(text, "\nOrders\n");
    for (int verb = 0; verb < plan->verb_count; verb++)
        if (ump_is_open(&game->battle.position, verb))
            print_verb(&plan->verbs[verb], legal, text);
    if (json_is_true(json_object_get(listing, "cut")))
        ump_text_put(text,
                     "  There are more orders than are counted here. 'legal' lists a unit's.\n");

    const char *name = ump_json_text(game->battle.document, "name");
    ump_text_add(&words, "%s%s%s, %d {order|orders} so far. ", name, *name ? ", under " : "Under ",
                 plan->rules->id, game->order_count);
    ump_write_in_force(plan->rules, &words);
    ump_text_put(text, "\n");
    ump_print_paragraph(&words, 0, text);
}

static json_t *verbs_json(const ump_game *game)
{
    json_t *verbs = json_array();
    for (int i = 0; i < game->battle.plan.verb_count; i++) {
        const ump_verb *verb = &game->battle.plan.verbs[i];
        json_t *object =
            json_pack("{sssssssbs[ii]s[ii]so}", "name", verb->own.name, "usage", verb->own.example,
                      "help", verb->own.help, "open", ump_is_open(&game->battle.position, i),
                      "units", verb->units[0], verb->units[1], "targets", verb->targets[0],
                      verb->targets[1], "params", ump_params_json(&verb->own));
        ump_json_set_text(&object, "action", verb->action ? verb->action->name : NULL);
        ump_json_push(&verbs, object);
    }
    return verbs;
}

json_t *ump_position_json(const ump_game *game)
{
    const ump_position *now = &game->battle.position;
    json_t *scenario = game->battle.document;
    json_t *units = json_array();
    UMP_EACH_UNIT_IN(unit, now)
        ump_json_push(&units, ump_all_values_json(now, unit));
    json_t *reply = json_pack("{sssssbsisososisssssOso}", "ruleset", game->battle.plan.rules->id,
                              "scenario", ump_json_text(scenario, "name"), "finished",
                              ump_given(now->winner), "orders", game->order_count, "state_hash",
                              ump_state_hash_json(now), "seed", ump_seed_json(game->seed), "turn",
                              now->turn, "phase", game->battle.plan.phase_names[now->phase].name,
                              "active", ump_side_name(now, now->active), "sides",
                              json_object_get(scenario, "sides"), "units", units);
    ump_json_set_text(&reply, "winner",
                      ump_given(now->winner) ? ump_side_name(now, now->winner) : NULL);
    ump_json_set_text(&reply, "phase_help", game->battle.plan.phase_names[now->phase].help);
    ump_json_set(&reply, "game", ump_all_values_json(now, NULL));
    if (now->scenario->board)
        ump_json_set(&reply, "board", json_deep_copy(json_object_get(scenario, "board")));
    ump_json_set(&reply, "verbs", verbs_json(game));
    ump_json_set_text(&reply, "warning", ump_game_warning(game));
    return reply;
}

static json_t *game_json(const ump_game *game, json_t *listing)
{
    json_t *reply = ump_position_json(game);
    ump_json_set(&reply, "legal", json_incref(json_object_get(listing, "legal")));
    ump_json_set(&reply, "legal_cut", json_incref(json_object_get(listing, "cut")));
    return reply;
}

char *ump_game_render(const ump_game *game, ump_format format, ump_error **error)
{
    if (!game) {
        ump_fail_null(error);
        return NULL;
    }
    ump_text text = {0};
    if (format == UMP_SVG && game->battle.scenario.board) {
        ump_board_svg(&game->battle, &text);
        return ump_text_take(&text, error);
    }
    if (format == UMP_SVG) {
        ump_fail(error, UMP_ERROR_USAGE, game->battle.name, "has no board to draw");
        return NULL;
    }
    json_t *listing =
        ump_check_plain_format(format, "a position", error)
            ? ump_legal_json(&game->battle.position, UMP_EVERY_UNIT, UMP_IN_BRIEF, error)
            : NULL;
    if (!listing)
        return NULL;
    if (format == UMP_TEXT)
        print_game(game, listing, &text);
    char *shown = format == UMP_TEXT ? ump_text_take(&text, error)
                                     : ump_json_write(game_json(game, listing), false, error);
    json_decref(listing);
    return shown;
}
