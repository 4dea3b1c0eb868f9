/* The one line that sums up a ruling. */
#include "resolve/ruling.h"

#include <string.h>

/* In a field's wording, "{}" is the value, and "{a|b}" is a for one or yes, and otherwise b. */
static void write_field(const ump_field *field, int value, ump_text *text)
{
    bool first_form = value == ump_spec_scale(&field->spec);
    const char *says = field->verdict_wording;
    for (const char *open; (open = strchr(says, '{')) && strchr(open, '}');) {
        const char *close = strchr(open, '}');
        const char *bar = open + strcspn(open, "|}");
        ump_text_add(text, "%.*s", (int)(open - says), says);
        if (bar != close && first_form)
            ump_text_add(text, "%.*s", (int)(bar - open - 1), open + 1);
        else if (bar != close)
            ump_text_add(text, "%.*s", (int)(close - bar - 1), bar + 1);
        else if (ump_spec_scale(&field->spec) > 1)
            ump_text_add(text, "%g", ump_value_number(&field->spec, value));
        else
            ump_value_write(&field->spec, value, text);
        says = close + 1;
    }
    ump_text_add(text, "%s", says);
}

void ump_write_outcome(const ump_field *fields, int field_count, const int *state, ump_text *text)
{
    int start = text->length;
    for (const ump_field *field = fields; field < fields + field_count; field++) {
        int value = state[field->slot];
        if (!field->verdict_wording || !ump_given(value) || (field->silent_if_zero && value == 0))
            continue;
        /* Wording that starts with a space runs on from the field before. */
        if (text->length > start && *field->verdict_wording != ' ')
            ump_text_put(text, ", ");
        if (text->length == start && *field->verdict_wording == ' ')
            ump_write_label(&field->spec, text);
        write_field(field, value, text);
    }
    if (text->length == start)
        ump_text_put(text, "no effect");
    ump_text_capitalize(text, start);
}

static void write_dice_needed(const ump_turn *turn, ump_text *text)
{
    const ump_stop *stop = &turn->stop;
    int start = text->length;
    ump_text_add(text, "%s: throw %d %s%s", stop->throw_name, stop->dice,
                 stop->asking == UMP_MORE_DICE ? "more " : "", stop->dice == 1 ? "die" : "dice");
    ump_text_capitalize(text, start);
    if (turn->die.list || turn->die.lowest != 1 || turn->die.highest != 6) {
        ump_text_put(text, " (faces ");
        ump_write_die_faces(&turn->die, text);
        ump_text_put(text, ")");
    }
    ump_text_add(text, "%s for %s", stop->asking == UMP_DICE_AGAIN ? " again" : "", stop->thrower);
}

static void write_choice_needed(const ump_spec *spec, uint64_t allowed, ump_text *text)
{
    ump_text_add(text, "A player must set %s to ", spec->name);
    if (spec->type != UMP_CHOICE) {
        ump_spec_write(spec, text);
        return;
    }
    int listed = 0;
    for (int i = 0; i < spec->option_count; i++)
        if (ump_option_in(allowed, i))
            ump_text_add(text, "%s%s", listed++ ? " or " : "", spec->options[i].name);
}

void ump_write_verdict(const ump_turn *turn, const ump_action_def *action, ump_text *text)
{
    switch (turn->status) {
    case UMP_RESOLVED:
        ump_write_outcome(action->fields, action->field_count, turn->state, text);
        break;
    case UMP_NOT_ALLOWED:
        ump_text_add(text, "Not allowed: %s", ump_text_string(&turn->stop.reason));
        break;
    case UMP_NEEDS_DICE:
        write_dice_needed(turn, text);
        break;
    case UMP_NEEDS_CHOICE:
        write_choice_needed(&action->params[turn->stop.param].spec, turn->stop.options, text);
        break;
    case UMP_NEEDS_VALUE:
        ump_text_put(text, "The text does not give ");
        for (int i = 0; i < turn->house_value_count; i++)
            ump_text_add(text, turn->house_values[i]->spec ? "%s%s" : "%sthe chart '%s'",
                         i ? ", " : "", turn->house_values[i]->name);
        break;
    case UMP_FAILED:
        ump_text_put(text, "No ruling");
        break;
    }
}

const char *ump_status_name(ump_status status)
{
    static const char *const names[] = {"resolved", "not_allowed", "needs_dice", "needs_choice",
                                        "needs_value"};
    return status == UMP_FAILED ? "error" : names[status];
}
