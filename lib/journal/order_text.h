/* Orders as an umpire types them. */
#ifndef UMP_JOURNAL_ORDER_TEXT_H
#define UMP_JOURNAL_ORDER_TEXT_H

#include "scenario/battle.h"

/* read_order.c */

/* Reads an order. `spelt`, unless it is NULL, gets the same words with each unit's name in full.
 * After a fault the order holds what could be read, and its verb may be -1. */
bool ump_read_order(const ump_position *position, const char *text, ump_order *order,
                    ump_text *spelt, ump_error **error);

/* -1, with an error, if there is none of that name. */
int ump_find_verb(const ump_plan *plan, const char *name, ump_error **error);

/* Adds KEY=TEXT to a `set` of the unit, or of the game if that is NULL. */
bool ump_read_assignment(ump_order *order, const ump_unit *unit, const char *key, const char *text,
                         ump_error **error);

/* Names the unit, or the formation, that a word stands for. False if it is neither. */
bool ump_name_units(const ump_position *position, const char *word, bool are_targets,
                    ump_order *order, ump_error **faults);

/* umpires_words.c: reads the words of one of the umpire's own orders, which are in one row. */
void ump_read_umpires_order(const ump_position *position, const ump_grid *words, ump_order *order,
                            ump_error **faults);

/* shorthand.c */

typedef bool ump_name_test(const char *name, const char *word);

/* The whole of a name's first word, or the number that it starts with: 95 for the 95th Rifles. */
ump_name_test ump_is_first_word;

/* That, or three or more letters from the start of any of its words. */
ump_name_test ump_shortens;

/* How many units' names pass the test. `*last` gets the last such unit, if there is any. */
int ump_count_fitting(const ump_position *position, const char *word, ump_name_test *fits,
                      int *last);

/* The unit that has this name, in any letter case, or -1. */
int ump_unit_called(const ump_position *position, const char *word);

/* The unit that a word names or is short for, or -1 unless there is exactly one. */
int ump_unit_meant(const ump_position *position, const char *word);

/* Fails for a word that is no unit's name, with those that it may be meant for. */
bool ump_fail_unit(const ump_position *position, const char *word, const char *where,
                   ump_error **error);

/* Whether a word that is no unit's whole name is a place, where it could also be short for one. */
bool ump_means_place(const ump_position *position, const char *word);

/* Makes one word of each "Marker B2" among words that are in one row. */
void ump_join_marker_names(const ump_position *position, ump_grid *words);

/* Replaces the words, which are in one row, that are short for a unit's name. */
void ump_spell_out_units(const ump_position *position, const ump_verb *verb, ump_grid *words);

/* write_order.c: appends the text that ump_read_order reads as this order. */
void ump_write_order(const ump_position *position, const ump_order *order, ump_text *text);

#endif
