/* The report on an order or another step in a game. */
#include "render/game.h"

#include "render/render.h"
#include "render/report.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DUE_SHOWN = 8 };

void ump_write_standing(const ump_position *now, ump_text *text)
{
    if (now->winner == UMP_DRAW)
        ump_text_put(text, "The game is over, and drawn");
    else if (ump_given(now->winner))
        ump_text_add(text, "The game is over. Winner: %s", ump_side_name(now, now->winner));
    else
        ump_text_add(text, "Turn %d, %s: %s", now->turn, ump_side_name(now, now->active),
                     now->scenario->plan->phase_names[now->phase].name);
}

ump_report *ump_game_step_report(const ump_game *game, json_t *data, ump_status status,
                                 ump_text *text, ump_error **error)
{
    const ump_position *now = &game->battle.position;
    json_t *listing = ump_legal_json(now, UMP_EVERY_UNIT, UMP_ONLY_DUE, NULL);
    json_t *due = json_incref(json_object_get(listing, "legal"));
    json_decref(listing);
    ump_text words = {0};
    ump_write_standing(&game->battle.position, &words);
    ump_text_put(text, "\n");
    ump_print_paragraph(&words, 0, text);
    for (size_t i = 0; i < json_array_size(due) && i < MOST_DUE_SHOWN; i++)
        ump_text_add(text, "  Due: %s\n", ump_json_text(json_array_get(due, i), "order"));

    ump_json_set_text(&data, "status", ump_status_name(status));
    ump_json_set(&data, "game", ump_all_values_json(now, NULL));
    ump_json_set(&data, "due", due);
    ump_json_set(&data, "finished", json_boolean(ump_given(now->winner)));
    ump_json_set(&data, "orders", json_integer(game->order_count));
    ump_json_set(&data, "state_hash", ump_state_hash_json(now));
    const char *of_order = ump_json_text(data, "warning");
    const char *of_game = ump_text_string(&game->battle.warning);
    ump_text_add(&words, "%s%s%s", of_order, *of_order && *of_game ? ". " : "", of_game);
    ump_json_set_text(&data, "warning", ump_text_string(&words));
    ump_text_release(&words, text);
    return ump_text_report(data, status, text, error);
}

static void write_change(const ump_battle *battle, const ump_unit *unit, const char *key,
                         json_t *value, ump_text *text)
{
    if (strcmp(key, "strength") == 0) {
        ump_text_add(text, "%d -> ", unit->strength);
        ump_write_json_value(value, text);
        ump_text_add(text, "%s%s", *battle->plan.strength_unit ? " " : "",
                     battle->plan.strength_unit);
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
void ump_print_effects(const ump_position *before, json_t *effects, ump_text *text)
{
    const ump_battle *battle = ump_battle_of(before->scenario);
    json_t *units = json_object_get(effects, "units");
    bool first = true;
    for (void *at = json_object_iter(units); at; at = json_object_iter_next(units, at)) {
        json_t *values = json_object_iter_value(at);
        int number = ump_unit_named(before, json_object_iter_key(at));
        /* The verdict tells of a unit that joins the roster, or leaves it. */
        if (number < 0 || !ump_is_listed(&before->units[number]) ||
            strcmp(ump_json_text(values, "role"), "gone") == 0)
            continue;
        const ump_unit *unit = &before->units[number];
        ump_text line = {0};
        for (void *value = json_object_iter(values); value;
             value = json_object_iter_next(values, value)) {
            const char *key = json_object_iter_key(value);
            int trait = ump_find_param(&battle->plan.traits, key);
            bool leaves =
                strcmp(key, "at") == 0 && strcmp(ump_json_text(values, "state"), "eliminated") != 0;
            if (json_is_object(json_object_iter_value(value)) ||
                (trait >= 0 && battle->plan.traits.params[trait].rare) ||
                (json_is_null(json_object_iter_value(value)) && !leaves))
                continue;
            ump_text_add(&line, "%s%s", line.length ? "" : unit->name, line.length ? ", " : ": ");
            write_change(battle, unit, key, json_object_iter_value(value), &line);
        }
        if (line.length) {
            ump_text_put(text, first ? "\n  " : "  ");
            ump_text_wrap(text, ump_text_string(&line), 4, UMP_PAGE_WIDTH);
            first = false;
        }
        ump_text_release(&line, text);
    }
}

static void print_last_effects(const ump_game *game, json_t *effects, ump_text *text)
{
    ump_position before;
    if (ump_position_before(game, 1, &before))
        ump_print_effects(&before, effects, text);
    else
        text->failed = true;
    free(before.units);
}

static void add_dice(json_t **data, const ump_turn *turn, ump_text *text)
{
    int spare = turn->spare_count;
    ump_json_set(data, "dice", ump_json_ints(turn->faces, turn->face_count));
    if (!spare)
        return;
    const int *faces = turn->faces + turn->face_count;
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

static json_t *outcome_json(const ump_made_ruling *ruling)
{
    const ump_action_def *action = ruling->request.action;
    return ump_outcome_json(action->fields, action->field_count, ruling->outcome);
}

static json_t *rulings_json(const ump_referee *referee)
{
    json_t *rulings = json_array();
    for (int i = 0; i < referee->ruling_count; i++) {
        const ump_made_ruling *ruling = &referee->rulings[i];
        json_t *object = json_pack("{ss}", "action", ruling->request.action->name);
        ump_text matchup = {0};
        ump_write_matchup(ruling->unit, ruling->target, &matchup);
        if (ruling->unit || ruling->target)
            ump_json_set(&object, "for", ump_json_from_text(&matchup));
        ump_text_free(&matchup);
        ump_json_set(&object, "params", ump_request_json(&ruling->request));
        ump_json_set(&object, "outcome", outcome_json(ruling));
        ump_json_push(&rulings, object);
    }
    return rulings;
}

/* Of the first ruling that was more than a step on the way, if any was. */
static json_t *main_outcome_json(const ump_referee *referee)
{
    for (int i = 0; i < referee->ruling_count; i++)
        if (referee->rulings[i].in_verdict)
            return outcome_json(&referee->rulings[i]);
    return referee->ruling_count ? outcome_json(referee->rulings) : json_object();
}

ump_report *ump_order_report(const ump_game *game, const ump_referee *referee, ump_error **error)
{
    const ump_turn *turn = &referee->turn;
    const char *verdict = referee->verdict.length ? referee->verdict.bytes : "Done";
    json_t *data = ump_turn_json(turn, ump_stopped_action(referee));
    ump_text text = {0};
    if (turn->status == UMP_RESOLVED) {
        ump_text_wrap(&text, verdict, 0, UMP_PAGE_WIDTH);
        json_t *effects = ump_effects_json(&referee->play.now, &referee->changes);
        print_last_effects(game, effects, &text);
        add_warning(&data, ump_text_string(&referee->warning), &text);
        ump_json_set_text(&data, "verdict", verdict);
        ump_json_set(&data, "line", json_integer(game->line_count));
        ump_json_set(&data, "effects", effects);
        ump_json_set(&data, "events", ump_events_json(referee));
        ump_json_set(&data, "rulings", rulings_json(referee));
        ump_json_set(&data, "outcome", main_outcome_json(referee));
    } else {
        ump_print_verdict(turn, ump_stopped_action(referee), &text);
        ump_json_set(&data, "outcome", json_object());
    }
    ump_print_steps(turn, &text);
    ump_print_house_values(turn, &text);
    add_dice(&data, turn, &text);
    ump_json_set(&data, "steps", ump_steps_json(turn));
    return ump_game_step_report(game, data, turn->status, &text, error);
}
