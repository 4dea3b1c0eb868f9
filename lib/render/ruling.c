/* A ruling as text and as JSON. */
#include "render/render.h"

#include "base/utf8.h"

#include <umpire/internal/game.h>

enum { INDENT = 2, GAP = 3, NARROWEST_STEP = 44 };

void ump_print_verdict(const ump_turn *turn, const ump_action_def *action, ump_text *text)
{
    ump_text verdict = {0};
    ump_write_verdict(turn, action, &verdict);
    ump_print_paragraph(&verdict, 0, text);
}

/* The keys of house values are listed under the working instead. */
static const char *shown_rule(ump_citation citation)
{
    return citation.is_key ? "" : citation.rule;
}

static void write_citation(ump_citation citation, ump_text *text)
{
    static const char *const marks[] = {[UMP_PRINTED] = "",
                                        [UMP_READING] = "(our reading)",
                                        [UMP_HOUSE] = "(house value)",
                                        [UMP_USER] = "(yours)"};
    const char *rule = shown_rule(citation);
    const char *mark = rule == ump_house_rule ? "" : marks[ump_basis_weakest(citation.basis)];
    ump_text_add(text, "%s%s%s", rule, *rule && *mark ? " " : "", mark);
}

static bool same_citation(ump_citation a, ump_citation b)
{
    return ump_same_name(shown_rule(a), shown_rule(b)) &&
           ump_basis_weakest(a.basis) == ump_basis_weakest(b.basis);
}

/* The citation stands at the right margin, on the step's last line, unless it is the same as the
 * one before. */
static void print_step(const char *words, const ump_working_step *step, bool is_first,
                       ump_text *text)
{
    ump_text citation = {0};
    if (is_first || !same_citation(step->citation, step[-1].citation))
        write_citation(step->citation, &citation);
    int column = UMP_PAGE_WIDTH - ump_utf8_width(ump_text_string(&citation), citation.length);
    bool fits_beside = column - GAP >= NARROWEST_STEP;
    ump_text_pad(text, INDENT);
    ump_text_wrap(text, words, 2 * INDENT,
                  citation.length && fits_beside ? column - GAP : UMP_PAGE_WIDTH);
    if (citation.length) {
        if (fits_beside)
            ump_text_cut(text, ump_max(text->length - 1, 0));
        ump_text_pad(text, column);
        ump_text_add(text, "%s\n", ump_text_string(&citation));
    }
    ump_text_release(&citation, text);
}

void ump_print_steps(const ump_turn *turn, ump_text *text)
{
    if (turn->step_count)
        ump_text_put(text, "\n");
    for (int i = 0; i < turn->step_count; i++)
        print_step(turn->step_text.bytes + turn->steps[i].text, &turn->steps[i], i == 0, text);
}

static void write_setting(const ump_entry *entry, ump_text *text)
{
    if (!entry->spec) {
        ump_text_add(text, "the chart '%s'", entry->name);
        return;
    }
    ump_text_add(text, "%s=", entry->name);
    ump_value_write(entry->spec, entry->value, text);
}

static void print_what_to_supply(const ump_turn *turn, ump_text *text)
{
    ump_text_put(text, "\nSupply your own, or leave out --strict to use ours:\n");
    for (int i = 0; i < turn->house_value_count; i++) {
        const ump_entry *entry = turn->house_values[i];
        ump_text_put(text, entry->spec ? "  --set " : "  --chart ");
        if (entry->spec)
            write_setting(entry, text);
        else
            ump_text_add(text, "%s=FILE.csv", entry->name);
        ump_text_put(text, "\n      ");
        ump_text_wrap(text, entry->why, 3 * INDENT, UMP_PAGE_WIDTH);
    }
}

void ump_write_house_values(const ump_turn *turn, ump_text *text)
{
    for (int i = 0; i < turn->house_value_count; i++) {
        ump_text_put(text, i ? ", " : "House values, which are ours and not the author's: ");
        write_setting(turn->house_values[i], text);
    }
}

void ump_print_house_values(const ump_turn *turn, ump_text *text)
{
    if (turn->status == UMP_NEEDS_VALUE) {
        print_what_to_supply(turn, text);
    } else if (turn->house_value_count) {
        ump_text words = {0};
        ump_write_house_values(turn, &words);
        ump_text_put(text, "\n");
        ump_print_paragraph(&words, 0, text);
    }
}

static void print_ruling(const ump_ruling *ruling, ump_text *text)
{
    const ump_turn *turn = &ruling->turn;
    ump_print_verdict(turn, ruling->action, text);
    ump_print_steps(turn, text);
    ump_print_house_values(turn, text);

    ump_text dice = {0};
    for (int i = 0; i < turn->spare_count; i++)
        ump_text_add(&dice, "%s %d", i ? "," : "Unused dice:", turn->faces[turn->face_count + i]);
    if (ruling->from_seed)
        ump_text_add(&dice, "Seed %llu", (unsigned long long)ruling->seed);
    if (dice.length || dice.failed) {
        ump_text_put(text, "\n");
        ump_print_paragraph(&dice, 0, text);
    }
}

char *ump_ruling_render(const ump_ruling *ruling, ump_format format, ump_error **error)
{
    if (!ruling || ruling->turn.status == UMP_FAILED) {
        if (!error || !*error)
            ump_fail(error, UMP_ERROR_USAGE, "ruling", "holds no ruling");
        return NULL;
    }
    if (format == UMP_JSON)
        return ump_json_write(ump_ruling_json(ruling), false, error);
    if (!ump_check_plain_format(format, "a ruling", error))
        return NULL;
    ump_text text = {0};
    print_ruling(ruling, &text);
    return ump_text_take(&text, error);
}
