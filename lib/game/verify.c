/* Rules on a game's orders again, with their own dice, and reports where the results differ. */
#include "game/play.h"

#include "game/show.h"
#include "render/render.h"

#include <string.h>

enum { MOST_LISTED = 50 };

struct audit {
    const ump_game *recorded;
    bool stops_at_first;
    ump_play *play;
    int checked, differing;
    json_t *differences;
    ump_text text;
    ump_error *fault;
};

static ump_dice *recorded_dice(json_t *line, ump_error **error)
{
    ump_text faces = {0};
    ump_write_json_value(json_object_get(line, "dice"), &faces);
    ump_dice *dice = faces.failed ? NULL : ump_dice_parse(ump_text_string(&faces), error);
    if (faces.failed)
        ump_fail_memory(error);
    ump_text_free(&faces);
    return dice;
}

static void print_side(const ump_game *game, const char *heading, const char *verdict,
                       json_t *effects, ump_text *text)
{
    ump_text_add(text, "  %s", heading);
    ump_text_wrap(text, *verdict ? verdict : "Done", 4, UMP_PAGE_WIDTH);
    ump_text changes = {0};
    ump_print_effects(game, effects, &changes);
    ump_text_put(text, ump_text_string(&changes) + (changes.length > 0));
    ump_text_release(&changes, text);
}

static void note_difference(struct audit *audit, const ump_game *game, json_t *line,
                            json_t *effects)
{
    ump_play *play = audit->play;
    ump_text now = {0};
    ump_error *fault = NULL;
    if (play->turn.status == UMP_FAILED)
        ump_play_report_failure(play, &fault);
    if (fault)
        ump_text_add(&now, "%s: %s", ump_error_where(fault), ump_error_message(fault));
    else if (effects)
        ump_text_put(&now, ump_text_string(&play->verdict));
    else
        ump_write_verdict(&play->turn, ump_play_stopped_action(play), &now);
    ump_error_free(fault);

    ump_text_add(&audit->text, "\nLine %d: ", game->line_count + 1);
    ump_text_wrap(&audit->text, ump_json_text(line, "order"), 4, UMP_PAGE_WIDTH);
    print_side(game, "Recorded: ", ump_json_text(line, "verdict"), json_object_get(line, "effects"),
               &audit->text);
    print_side(game, "Now: ", ump_text_string(&now), effects, &audit->text);
    ump_json_push(&audit->differences,
                  json_pack("{sisss{sssO}s{sssssO?}}", "line", game->line_count + 1, "order",
                            ump_json_text(line, "order"), "recorded", "verdict",
                            ump_json_text(line, "verdict"), "effects",
                            json_object_get(line, "effects"), "now", "status",
                            ump_status_name(play->turn.status), "verdict", ump_text_string(&now),
                            "effects", effects));
    ump_text_release(&now, &audit->text);
}

static bool changes_nothing(json_t *effects)
{
    return json_object_size(json_object_get(effects, "game")) == 0 &&
           json_object_size(json_object_get(effects, "units")) == 0;
}

static bool check_line(void *context, ump_game *game, json_t *line)
{
    struct audit *audit = context;
    const ump_game *recorded = audit->recorded;
    if (audit->checked == recorded->order_count ||
        recorded->orders[audit->checked].line != game->line_count + 1)
        return true; /* an undo, or an order that was taken back */
    if (!audit->play)
        audit->play = ump_play_new(game, &audit->fault);
    ump_dice *dice = audit->play ? recorded_dice(line, &audit->fault) : NULL;
    if (!dice)
        return false;
    bool resolved =
        ump_play_order(audit->play, ump_json_text(line, "order"), dice, false) == UMP_RESOLVED;
    /* Through text, so that numbers compare as they were written. */
    ump_text written = {0};
    if (resolved)
        ump_json_append(ump_effects_json(game, &audit->play->position), 0, &written);
    json_t *effects =
        resolved && !written.failed ? ump_json_read("effects", written.bytes, &audit->fault) : NULL;
    ump_text_release(&written, &audit->text);
    bool same = json_equal(effects, json_object_get(line, "effects")) &&
                audit->play->turn.face_count == dice->count;
    /* A chart with no legend changes nothing, so its result is only in the verdict. */
    if (same && changes_nothing(effects))
        same = strcmp(ump_text_string(&audit->play->verdict), ump_json_text(line, "verdict")) == 0;
    audit->checked++;
    if (!same && audit->differing++ < MOST_LISTED)
        note_difference(audit, game, line, effects);
    json_decref(effects);
    ump_dice_free(dice);
    return same || !audit->stops_at_first;
}

ump_report *ump_game_verify(const ump_game *game, const ump_rules *rules, ump_error **error)
{
    if (!game) {
        ump_fail_null(error);
        return NULL;
    }
    rules = rules ? rules : game->plan.rules;
    if (rules->ruleset != game->plan.rules->ruleset) {
        ump_fail(error, UMP_ERROR_USAGE, game->name, "is a game of '%s'",
                 game->plan.rules->ruleset->id);
        return NULL;
    }
    struct audit audit = {
        .recorded = game, .stops_at_first = rules != game->plan.rules, .differences = json_array()};
    ump_game *again =
        ump_game_from_text(NULL, rules, game->name, game->journal.bytes,
                           (size_t)game->journal.length, check_line, &audit, &audit.fault);
    ump_play_free(audit.play);
    ump_game_free(again);

    ump_text text = {0};
    if (!audit.differing)
        ump_text_add(&text, "%d {order comes|orders come} out as recorded\n", audit.checked);
    else if (audit.stops_at_first)
        ump_text_add(&text, "The game goes the same for %d {order|orders}, and then differs\n",
                     audit.checked - 1);
    else
        ump_text_add(
            &text,
            "Of %d orders, %d now {comes|come} out differently. The game stands as recorded\n",
            audit.checked, audit.differing);
    ump_text_put(&text, ump_text_string(&audit.text));
    ump_text_release(&audit.text, &text);
    json_t *reply = json_pack("{sbsisisoso}", "verified", !audit.differing, "checked",
                              audit.checked, "differing", audit.differing, "differences",
                              audit.differences, "state_hash", ump_state_hash_json(game));
    if (ump_pass_on(error, audit.fault))
        return ump_text_report(reply, audit.differing ? UMP_NOT_ALLOWED : UMP_RESOLVED, &text,
                               error);
    json_decref(reply);
    ump_text_free(&text);
    return NULL;
}
