/* Spells out an order that is typed in shorthand. The result is read as any other order is, so a
 * journal never depends on this. */
#include <umpire/typing.h>

#include "base/utf8.h"
#include "call/order_draft.h"
#include "call/typing.h"
#include "journal/game.h"
#include "journal/order_text.h"
#include "rules/compile.h"

#include <stdio.h>

enum { SHORTEST_PLAIN_RUN = 3 };

/* The orders that change an army came later, and make no abbreviation unclear. */
int ump_verb_meant(const ump_plan *plan, const char *word)
{
    int verb = ump_names_find(UMP_NAMES(plan->verbs, plan->verb_count), word);
    if (verb < 0)
        verb = ump_names_find_start(UMP_NAMES(plan->verbs, plan->add_verb), word);
    return verb >= 0 ? verb : ump_names_find_start(UMP_NAMES(plan->verbs, plan->verb_count), word);
}

/* The first number in the order's form that has not been given, or NULL. */
static const char *shown_number(ump_order_draft *draft, bool only_measured)
{
    const ump_verb *verb = draft->verb;
    for (const char *at = verb->own.example; at && (at = strpbrk(at, " [")); at++) {
        char key[UMP_LONGEST_NAME];
        (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(at + 1, " []="), at + 1);
        const ump_action_def *owner =
            ump_find_param(&verb->own, key) >= 0 ? &verb->own : verb->action;
        int param = owner && at[1 + strlen(key)] == '=' ? ump_find_param(owner, key) : -1;
        const ump_spec *spec = param < 0 ? NULL : &owner->params[param].spec;
        if (spec && ump_spec_numeric(spec) && !ump_order_draft_has(draft, key) &&
            (!only_measured || spec->type == UMP_DISTANCE || strcmp(key, "range") == 0))
            return spec->name;
    }
    return NULL;
}

/* The number for want of which the order would stop, or NULL. */
static const char *missing_number(ump_order_draft *draft)
{
    ump_error *fault = NULL;
    ump_text text = {0};
    ump_order order;
    ump_order_draft_write(draft, NULL, &text);
    ump_referee *referee =
        ump_read_order(draft->position, ump_text_string(&text), &order, NULL, &fault)
            ? ump_referee_new(UMP_SILENT, &fault)
            : NULL;
    const ump_spec *spec = NULL;
    order.anyway = true;
    if (referee && ump_apply(referee, draft->position, &order, NULL) == UMP_FAILED) {
        const ump_stop *stop = &referee->turn.stop;
        draft->failed |= ump_referee_lacks_memory(referee);
        if (!draft->failed && stop->param >= 0 && !stop->reason.length)
            spec = &ump_stopped_action(referee)->params[stop->param].spec;
    }
    draft->failed |= text.failed;
    ump_order_draft_went_well(draft, fault);
    ump_referee_free(referee);
    ump_text_free(&text);
    return spec && ump_spec_numeric(spec) && !ump_order_draft_has(draft, spec->name) ? spec->name
                                                                                     : NULL;
}

/* With no board, only the umpire can measure. */
static const char *needed_number(ump_order_draft *draft)
{
    const char *measured = draft->position->scenario->board ? NULL : shown_number(draft, true);
    return measured ? measured : missing_number(draft);
}

/* How many of the last numbers are dice, of no more than `most`: one word, or single digits. */
static int count_dice(const ump_order_draft *draft, int most)
{
    int count = 0;
    int last = draft->numbers.cell_count - 1;
    most = ump_min(most, draft->trailing);
    while (count < most) {
        const char *word = ump_grid_at(&draft->numbers, 0, last - count);
        if (word[1] && strcmp(word + 1, ",") != 0)
            break;
        count++;
    }
    return count ? count : most > 0;
}

/* As 3561 and 3,5,6 are, but not 12 or 7,5. */
static bool is_surely_dice(const char *word)
{
    return strspn(word, "123456") >= SHORTEST_PLAIN_RUN || strchr(word, ',') != strrchr(word, ',');
}

/* Returns how many are left at the end, as dice. */
static int place_numbers(ump_order_draft *draft)
{
    int count = draft->numbers.cell_count;
    int next = 0;
    bool ends_in_dice =
        draft->trailing && is_surely_dice(ump_grid_at(&draft->numbers, 0, count - 1));
    for (const char *key; next < count - ends_in_dice && (key = needed_number(draft));)
        ump_order_draft_give(draft, key, ump_grid_at(&draft->numbers, 0, next++));
    int dice = count_dice(draft, count - next);
    for (; next < count - dice; next++) {
        const char *key = shown_number(draft, false);
        if (key)
            ump_order_draft_give(draft, key, ump_grid_at(&draft->numbers, 0, next));
        else
            ump_order_draft_put(&draft->settings, ump_grid_at(&draft->numbers, 0, next));
    }
    return dice;
}

static const char *last_words(const char *text, int count)
{
    const char *at = text + strlen(text);
    for (int i = 0; i < count; i++) {
        while (at > text && ump_is_space(at[-1]))
            at--;
        while (at > text && !ump_is_space(at[-1]))
            at--;
    }
    return count ? at : NULL;
}

/* `model` is what follows the verb in the order that is being changed. */
static void spell_out(const ump_position *position, const ump_verb *verb, const char *model,
                      const char *words, const char **faces, ump_text *order)
{
    ump_order_draft old;
    ump_order_draft draft;
    ump_order_draft_start(&old, position, verb);
    ump_order_draft_start(&draft, position, verb);
    ump_order_draft_take(&old, model);
    draft.has_model = *model;
    ump_order_draft_take(&draft, words);
    ump_order_draft_inherit_names(&draft, &old);
    draft.trailing = faces ? draft.trailing : 0;
    int dice = place_numbers(&draft);
    if (faces)
        *faces = last_words(words, dice);
    ump_order_draft_write(&draft, &old, order);
    ump_order_draft_end(&draft, order);
    ump_order_draft_end(&old, order);
}

static bool is_in_full(const ump_position *position, ump_text *text)
{
    ump_order order;
    ump_error *fault = NULL;
    ump_read_order(position, ump_text_string(text), &order, NULL, &fault);
    text->failed |= ump_lacks_memory(fault);
    return ump_pass_on(NULL, fault);
}

char *ump_game_guess(const ump_game *game, const char *model, const char *words, const char **faces,
                     ump_error **error)
{
    if (faces)
        *faces = NULL;
    if (!(game && words ? ump_check_length("order", words, UMP_LONGEST_ORDER, error)
                        : ump_fail_null(error)))
        return NULL;
    const ump_position *position = &game->battle.position;
    const char *line = ump_skip_spaces(model ? model : words);
    const char *rest = line + strcspn(line, " \t");
    char first[UMP_LONGEST_NAME];
    (void)snprintf(first, sizeof first, "%.*s", (int)(rest - line), line);
    int found = ump_verb_meant(&game->battle.plan, first);
    const ump_verb *verb = found < 0 ? NULL : &game->battle.plan.verbs[found];
    bool has_changes = model && *ump_skip_spaces(words);

    ump_text order = {0};
    ump_text_put(&order, verb ? verb->own.name : "");
    ump_text_put(&order, verb ? rest : line);
    if (!verb || verb->by_umpire) {
        ump_text_put(&order, has_changes ? " " : "");
        ump_text_put(&order, has_changes ? words : "");
    } else if (model ? has_changes : !is_in_full(position, &order)) {
        ump_text_cut(&order, 0);
        spell_out(position, verb, model ? rest : "", model ? words : rest, faces, &order);
    }
    return ump_text_take(&order, error);
}
