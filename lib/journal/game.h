/* A game: a battle, and the journal that leads to where it stands. */
#ifndef UMP_JOURNAL_GAME_H
#define UMP_JOURNAL_GAME_H

#include "scenario/values.h"

#include <stdio.h>
#include <umpire/game.h>

/* An order that still stands. */
typedef struct ump_standing {
    int line;         /* in the journal, from 1 */
    int offset;       /* of that line in the journal's text */
    int first_change; /* in the game's history */
    int turn, phase, active;
} ump_standing;

/* An order that was taken back. */
typedef struct ump_undone {
    int offset; /* of its line in the journal's text */
    int first_face, face_count;
} ump_undone;

struct ump_game {
    ump_battle battle;
    ump_rules *rules; /* NULL if the battle's are borrowed */
    bool in_file;     /* the battle's name is its path */
    json_t *header;   /* the journal's first line, which holds the scenario */
    uint64_t seed;
    bool has_system_dice;

    ump_text journal; /* every whole line */
    long file_size;   /* how much of the file that is */
    int line_count;
    ump_standing *orders;
    int order_count, order_capacity;
    ump_value_changes history; /* of the orders that stand */
    ump_undone *undone;        /* by the latest run of undos, the earliest order last */
    int undone_count, undone_capacity;
    int *undone_faces;
    int undone_face_count, undone_face_capacity;
    int orders_since_undo;
};

/* state_hash.c: in hexadecimal. */
json_t *ump_state_hash_json(const ump_position *position);

/* effects.c: {"game": {...}, "units": {NAME: {...}}}, for the changes that lead to `after`. */
void ump_write_effects(const ump_position *after, const ump_value_changes *changes, ump_text *text);
json_t *ump_effects_json(const ump_position *after, const ump_value_changes *changes);

/* Makes a line's changes to the game, and adds them to its history. */
void ump_apply_effects(ump_game *game, const ump_node *line);

/* Fails at `node` if a journal leaves the unit as no order could, since the hooks trust it. */
void ump_check_recorded_unit(const ump_position *position, const ump_unit *unit,
                             const ump_node *node);

/* slips.c: warns of what an order of the umpire's, which the referee has just carried out on
 * the position, may not have been meant to do. */
bool ump_warn_of_slips(ump_referee *referee, const ump_position *position, ump_error **error);

/* recorded_rules.c: adds to `warning` if part of a variant had to be left out. */
ump_rules *ump_recorded_rules(const ump_catalog *catalog, const char *journal, json_t *header,
                              ump_text *warning, ump_error **error);

/* journal.c */

uint64_t ump_hash(const char *bytes, size_t size);

/* Appends a line to `lines`, with its checksum. Takes over `line`. */
void ump_write_line(json_t *line, ump_text *lines);

/* Ends a line that starts at `start` and lacks its closing brace. */
void ump_seal_line(ump_text *lines, int start);

/* A line's place in an error. */
enum { UMP_LINE_NAME = 512 };
void ump_name_line(const ump_game *game, int line, char name[UMP_LINE_NAME]);

/* Parses one line and checks its sum. NULL if it is damaged. */
json_t *ump_parse_line(const char *start, size_t length);

/* Told of each order or undo before it is applied. False stops the reading. */
typedef bool ump_line_fn(void *context, ump_game *game, json_t *line);

/* Ends each line of an amendment but the last, just before its sum. */
#define UMP_MORE_FOLLOWS ",\"more\":true"

/* Applies whole lines of text to the game and adds them to its journal. `*used` gets how many
 * bytes were whole lines: anything after them is a torn last line, or part of an amendment. */
bool ump_read_lines(ump_game *game, const char *text, size_t size, size_t *used, ump_line_fn *visit,
                    void *context, ump_error **error);

/* The same for one line that has just been made, whatever is to follow it. */
bool ump_read_new_line(ump_game *game, const ump_text *line, ump_error **error);

/* Notes that the journal's next line is an order, before its changes are made. */
bool ump_open_order(ump_game *game);

/* The dice of the journal's next line. */
bool ump_game_dice(const ump_game *game, ump_dice *dice, ump_error **error);

/* The line that starts at an offset in the journal's text. */
json_t *ump_line_at(const ump_game *game, int offset);

/* The line of an order that stands. */
json_t *ump_standing_line(const ump_game *game, int order);

/* What that order changed, borrowed from the game's history. */
ump_value_changes ump_changes_of(const ump_game *game, int order);

/* amend.c: the dice that a line records. */
ump_dice *ump_recorded_dice(json_t *line, ump_error **error);

/* The place among those that stand of the order on a line. -1, with the reason, if none is. */
int ump_find_standing(const ump_game *game, size_t line, ump_error **error);

/* open.c: the text that the options give, or else that of the shipped scenario or the file that
 * they name. The caller frees it. */
char *ump_scenario_text(const ump_catalog *catalog, const ump_game_options *options,
                        ump_error **error);

/* A game in memory, from its journal. With `rules`, it borrows those in place of the
 * journal's own. */
ump_game *ump_game_from_text(const ump_catalog *catalog, const ump_rules *rules, const char *name,
                             const char *text, size_t size, ump_line_fn *visit, void *context,
                             ump_error **error);

/* A game in memory with the same orders behind it, and its own dice from now on. */
ump_game *ump_game_fork(const ump_catalog *catalog, const ump_game *game, uint64_t seed,
                        ump_error **error);

/* store.c: the journal's file. */

typedef struct ump_writer {
    ump_game *game;
    FILE *file;       /* locked; NULL for a game in memory */
    int saved_length; /* of the journal, as it is on disk */
    int news;         /* lines that other programs had added since the game last looked */
    bool spoilt;      /* a line was only partly applied */
    bool syncs_later; /* with ump_sync_journal, once for many lines */

    /* For the next line: the line that it amends or redoes, or 0. */
    int amends, redoes;
    bool more_follows;
} ump_writer;

/* Takes the lock, and catches up with any other writer. */
bool ump_writer_begin(ump_writer *writer, ump_game *game, ump_error **error);

/* Puts what was added on disk, and lets go of the lock. If it cannot, or if `keep` is false, the
 * game and the file are left as they were. */
bool ump_writer_end(ump_writer *writer, bool keep, ump_error **error);

bool ump_sync_journal(const ump_game *game, ump_error **error);

bool ump_create_journal(ump_game *game, ump_error **error);

bool ump_check_journal_size(const char *name, size_t size, ump_error **error);

/* Reads a whole journal into `text`, as it is. */
bool ump_load_journal(const char *path, ump_text *text, ump_error **error);

/* Takes the game back to the first `length` bytes of its journal. */
void ump_rewind(ump_game *game, int length);

/* Notes a torn last line, which readers skip. */
void ump_warn_torn(ump_game *game);

/* record.c. Each adds a line to the game in memory. */

/* For an order that the referee has just carried out on the game's position. */
bool ump_record_order(ump_writer *writer, const ump_referee *referee, const char *words,
                      ump_error **error);

/* Carries out an order, and records it as `words` if it is resolved. With NULL `dice` the game
 * throws its own. */
ump_status ump_give_order(ump_writer *writer, ump_referee *referee, const ump_order *order,
                          const char *words, ump_dice *dice, ump_error **error);

/* Takes back the last order. */
bool ump_record_undo(ump_writer *writer, ump_error **error);

/* Where the game stood before its last `count` orders, and the effects that would take it back
 * there. The caller frees the position's units. */
bool ump_position_before(const ump_game *game, int count, ump_position *before);
json_t *ump_effects_of_undoing(const ump_game *game, int count);

#endif
