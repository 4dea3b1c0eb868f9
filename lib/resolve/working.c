/* The steps of a turn's working, each labelled with its rule and basis. */
#include "resolve/turn.h"

const char ump_house_rule[] = "House rule";

static bool open_step(ump_turn *turn)
{
    if (turn->step_count > UMP_MOST_STEPS)
        return false;
    if (!UMP_RESERVE(turn->steps, turn->step_capacity, turn->step_count + 1)) {
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
        return false;
    }
    ump_text_write(&turn->step_text, "", 1); /* ends the step before */
    turn->steps[turn->step_count++] =
        (ump_working_step){turn->step_text.length, turn->last_citation};
    if (turn->step_count > UMP_MOST_STEPS)
        ump_step(turn, "The working is cut short after %d steps", UMP_MOST_STEPS);
    return turn->step_count <= UMP_MOST_STEPS;
}

const char *ump_cite_next_step(ump_turn *turn, ump_citation citation)
{
    turn->next_citation = citation;
    return citation.rule;
}

const char *ump_as_printed(ump_turn *turn, const char *rule)
{
    return ump_cite_next_step(turn, (ump_citation){rule, UMP_PRINTED, false});
}

const char *ump_our_reading(ump_turn *turn, const char *rule)
{
    return ump_cite_next_step(turn, (ump_citation){rule ? rule : "", UMP_READING, false});
}

/* A cell that was copied from another row is the user's, but still falls under that row's rule. */
static ump_citation citation_of(const ump_entry *entry)
{
    const ump_entry *model =
        entry->table ? entry + (entry->table->like_rows[entry->row] - entry->row) : entry;
    const char *rule = *entry->rule || model->value != entry->value ? entry->rule : model->rule;
    return (ump_citation){*rule ? rule : entry->name, entry->basis, !*rule};
}

const char *ump_by_figure(ump_turn *turn, ump_key figure)
{
    ump_figure(turn, figure);
    return ump_cite_next_step(turn, citation_of(figure->entries));
}

const char *ump_by_cell(ump_turn *turn, ump_key column, int row)
{
    ump_cell(turn, column, row);
    return turn->status == UMP_RESOLVED
               ? ump_cite_next_step(turn, citation_of(&column->entries[row]))
               : NULL;
}

/* The basis that a step has of its own, and from the figures that it may inherit. */
static unsigned basis_of(const ump_turn *turn, const char *rule, unsigned basis)
{
    if (turn->next_citation.basis)
        return basis | turn->next_citation.basis;
    if (rule == ump_house_rule)
        basis |= UMP_HOUSE;
    if (!turn->in_game_code)
        basis |= turn->uncited_basis;
    return basis || !rule ? basis : UMP_PRINTED;
}

/* A resolver's step with no rule cites the last figure read, or else follows the step before. */
UMP_RARE static void cite_step(ump_turn *turn, const char *rule, unsigned basis)
{
    ump_citation citation = {rule ? rule : "", basis ? basis : UMP_PRINTED, false};
    if (turn->next_citation.basis)
        citation = turn->next_citation;
    else if (!turn->in_game_code && !basis)
        citation = turn->last_citation;
    else if (!turn->in_game_code && !rule && turn->uncited_basis && turn->last_read)
        citation = citation_of(turn->last_read);
    citation.basis = basis ? basis : citation.basis;
    turn->last_citation = citation;
}

/* All that was read joins the ruling's basis, whether or not the step shows it. */
static void begin_step(ump_turn *turn, const char *rule, unsigned basis, bool needs_citation)
{
    basis = basis_of(turn, rule, basis);
    if (needs_citation)
        cite_step(turn, rule, basis);
    turn->basis |= basis | turn->uncited_basis;
    turn->uncited_basis = turn->next_citation.basis = 0;
}

UMP_RARE static bool cite_in_full(ump_turn *turn, const char *rule, unsigned basis)
{
    begin_step(turn, rule, basis, turn->working);
    return turn->working && open_step(turn);
}

/* Odds and simulations come here for every step, with no working and seldom a citation given ahead.
 */
bool ump_cite(ump_turn *turn, const char *rule, unsigned basis)
{
    if (turn->status != UMP_RESOLVED)
        return false;
    if (!ump_cites_briefly(turn))
        return cite_in_full(turn, rule, basis);
    ump_cite_briefly(turn, rule, basis);
    return false;
}

void ump_step(ump_turn *turn, const char *format, ...)
{
    if (turn->step_count == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&turn->step_text, format, arguments);
    va_end(arguments);
    ump_text_capitalize(&turn->step_text, turn->steps[turn->step_count - 1].text);
    if (turn->step_text.failed)
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
}

ump_next ump_forbid(ump_turn *turn, const char *rule, const char *format, ...)
{
    if (turn->status != UMP_RESOLVED)
        return UMP_DONE;
    /* What any rules take for granted is still not in the author's words. */
    begin_step(turn, rule, turn->in_game_code && !rule ? UMP_READING : 0, true);
    bool is_step = turn->working && open_step(turn);
    if (!ump_turn_stop(turn, UMP_NOT_ALLOWED))
        return UMP_DONE;
    turn->stop.citation = turn->last_citation;
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&turn->stop.reason, format, arguments);
    va_end(arguments);
    if (is_step)
        ump_step(turn, "%s", ump_text_string(&turn->stop.reason));
    if (turn->stop.reason.failed || turn->step_text.failed) {
        turn->status = UMP_FAILED;
        turn->stop.code = UMP_ERROR_MEMORY;
    }
    return UMP_DONE;
}
