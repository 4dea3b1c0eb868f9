/* Rules on a game's orders again, with their own dice, and reports where the results differ. */
#include "game/play.h"

#include "game/show.h"
#include "render/render.h"
#include "render/report.h"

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

/* A marker that came with a later version is in no unit of the journal's first line. */
static bool is_newer_than_journal(const ump_game *game, const char *key)
{
    int trait = ump_find_param(&game->plan.traits, key);
    json_t *units = json_object_get(json_object_get(game->header, "scenario"), "units");
    return trait >= 0 && ump_given(game->plan.traits.params[trait].fallback) &&
           !json_object_get(json_array_get(units, 0), key);
}

static void drop_newer_markers(const ump_game *game, json_t *effects, json_t *line)
{
    json_t *units = json_object_get(effects, "units");
    json_t *recorded = json_object_get(json_object_get(line, "effects"), "units");
    UMP_EACH_UNIT(unit, &game->position) {
        json_t *values = json_object_get(units, unit->name);
        for (int i = 0; values && i < game->plan.traits.param_count; i++) {
            const char *key = game->plan.traits.params[i].spec.name;
            if (!json_object_get(json_object_get(recorded, unit->name), key) &&
                is_newer_than_journal(game, key))
                json_object_del(values, key);
        }
        if (values && json_object_size(values) == 0)
            json_object_del(units, unit->name);
    }
}

/* The effects of a line's order under the play's rules, or NULL if it is not carried out. */
static json_t *rule_again(struct audit *audit, ump_play *play, json_t *line, ump_dice *dice)
{
    if (ump_play_order(play, ump_json_text(line, "order"), dice, false) != UMP_RESOLVED)
        return NULL;
    /* Through text, so that numbers compare as they were written. */
    ump_text written = {0};
    ump_json_append(ump_effects_json(play->game, &play->position), 0, &written);
    json_t *effects =
        written.failed ? NULL : ump_json_read("effects", written.bytes, &audit->fault);
    ump_text_release(&written, &audit->text);
    drop_newer_markers(play->game, effects, line);
    return effects;
}

struct result {
    json_t *effects;
    int face_count;
    const char *verdict;
};

static struct result result_of(const ump_play *play, json_t *effects)
{
    return (struct result){effects, play->turn.face_count, ump_text_string(&play->verdict)};
}

/* A chart with no legend changes nothing, so its result is only in the verdict. */
static bool same_result(struct result a, struct result b)
{
    return json_equal(a.effects, b.effects) && a.face_count == b.face_count &&
           (!changes_nothing(a.effects) || strcmp(a.verdict, b.verdict) == 0);
}

/* Whether the game's own rules differ from the record in just the same way, having been corrected
 * since. The changes that it is replayed under are then not the cause. */
static bool differs_anyway(struct audit *audit, const ump_game *game, json_t *line,
                           struct result now)
{
    ump_game own = *audit->recorded;
    own.position = game->position;
    ump_play *play = ump_play_new(&own, &audit->fault);
    ump_dice *dice = play ? recorded_dice(line, &audit->fault) : NULL;
    json_t *effects = dice ? rule_again(audit, play, line, dice) : NULL;
    bool same = dice && play->turn.status == audit->play->turn.status &&
                (!effects || same_result(now, result_of(play, effects)));
    json_decref(effects);
    ump_dice_free(dice);
    ump_play_free(play);
    return same;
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
    json_t *effects = rule_again(audit, audit->play, line, dice);
    struct result now = result_of(audit->play, effects);
    struct result then = {json_object_get(line, "effects"), dice->count,
                          ump_json_text(line, "verdict")};
    bool same =
        same_result(now, then) || (audit->stops_at_first && differs_anyway(audit, game, line, now));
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
