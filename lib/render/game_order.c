/* The report on an order or another step in a game. */
#include "game/show.h"

#include "render/render.h"
#include "render/report.h"

#include <string.h>

enum { MOST_DUE_SHOWN = 8 };

void ump_write_standing(const ump_game *game, ump_text *text)
{
    const ump_position *now = &game->position;
    if (now->winner == UMP_DRAW)
        ump_text_put(text, "The game is over, and drawn");
    else if (ump_given(now->winner))
        ump_text_add(text, "The game is over. Winner: %s", now->sides[now->winner]);
    else
        ump_text_add(text, "Turn %d, %s: %s", now->turn, now->sides[now->active],
                     game->plan.phases[now->phase].name);
}

ump_report *ump_game_step_report(const ump_game *game, json_t *data, ump_status status,
                                 ump_text *text, ump_error **error)
{
    json_t *due = ump_legal_json(game, UMP_DUE, NULL);
    ump_text words = {0};
    ump_write_standing(game, &words);
    ump_text_put(text, "\n");
    ump_print_paragraph(&words, 0, text);
    for (size_t i = 0; i < json_array_size(due) && i < MOST_DUE_SHOWN; i++)
        ump_text_add(text, "  Due: %s\n", ump_json_text(json_array_get(due, i), "order"));

    ump_json_set_text(&data, "status", ump_status_name(status));
    ump_json_set(&data, "game", ump_all_values_json(game, NULL));
    ump_json_set(&data, "due", due);
    ump_json_set(&data, "finished", json_boolean(ump_given(game->position.winner)));
    ump_json_set(&data, "orders", json_integer(game->order_count));
    ump_json_set(&data, "state_hash", ump_state_hash_json(game));
    const char *of_order = ump_json_text(data, "warning");
    const char *of_game = ump_text_string(&game->warning);
    ump_text_add(&words, "%s%s%s", of_order, *of_order && *of_game ? ". " : "", of_game);
    ump_json_set_text(&data, "warning", ump_text_string(&words));
    ump_text_release(&words, text);
    return ump_text_report(data, status, text, error);
}

static void write_change(const ump_game *game, const ump_unit *unit, const char *key, json_t *value,
                         ump_text *text)
{
    if (strcmp(key, "strength") == 0) {
        ump_text_add(text, "%d -> ", unit->strength);
        ump_write_json_value(value, text);
        ump_text_add(text, "%s%s", *game->plan.strength_unit ? " " : "", game->plan.strength_unit);
        return;
    }
    if (json_is_null(value)) {
        ump_text_put(text, "off the board");
        return;
    }
    if (strcmp(key, "state") != 0)
        ump_text_add(text,
                     strcmp(key, "at") == 0 || strcmp(key, "facing") == 0 ? "%s " : "%s=", key);
    ump_write_json_value(value, text);
}

/* Markers that the game keeps for itself are left out. */
void ump_print_effects(const ump_game *game, json_t *effects, ump_text *text)
{
    json_t *units = json_object_get(effects, "units");
    bool first = true;
    for (void *at = json_object_iter(units); at; at = json_object_iter_next(units, at)) {
        json_t *values = json_object_iter_value(at);
        const ump_unit *unit = &game->position.units[json_integer_value(
            json_object_get(game->unit_numbers, json_object_iter_key(at)))];
        ump_text line = {0};
        for (void *value = json_object_iter(values); value;
             value = json_object_iter_next(values, value)) {
            const char *key = json_object_iter_key(value);
            int trait = ump_find_param(&game->plan.traits, key);
            bool leaves =
                strcmp(key, "at") == 0 && strcmp(ump_json_text(values, "state"), "eliminated") != 0;
            if ((trait >= 0 && game->plan.traits.params[trait].rare) ||
                (json_is_null(json_object_iter_value(value)) && !leaves))
                continue;
            ump_text_add(&line, "%s%s", line.length ? "" : unit->name, line.length ? ", " : ": ");
            write_change(game, unit, key, json_object_iter_value(value), &line);
        }
        if (line.length) {
            ump_text_put(text, first ? "\n  " : "  ");
            ump_text_wrap(text, ump_text_string(&line), 4, UMP_PAGE_WIDTH);
            first = false;
        }
        ump_text_release(&line, text);
    }
}

static void add_dice(json_t **data, const ump_turn *turn, ump_text *text)
{
    int spare = turn->dice ? ump_max(turn->dice->count - turn->face_count, 0) : 0;
    ump_json_set(data, "dice", ump_json_ints(turn->faces, turn->face_count));
    if (!spare)
        return;
    const int *faces = turn->dice->faces + turn->face_count;
    ump_json_set(data, "unused_dice", ump_json_ints(faces, spare));
    ump_text words = {0};
    for (int i = 0; i < spare; i++)
        ump_text_add(&words, "%s %d", i ? "," : "Unused dice:", faces[i]);
    ump_text_put(text, "\n");
    ump_print_paragraph(&words, 0, text);
}

static void add_warning(json_t **data, const char *warning, ump_text *text)
{
    if (!*warning)
        return;
    ump_json_set_text(data, "warning", warning);
    ump_text words = {0};
    ump_text_add(&words, "Warning: %s", warning);
    ump_text_put(text, "\n");
    ump_print_paragraph(&words, 0, text);
}

/* The first that was more than a step on the way, if any was. */
static json_t *main_ruling(const ump_play *play)
{
    json_t *ruling = json_array_get(play->rulings, (size_t)play->leading_consulted);
    return ruling ? ruling : json_array_get(play->rulings, 0);
}

ump_report *ump_order_report(const ump_game *game, const ump_play *play, json_t *line,
                             const ump_text *changes, ump_error **error)
{
    const ump_turn *turn = &play->turn;
    const char *verdict = play->verdict.length ? play->verdict.bytes : "Done";
    json_t *data = ump_turn_json(turn, ump_play_stopped_action(play));
    ump_text text = {0};
    if (line) {
        ump_text_wrap(&text, verdict, 0, UMP_PAGE_WIDTH);
        ump_text_put(&text, ump_text_string(changes));
        add_warning(&data, ump_text_string(&play->warning), &text);
        ump_json_set_text(&data, "verdict", verdict);
        ump_json_set(&data, "line", json_incref(json_object_get(line, "line")));
        ump_json_set(&data, "effects", json_incref(json_object_get(line, "effects")));
        ump_json_set(&data, "rulings", json_incref(play->rulings));
    } else {
        ump_print_verdict(turn, ump_play_stopped_action(play), &text);
    }
    json_t *outcome = line ? json_object_get(main_ruling(play), "outcome") : NULL;
    ump_json_set(&data, "outcome", outcome ? json_incref(outcome) : json_object());
    ump_print_steps(turn, &text);
    ump_print_house_values(turn, &text);
    add_dice(&data, turn, &text);
    ump_json_set(&data, "steps", ump_steps_json(turn));
    return ump_game_step_report(game, data, turn->status, &text, error);
}
