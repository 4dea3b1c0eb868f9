#include "call/order_draft.h"

#include "base/number.h"
#include "base/words.h"
#include "call/guess_names.h"
#include "game/labels.h"
#include "journal/order_text.h"
#include "rules/compile.h"

#include <stdio.h>
#include <umpire/typing.h>

enum { SHORTEST_PLAIN_RUN = 3 };

void ump_order_draft_put(ump_text *part, const char *word)
{
    ump_text_put(part, " ");
    ump_write_word(word, part);
}

bool ump_order_draft_went_well(ump_order_draft *draft, ump_error *fault)
{
    draft->failed |= ump_lacks_memory(fault);
    return ump_pass_on(NULL, fault);
}

/* ---- Units ---- */

static bool lacks_unit(const ump_order_draft *draft)
{
    if (draft->at_targets)
        return !draft->target_count;
    return !draft->has_model &&
           (draft->unit_count < draft->verb->units[0] || draft->verb->targets[0]);
}

static void add_unit(ump_order_draft *draft, const char *word)
{
    bool is_full = draft->unit_count >= draft->verb->units[1];
    if (!draft->at_targets && is_full && draft->verb->targets[1]) {
        draft->at_targets = true;
        ump_order_draft_put(&draft->targets, "at");
    }
    ump_order_draft_put(draft->at_targets ? &draft->targets : &draft->units, word);
    ++*(draft->at_targets ? &draft->target_count : &draft->unit_count);
}

static bool is_key(const ump_verb *verb, const char *word)
{
    return ump_find_param(&verb->own, word) >= 0 ||
           (verb->action && ump_find_param(verb->action, word) >= 0);
}

static bool take_unit(ump_order_draft *draft, const char *word)
{
    const ump_position *position = draft->position;
    ump_formation formations[2];
    bool is_called = ump_unit_called(position, word) >= 0;
    bool is_number = !word[strspn(word, "0123456789")];
    char buffer[UMP_LONGEST_PATH + 1];
    if (!is_called && (is_key(draft->verb, word) || ump_unit_name_fault(word) || strchr(word, '=')))
        return false;
    if (!is_called &&
        (is_number || (ump_unit_meant(position, word) < 0 &&
                       !ump_find_formations(position, word, UMP_UNSET, formations)))) {
        word = lacks_unit(draft) ? ump_guess_name(position, word, buffer) : NULL;
        if (!word)
            return false;
    }
    add_unit(draft, word);
    return true;
}

/* ---- Settings ---- */

static bool guess_for(ump_order_draft *draft, ump_request *request, const char *word)
{
    ump_error *fault = NULL;
    if (!request->action || !request->action->param_count || strchr(word, ' '))
        return false;
    ump_request_guess(request, word, &fault);
    return ump_order_draft_went_well(draft, fault);
}

/* A key in full is for the order, its action, its outcome or its facing, in that order. */
static void take_setting(ump_order_draft *draft, const char *word)
{
    const ump_action_def *action = draft->verb->action;
    char key[UMP_LONGEST_NAME];
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(word, "="), word);
    bool is_own = ump_find_param(&draft->verb->own, key) >= 0;
    bool is_passed = !is_own && action && ump_find_param(action, key) >= 0;
    bool is_other = !is_own && !is_passed &&
                    (ump_same_name(key, "anyway") || ump_same_name(key, "facing") ||
                     (action && ump_names_find(ump_action_fields(action), key) >= 0));
    if (!is_other && ((!is_passed && guess_for(draft, &draft->own, word)) ||
                      (!is_own && guess_for(draft, &draft->passed, word))))
        return;
    ump_order_draft_put(&draft->settings, word);
}

void ump_order_draft_give(ump_order_draft *draft, const char *key, const char *value)
{
    ump_text word = {0};
    ump_text_add(&word, "%s=%s", key, value);
    take_setting(draft, ump_text_string(&word));
    ump_text_release(&word, &draft->settings);
}

static const char *modifier_key(const ump_action_def *action)
{
    for (int i = 0; action && i < action->param_count; i++)
        if (action->params[i].spec.type == UMP_MODIFIER)
            return action->params[i].spec.name;
    return NULL;
}

static void take_value(ump_order_draft *draft, const char *word)
{
    ump_number number;
    /* The order is then refused with the names that the unit might have had. */
    if (lacks_unit(draft) && !strchr(word, '=') && !is_key(draft->verb, word)) {
        add_unit(draft, word);
    } else if (!ump_scan_number(&(const char *){word}, &number)) {
        take_setting(draft, word);
    } else if (number.has_sign && modifier_key(draft->verb->action)) {
        ump_order_draft_give(draft, modifier_key(draft->verb->action), word);
    } else if (draft->surely_dice) {
        ump_order_draft_put(&draft->settings, word);
    } else {
        ump_grid_add(&draft->numbers, "%s", word);
    }
}

/* Returns how many more words it has taken. */
static int take_word(ump_order_draft *draft, const char *word, const char *next)
{
    const ump_position *position = draft->position;
    if (take_unit(draft, word))
        return 0;
    if (ump_same_name(word, "to")) {
        ump_order_draft_put(&draft->goal, "to");
        ump_order_draft_put(&draft->goal, next);
        return 1;
    }
    if (!ump_same_name(word, "at") && !ump_same_name(word, "against")) {
        take_value(draft, word);
        return 0;
    }
    ump_order_draft_put(&draft->targets, "at");
    draft->at_targets = true;
    if (ump_unit_called(position, next) >= 0 || !ump_means_place(position, next))
        return 0;
    add_unit(draft, next);
    return 1;
}

