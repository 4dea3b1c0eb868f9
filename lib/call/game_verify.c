/* Rules on a game's orders again, with their own dice, and reports where the results differ. */
#include "journal/order_text.h"
#include "render/game.h"
#include "render/render.h"
#include "render/report.h"

#include <string.h>

enum { MOST_LISTED = 50 };

struct audit {
    const ump_game *recorded;
    bool stops_at_first;
    ump_referee *referee;
    int checked, differing;
    json_t *differences;
    ump_text text;
    ump_error *fault;
};

/* What an order came to. */
struct result {
    ump_status status;
    json_t *effects; /* NULL unless it was carried out */
    int face_count;
    ump_text verdict; /* or why it was not */
};

static void print_side(const ump_game *game, const char *heading, const char *verdict,
                       json_t *effects, ump_text *text)
{
    ump_text_add(text, "  %s", heading);
    ump_text_wrap(text, *verdict ? verdict : "Done", 4, UMP_PAGE_WIDTH);
    ump_text changes = {0};
    ump_print_effects(&game->battle.position, effects, &changes);
    ump_text_put(text, ump_text_string(&changes) + (changes.length > 0));
    ump_text_release(&changes, text);
}

static void note_difference(struct audit *audit, const ump_game *game, json_t *line,
                            const struct result *now)
{
    const char *verdict = ump_text_string(&now->verdict);
    ump_text_add(&audit->text, "\nLine %d: ", game->line_count + 1);
    ump_text_wrap(&audit->text, ump_json_text(line, "order"), 4, UMP_PAGE_WIDTH);
    print_side(game, "Recorded: ", ump_json_text(line, "verdict"), json_object_get(line, "effects"),
               &audit->text);
    print_side(game, "Now: ", verdict, now->effects, &audit->text);
    ump_json_push(&audit->differences,
                  json_pack("{sisss{sssO}s{sssssO?}}", "line", game->line_count + 1, "order",
                            ump_json_text(line, "order"), "recorded", "verdict",
                            ump_json_text(line, "verdict"), "effects",
                            json_object_get(line, "effects"), "now", "status",
                            ump_status_name(now->status), "verdict", verdict, "effects",
                            now->effects));
}

static bool changes_nothing(json_t *effects)
{
    return json_object_size(json_object_get(effects, "game")) == 0 &&
           json_object_size(json_object_get(effects, "units")) == 0;
}

/* A marker that came with a later version is in no unit of the journal's first line. */
static bool is_newer_than_journal(const ump_game *game, const char *key)
{
    int trait = ump_find_param(&game->battle.plan.traits, key);
    json_t *units = json_object_get(game->battle.document, "units");
    return trait >= 0 && ump_given(game->battle.plan.traits.params[trait].fallback) &&
           !json_object_get(json_array_get(units, 0), key);
}

static void drop_newer_markers(const ump_game *game, json_t *effects, json_t *line)
{
    json_t *units = json_object_get(effects, "units");
    json_t *recorded = json_object_get(json_object_get(line, "effects"), "units");
    UMP_EACH_UNIT_IN(unit, &game->battle.position) {
        json_t *values = json_object_get(units, unit->name);
        for (int i = 0; values && i < game->battle.plan.traits.param_count; i++) {
            const char *key = game->battle.plan.traits.params[i].spec.name;
            if (!json_object_get(json_object_get(recorded, unit->name), key) &&
                is_newer_than_journal(game, key))
                json_object_del(values, key);
        }
        if (values && json_object_size(values) == 0)
            json_object_del(units, unit->name);
    }
}

static void take_result(struct audit *audit, struct result *result, ump_error **fault)
{
    ump_referee *referee = audit->referee;
    result->face_count = referee->turn.face_count;
    if (result->status == UMP_FAILED) {
        ump_referee_report(referee, fault);
    } else if (result->status != UMP_RESOLVED) {
        ump_write_verdict(&referee->turn, ump_stopped_action(referee), &result->verdict);
    } else {
        ump_text_put(&result->verdict, ump_text_string(&referee->verdict));
        result->effects = ump_effects_json(&referee->play.now, &referee->changes);
        result->verdict.failed |= !result->effects;
    }
}

