/* The report on an order or another step in a game. */
#include "render/game.h"

#include "game/labels.h"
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

void ump_write_viewer(const ump_position *position, ump_text *text)
{
    if (position->is_view)
        ump_text_add(text, "As seen by %s. ", ump_side_name(position, position->viewer));
    else if (ump_has_secrets(position) || ump_has_written_orders(position))
        ump_text_put(text, "For the umpire only. ");
}

static void put_without_blank_lines(const char *lines, ump_text *text)
{
    for (const char *at = lines; *at; at++)
        if (*at != '\n' || (at > lines && at[-1] != '\n'))
            ump_text_write(text, at, 1);
}

static bool moves_the_clock(const ump_plan *plan, json_t *data)
{
    json_t *changed = json_object_get(json_object_get(data, "effects"), "game");
    for (int i = 0; i < UMP_FIRST_CLOCK; i++)
        if (json_object_get(changed, ump_value_name(plan, NULL, i)))
            return true;
    return false;
}

/* As many as fit on one line. */
static void print_due_briefly(json_t *due, ump_text *text)
{
    int start = text->length;
    int left = (int)json_array_size(due);
    for (size_t i = 0; left; i++, left--) {
        const char *order = ump_json_text(json_array_get(due, i), "order");
        size_t rest = strlen("; ") + strlen(order) + (left > 1 ? strlen("; and 100 more") : 0);
        if (i && text->length - start + (int)rest > UMP_PAGE_WIDTH)
            break;
        ump_text_add(text, "%s%s", i ? "; " : "  Due: ", order);
    }
    if (left)
        ump_text_add(text, "; and %d more", left);
    ump_text_put(text, json_array_size(due) ? "\n" : "");
}

/* `gist` is the text without its working. */
static char *brief_of(const ump_position *now, json_t *data, const ump_text *gist,
                      ump_error **error)
{
    ump_text brief = {.failed = gist->failed};
    put_without_blank_lines(ump_text_string(gist), &brief);
    if (moves_the_clock(now->scenario->plan, data)) {
        ump_write_standing(now, &brief);
        ump_text_put(&brief, "\n");
    }
    print_due_briefly(json_object_get(data, "due"), &brief);
    return ump_text_take(&brief, error);
}

/* Takes over `gist` too. */
static ump_report *step_report(const ump_game *game, json_t *data, ump_status status,
                               ump_text *text, ump_text *gist, ump_error **error)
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
    ump_report *report = ump_text_report(data, status, text, error);
    if (report && !(report->brief = brief_of(now, data, gist, error))) {
        ump_report_free(report);
        report = NULL;
    }
    ump_text_free(gist);
    return report;
}

ump_report *ump_game_step_report(const ump_game *game, json_t *data, ump_status status,
                                 ump_text *text, ump_error **error)
{
    ump_text gist = {0};
    ump_text_put(&gist, ump_text_string(text));
    return step_report(game, data, status, text, &gist, error);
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

static void add_dice(json_t **data, const ump_turn *turn)
{
    ump_json_set(data, "dice", ump_json_ints(turn->faces, turn->face_count));
    if (turn->spare_count)
        ump_json_set(data, "unused_dice",
                     ump_json_ints(turn->faces + turn->face_count, turn->spare_count));
}

static void print_unused_dice(const ump_turn *turn, ump_text *text)
{
    if (!turn->spare_count)
        return;
    ump_text words = {0};
    for (int i = 0; i < turn->spare_count; i++)
        ump_text_add(&words, "%s %d", i ? "," : "Unused dice:", turn->faces[turn->face_count + i]);
    ump_text_put(text, "\n");
    ump_print_paragraph(&words, 0, text);
}

/* The last step of a refusal repeats the verdict, so only the rule that it cites is told. */
static void print_working(const ump_turn *turn, ump_text *text)
{
    const ump_working_step *last = turn->step_count ? &turn->steps[turn->step_count - 1] : NULL;
    if (turn->status != UMP_NOT_ALLOWED || !last ||
        !ump_same_name(turn->step_text.bytes + last->text, ump_text_string(&turn->stop.reason))) {
        ump_print_steps(turn, text);
        return;
    }
    ump_turn told = *turn;
    /* In a declared game every rule is the user's, so a basis alone would tell him nothing. */
    const ump_game_section *game = turn->request->rules->game;
    bool is_cited =
        *last->citation.rule ||
        (ump_basis_weakest(last->citation.basis) > UMP_PRINTED && !(game && game->is_declared));
    bool is_cited_above =
        turn->step_count > 1 && strcmp(last->citation.rule, last[-1].citation.rule) == 0;
    told.step_count -= !is_cited || is_cited_above;
    told.step_text = (ump_text){0};
    if (ump_text_reserve(&told.step_text, (size_t)last->text))
        ump_text_write(&told.step_text, turn->step_text.bytes, (size_t)last->text);
    ump_text_put(&told.step_text, "The rule forbids it");
    if (!told.step_text.failed)
        ump_print_steps(&told, text);
    ump_text_release(&told.step_text, text);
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
        /* The verdict of a rename says all. */
        if (referee->verb != &game->battle.plan.verbs[game->battle.plan.rename_verb])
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
    ump_text gist = {0};
    ump_text_put(&gist, ump_text_string(&text));
    print_unused_dice(turn, &gist);
    print_working(turn, &text);
    ump_print_house_values(turn, &text);
    print_unused_dice(turn, &text);
    add_dice(&data, turn);
    ump_json_set(&data, "steps", ump_steps_json(turn));
    return step_report(game, data, turn->status, &text, &gist, error);
}