void ump_order_draft_start(ump_order_draft *draft, const ump_position *position,
                           const ump_verb *verb)
{
    const ump_rules *rules = position->scenario->plan->rules;
    *draft = (ump_order_draft){.position = position, .verb = verb};
    ump_request_init(&draft->own, rules, &verb->own);
    if (verb->action)
        ump_request_init(&draft->passed, rules, verb->action);
    ump_grid_add_row(&draft->numbers, 0);
}

/* As 3561 and 3,5,6 are, but not 12 or 7,5. */
static bool is_run(const char *word)
{
    return strspn(word, "123456") >= SHORTEST_PLAIN_RUN || strchr(word, ',') != strrchr(word, ',');
}

static bool is_digits(const char *word)
{
    return *word && !word[strspn(word, "0123456789,")];
}

/* How many parts the spaces in a quoted word cut it into. */
static int count_parts(const char *word)
{
    int count = 1;
    for (const char *at = word; *at; at++)
        count += *at == ' ' && at[1] != ' ';
    return count;
}

/* Returns how many more words it has taken. */
static int take_after_run(ump_order_draft *draft, const char *word, const char *next)
{
    if (is_digits(word) && !draft->after_dice) {
        ump_grid_add(&draft->numbers, "%s", word);
        draft->trailing++;
        draft->surely_dice++;
        return 0;
    }
    int more = take_word(draft, word, next);
    draft->after_dice += count_parts(word) + (more && *next ? count_parts(next) : 0);
    return more;
}

void ump_order_draft_take(ump_order_draft *draft, const char *text)
{
    ump_grid words = {0};
    ump_split_words(text, &words);
    ump_join_marker_names(draft->position, &words);
    for (int i = 0; i < words.cell_count; i++) {
        const char *word = ump_grid_at(&words, 0, i);
        const char *next = ump_grid_at(&words, 0, i + 1);
        int numbers = draft->numbers.cell_count;
        if (draft->surely_dice) {
            i += take_after_run(draft, word, next);
            continue;
        }
        i += take_word(draft, word, next);
        bool may_be_dice =
            draft->takes_dice && draft->numbers.cell_count > numbers && is_digits(word);
        draft->trailing = may_be_dice ? draft->trailing + 1 : 0;
        draft->surely_dice = may_be_dice && is_run(word);
    }
    draft->failed |= words.text.failed;
    ump_grid_free(&words);
}

static void write_settings(const ump_order_draft *draft, ump_text *text)
{
    ump_request_write(&draft->own, text);
    if (draft->passed.action)
        ump_request_write(&draft->passed, text);
    ump_text_put(text, ump_text_string(&draft->settings));
}

static void write_subject(const ump_order_draft *draft, ump_text *text)
{
    ump_text_put(text, draft->verb->own.name);
    ump_text_put(text, ump_text_string(&draft->units));
    ump_text_put(text, ump_text_string(&draft->targets));
    ump_text_put(text, ump_text_string(&draft->goal));
}

void ump_order_draft_end(ump_order_draft *draft, ump_text *order)
{
    order->failed |= draft->failed || draft->numbers.text.failed;
    ump_text_release(&draft->units, order);
    ump_text_release(&draft->targets, order);
    ump_text_release(&draft->goal, order);
    ump_text_release(&draft->settings, order);
    ump_grid_free(&draft->numbers);
}

/* The name of the parameter that a setting is for, or else its own key. */
static void name_setting(const ump_verb *verb, const char *word, char key[UMP_LONGEST_NAME])
{
    (void)snprintf(key, UMP_LONGEST_NAME, "%.*s", (int)strcspn(word, "="), word);
    const ump_action_def *owner = ump_find_param(&verb->own, key) >= 0 ? &verb->own : verb->action;
    int param = owner ? ump_find_param(owner, key) : -1;
    if (param >= 0)
        (void)snprintf(key, UMP_LONGEST_NAME, "%s", owner->params[param].spec.name);
}

static void list_settings(ump_order_draft *draft, ump_grid *words)
{
    ump_text text = {0};
    write_settings(draft, &text);
    ump_split_words(ump_text_string(&text), words);
    draft->failed |= text.failed || words->text.failed;
    ump_text_free(&text);
}

bool ump_order_draft_has(ump_order_draft *draft, const char *word)
{
    char wanted[UMP_LONGEST_NAME];
    char key[UMP_LONGEST_NAME];
    ump_grid words = {0};
    bool has = false;
    name_setting(draft->verb, word, wanted);
    list_settings(draft, &words);
    for (int i = 0; !has && i < words.cell_count; i++) {
        name_setting(draft->verb, ump_grid_at(&words, 0, i), key);
        has = ump_same_name(key, wanted);
    }
    ump_grid_free(&words);
    return has;
}

static void inherit_part(ump_text *part, const ump_text *model)
{
    if (!part->length)
        ump_text_put(part, ump_text_string(model));
}

static void write_inherited_settings(ump_order_draft *draft, ump_order_draft *model,
                                     ump_text *order)
{
    ump_grid words = {0};
    list_settings(model, &words);
    for (int i = 0; i < words.cell_count; i++)
        if (!ump_order_draft_has(draft, ump_grid_at(&words, 0, i)))
            ump_order_draft_put(order, ump_grid_at(&words, 0, i));
    ump_grid_free(&words);
}

void ump_order_draft_inherit_names(ump_order_draft *draft, const ump_order_draft *model)
{
    inherit_part(&draft->units, &model->units);
    inherit_part(&draft->targets, &model->targets);
    inherit_part(&draft->goal, &model->goal);
}

void ump_order_draft_write(ump_order_draft *draft, ump_order_draft *model, ump_text *order)
{
    write_subject(draft, order);
    if (model)
        write_inherited_settings(draft, model, order);
    write_settings(draft, order);
}
