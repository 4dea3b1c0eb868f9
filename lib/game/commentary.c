/* All that is put into words as an order is carried out. Nothing ever reads them back, and a silent
 * referee writes none. */
#include "game/declared.h"

#include "base/words.h"
#include "board/places.h"
#include "resolve/ruling.h"

ump_text *ump_scratch(ump_referee *referee)
{
    ump_text *text = &referee->scratch[referee->next_scratch];
    referee->next_scratch = (referee->next_scratch + 1) % UMP_SCRATCH_TEXTS;
    ump_text_cut(text, 0);
    text->failed = false;
    return text;
}

const char *ump_scratch_words(ump_referee *referee, const ump_text *text)
{
    if (text->failed)
        ump_referee_run_out(referee);
    return ump_text_string(text);
}

const char *ump_place_name(ump_play *play, ump_place place)
{
    ump_referee *referee = ump_referee_of(play);
    ump_text *text = ump_scratch(referee);
    if (referee->commentary != UMP_SILENT)
        ump_write_place(play->board, place, text);
    return ump_scratch_words(referee, text);
}

const char *ump_facing_name(ump_play *play, int facing)
{
    ump_referee *referee = ump_referee_of(play);
    ump_text *text = ump_scratch(referee);
    if (referee->commentary != UMP_SILENT)
        ump_write_facing(play->board, facing, text);
    return ump_scratch_words(referee, text);
}

/* Each name is quoted as in an order, so that the list can be read. */
const char *ump_group_names(ump_play *play, const ump_group *group)
{
    ump_referee *referee = ump_referee_of(play);
    ump_text *text = ump_scratch(referee);
    for (int i = 0; referee->commentary != UMP_SILENT && i < group->count; i++) {
        ump_text_put(text, i ? " " : "");
        ump_write_word(group->units[i]->name, text);
    }
    return ump_scratch_words(referee, text);
}

static void add_sentence(ump_play *play, ump_text *text, const char *format, va_list arguments)
{
    if (ump_referee_of(play)->commentary != UMP_SILENT)
        ump_text_addv(ump_text_next_sentence(text), format, arguments);
}

void ump_announce(ump_play *play, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_sentence(play, &ump_referee_of(play)->verdict, format, arguments);
    va_end(arguments);
}

void ump_warn(ump_play *play, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_sentence(play, &ump_referee_of(play)->warning, format, arguments);
    va_end(arguments);
}

static const char *reason(ump_play *play, const char *format, va_list arguments)
{
    ump_referee *referee = ump_referee_of(play);
    ump_text *why = ump_scratch(referee);
    if (referee->commentary >= UMP_TELL_REASONS && !ump_stopped(play))
        ump_text_addv(why, format, arguments);
    return ump_scratch_words(referee, why);
}

static void refuse(ump_play *play, const char *rule, const char *why, const char *remedy)
{
    if (*why)
        ump_forbid(play->run, rule, "%s%s", why, remedy);
    else
        ump_turn_stop(play->run, UMP_NOT_ALLOWED);
}

ump_next ump_refuse(ump_play *play, const char *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    refuse(play, rule, reason(play, format, arguments), "");
    va_end(arguments);
    return UMP_DONE;
}

void ump_out_of_turn(ump_play *play, const char *rule, const char *format, ...)
{
    ump_referee *referee = ump_referee_of(play);
    va_list arguments;
    va_start(arguments, format);
    const char *why = reason(play, format, arguments);
    va_end(arguments);
    if (referee->order && referee->order->anyway) {
        referee->overrules = true;
        UMP_EXPLAIN(play, ump_by_umpire(play->run), "The umpire allows it, though %s", why);
    } else {
        refuse(play, rule, why, ". Add 'anyway' to overrule that");
    }
}

ump_next ump_malformed(ump_play *play, const char *format, ...)
{
    const ump_verb *verb = ump_referee_of(play)->verb;
    va_list arguments;
    va_start(arguments, format);
    const char *why = reason(play, format, arguments);
    va_end(arguments);
    ump_turn_fail(play->run, UMP_ERROR_VALUE, "%s%s%s", why, verb ? ". Its form is: " : "",
                  verb ? verb->own.example : "");
    return UMP_DONE;
}

void ump_write_matchup(const ump_unit *unit, const ump_unit *target, ump_text *text)
{
    ump_text_put(text, unit ? unit->name : "");
    ump_text_put(text, unit && target ? " against " : "");
    ump_text_put(text, target ? target->name : "");
}

/* Journals hold verdicts, and those of a game that is not declared name only the first unit. */
static void write_party(const ump_referee *referee, const ump_unit *first, const ump_group *group,
                        ump_text *text)
{
    bool is_joint =
        group->count > 1 && group->units[0] == first && ump_is_declared_game(&referee->play);
    ump_text_put(text, first ? first->name : "");
    for (int i = 1; is_joint && i < group->count; i++)
        ump_text_add(text, "%s%s", i + 1 < group->count ? ", " : " and ", group->units[i]->name);
}

static void write_parties(const ump_referee *referee, ump_text *text)
{
    write_party(referee, referee->asked_unit, &referee->play.units, text);
    ump_text_put(text, referee->asked_unit && referee->asked_target ? " against " : "");
    write_party(referee, referee->asked_target, &referee->play.targets, text);
}

static void write_heading(const ump_referee *referee, ump_text *text)
{
    write_parties(referee, text);
    ump_text_put(text, referee->asked_unit || referee->asked_target ? ": " : "");
}

void ump_tell_request(ump_referee *referee)
{
    if (!ump_cite(&referee->turn, NULL, 0))
        return;
    ump_text *words = ump_scratch(referee);
    write_heading(referee, words);
    ump_text_put(words, referee->asked.action->name);
    ump_request_write(&referee->asked, words);
    ump_step(&referee->turn, "%s", ump_scratch_words(referee, words));
}

void ump_tell_thrower(ump_referee *referee)
{
    ump_text *thrower = &referee->thrower;
    if (referee->commentary < UMP_TELL_REASONS || !(referee->asked_unit || referee->asked_target))
        return;
    ump_text_cut(thrower, 0);
    thrower->failed = false;
    ump_text_add(thrower, "%s (", referee->turn.stop.thrower);
    write_parties(referee, thrower);
    ump_text_put(thrower, ")");
    referee->turn.stop.thrower = ump_scratch_words(referee, thrower);
}

void ump_tell_outcome(ump_referee *referee, const int *outcome)
{
    const ump_action_def *action = referee->asked.action;
    if (referee->commentary == UMP_SILENT)
        return;
    write_heading(referee, ump_text_next_sentence(&referee->verdict));
    ump_write_outcome(action->fields, action->field_count, outcome, &referee->verdict);
}

void ump_tell_lapse(ump_referee *referee, const ump_referee *refused)
{
    ump_text *words = ump_scratch(referee);
    if (referee->commentary != UMP_SILENT) {
        write_heading(refused, words);
        ump_text_add(words, "%s lapses, since a house rule forbids it: %s",
                     refused->asked.action->name, ump_text_string(&refused->turn.stop.reason));
    }
    const char *said = ump_scratch_words(referee, words);
    UMP_EXPLAIN(&referee->play, ump_by_umpire(&referee->turn), "%s", said);
    ump_announce(&referee->play, "%s", said);
}