/* Rules on a line's order where `game` stands, under the rules of `judge`. */
static struct result rule_again(struct audit *audit, const ump_game *game, const ump_game *judge,
                                json_t *line)
{
    ump_position position = game->battle.position;
    position.scenario = &judge->battle.scenario;
    struct result result = {.status = UMP_FAILED};
    ump_dice *dice = ump_recorded_dice(line, &audit->fault);
    ump_error *fault = NULL;
    ump_order order;
    if (dice && ump_read_order(&position, ump_json_text(line, "order"), &order, NULL, &fault)) {
        result.status = ump_apply(audit->referee, &position, &order, dice);
        take_result(audit, &result, &fault);
    }
    if (fault)
        ump_text_add(&result.verdict, "%s: %s", ump_error_where(fault), ump_error_message(fault));
    result.verdict.failed |= ump_lacks_memory(fault);
    drop_newer_markers(judge, result.effects, line);
    ump_error_free(fault);
    ump_dice_free(dice);
    return result;
}

static void release(struct audit *audit, struct result *result)
{
    json_decref(result->effects);
    ump_text_release(&result->verdict, &audit->text);
}

/* A chart with no legend changes nothing, so its result is only in the verdict. */
static bool matches(const struct result *result, json_t *effects, int face_count,
                    const char *verdict)
{
    return json_equal(result->effects, effects) && result->face_count == face_count &&
           (!changes_nothing(effects) || strcmp(ump_text_string(&result->verdict), verdict) == 0);
}

/* Whether the game's own rules differ from the record in just the same way, having been corrected
 * since. The changes that it is replayed under are then not the cause. */
static bool differs_anyway(struct audit *audit, const ump_game *game, json_t *line,
                           const struct result *now)
{
    struct result own = rule_again(audit, game, audit->recorded, line);
    bool same =
        own.status == now->status &&
        (!own.effects || matches(now, own.effects, own.face_count, ump_text_string(&own.verdict)));
    release(audit, &own);
    return same;
}

static bool check_line(void *context, ump_game *game, json_t *line)
{
    struct audit *audit = context;
    const ump_game *recorded = audit->recorded;
    if (audit->checked == recorded->order_count ||
        recorded->orders[audit->checked].line != game->line_count + 1)
        return true; /* an undo, or an order that was taken back */
    struct result now = rule_again(audit, game, game, line);
    bool same = matches(&now, json_object_get(line, "effects"),
                        (int)json_array_size(json_object_get(line, "dice")),
                        ump_json_text(line, "verdict")) ||
                (audit->stops_at_first && differs_anyway(audit, game, line, &now));
    audit->checked++;
    if (!same && audit->differing++ < MOST_LISTED)
        note_difference(audit, game, line, &now);
    release(audit, &now);
    return !audit->fault && (same || !audit->stops_at_first);
}

ump_report *ump_game_verify(const ump_game *game, const ump_rules *rules, ump_error **error)
{
    if (!game) {
        ump_fail_null(error);
        return NULL;
    }
    rules = rules ? rules : game->battle.plan.rules;
    if (!ump_same_ruleset(rules, game->battle.plan.rules)) {
        ump_fail(error, UMP_ERROR_USAGE, game->battle.name, "is a game of '%s'",
                 game->battle.plan.rules->id);
        return NULL;
    }
    struct audit audit = {.recorded = game,
                          .stops_at_first = rules != game->battle.plan.rules,
                          .differences = json_array()};
    audit.referee = ump_referee_new(UMP_TELL_REASONS, &audit.fault);
    if (audit.referee)
        ump_game_free(ump_game_from_text(NULL, rules, game->battle.name, game->journal.bytes,
                                         (size_t)game->journal.length, check_line, &audit,
                                         &audit.fault));
    ump_referee_free(audit.referee);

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
    json_t *reply =
        json_pack("{sbsisisoso}", "verified", !audit.differing, "checked", audit.checked,
                  "differing", audit.differing, "differences", audit.differences, "state_hash",
                  ump_state_hash_json(&game->battle.position));
    if (ump_pass_on(error, audit.fault))
        return ump_text_report(reply, audit.differing ? UMP_NOT_ALLOWED : UMP_RESOLVED, &text,
                               error);
    json_decref(reply);
    ump_text_free(&text);
    return NULL;
}
