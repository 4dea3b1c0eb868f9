/* The words of an `umpire` command that shows what a diff has found, quoted for a shell. */
#ifndef UMP_STUDY_COMMAND_LINE_H
#define UMP_STUDY_COMMAND_LINE_H

#include "rules/changes.h"

/* Appends each word of a request after a space. */
void ump_write_shell_words(const char *words, ump_text *text);

/* Appends the option that loads a user's own ruleset, if it came from a file. */
void ump_write_rules_option(const ump_rules *rules, ump_text *text);

/* Appends the options that compare the rules in force with one change more. Nothing if they
 * cannot be typed, as a variant that was given as text cannot. */
void ump_write_against_options(const ump_change_list *in_force, const ump_change_list *against,
                               ump_text *text);

#endif
