#include "journal/later_orders.h"

#include "base/words.h"
#include "journal/order_text.h"

bool ump_find_respelling(const ump_position *position, const char *old, const ump_order *order,
                         ump_respelling *respelling)
{
    ump_order replaced;
    ump_error *unread = NULL;
    const char *was = ump_read_order(position, old, &replaced, NULL, &unread)
                          ? ump_name_given_by(&replaced)
                          : NULL;
    const char *now = ump_name_given_by(order);
    /* A unit that is no longer renamed keeps the name that it had. */
    if (was && replaced.verb == position->scenario->plan->rename_verb && replaced.unit_count &&
        (order->verb != replaced.verb || order->units[0] != replaced.units[0]))
        now = position->units[replaced.units[0]].name;
    if (was && now) {
        ump_text_put(&respelling->was, was);
        ump_text_put(&respelling->now, now);
    }
    bool lacks_memory = ump_lacks_memory(unread);
    ump_error_free(unread);
    return !lacks_memory && !respelling->was.failed && !respelling->now.failed;
}

void ump_respelling_free(ump_respelling *respelling)
{
    ump_text_free(&respelling->was);
    ump_text_free(&respelling->now);
}

/* How many words after the verb may be the names of units that there already are. */
static int naming_words(const ump_plan *plan, const ump_grid *words)
{
    int verb = ump_find_verb(plan, ump_grid_at(words, 0, 0), NULL);
    if (verb < 0 || verb == plan->add_verb)
        return 0;
    return plan->verbs[verb].takes_words && verb != plan->merge_verb ? 1 : words->cell_count;
}

static void respell(const ump_position *position, const ump_grid *words,
                    const ump_respelling *respelling, ump_text *text)
{
    const char *was = ump_text_string(&respelling->was);
    bool is_lost = *was && ump_unit_called(position, was) < 0;
    int last = is_lost ? naming_words(position->scenario->plan, words) : 0;
    for (int i = 0; i < words->cell_count; i++) {
        const char *word = ump_grid_at(words, 0, i);
        ump_text_put(text, i ? " " : "");
        ump_write_word(i && i <= last && ump_same_name(word, was) ? respelling->now.bytes : word,
                       text);
    }
}

/* A journal has each name in full, so one that now needs spelling out is of a unit that is lost. */
static const char *lost_unit(const ump_grid *recorded, const ump_grid *spelt)
{
    for (int i = 1; i < recorded->cell_count; i++)
        if (!ump_alike_name(ump_grid_at(recorded, 0, i), ump_grid_at(spelt, 0, i)))
            return ump_grid_at(recorded, 0, i);
    return NULL;
}

static bool note_loses_its_unit(const ump_order *order, json_t *line)
{
    return order->verb == order->scenario->plan->note_verb && !order->unit_count &&
           json_object_size(json_object_get(json_object_get(line, "effects"), "units"));
}

bool ump_read_later_order(const ump_position *position, json_t *line,
                          const ump_respelling *respelling, ump_order *order, ump_text *words,
                          ump_error **error)
{
    ump_grid recorded = {0};
    ump_grid spelt = {0};
    ump_text text = {0};
    ump_error *faults = NULL;
    ump_split_words(ump_json_text(line, "order"), &recorded);
    respell(position, &recorded, respelling, &text);
    text.failed |= recorded.text.failed;
    if (ump_read_order(position, ump_text_string(&text), order, words, &faults)) {
        ump_split_words(ump_text_string(&text), &recorded);
        ump_split_words(ump_text_string(words), &spelt);
        const char *lost = note_loses_its_unit(order, line) ? ump_grid_at(&recorded, 0, 1)
                                                            : lost_unit(&recorded, &spelt);
        if (lost)
            ump_fail(&faults, UMP_ERROR_NAME, ump_verb_of(order)->own.name,
                     "there would be no unit called '%s'", lost);
    }
    text.failed |= recorded.text.failed || spelt.text.failed;
    ump_text_end(&text, &faults);
    ump_grid_free(&spelt);
    ump_grid_free(&recorded);
    return ump_pass_on(error, faults);
}
