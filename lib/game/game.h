/* A game: its plan, its position, and the journal that leads to it. */
#ifndef UMP_GAME_GAME_H
#define UMP_GAME_GAME_H

#include "base/grid.h"
#include "game/plan.h"

#include <stdio.h>
#include <umpire/game.h>

/* The version of scenarios and of journals. */
enum { UMP_GAME_FORMAT = 1 };
enum { UMP_AUTO_TURNS = 50 };

/* A value that an order changed, as it was before. `unit` is -1 for the position's own. */
typedef struct ump_former {
    int unit, index, value;
} ump_former;

/* An order that still stands. */
typedef struct ump_standing {
    int line;    /* in the journal, from 1 */
    int offset;  /* of that line in the journal's text */
    int formers; /* the first of its former values */
    int turn, phase, active;
} ump_standing;

/* An order that was taken back. */
typedef struct ump_undone {
    int offset; /* of its line in the journal's text */
    int first_face, face_count;
} ump_undone;

struct ump_game {
    ump_rules *rules;
    ump_plan plan;
    char *name;   /* its place in errors */
    bool in_file; /* `name` is its path */

    json_t *header; /* the journal's first line, which holds every string of the position */
    json_t *unit_numbers;
    ump_grid origins; /* while it is being set up: one row, with each unit's place in its file */
    uint64_t seed;
    int turn_limit; /* 0 for none */
    ump_board board;
    ump_position position;
    ump_option side_options[3]; /* the two sides, and a draw */

    ump_text journal; /* every whole line */
    long file_size;   /* how much of the file that is */
    int line_count;
    ump_standing *orders;
    int order_count, order_capacity;
    ump_former *formers;
    int former_count, former_capacity;
    ump_undone *undone; /* by the latest run of undos, the earliest order last */
    int undone_count, undone_capacity;
    int *undone_faces;
    int undone_face_count, undone_face_capacity;
    int orders_since_undo;
    ump_text warning;
    int lasting_warning; /* how much of that outlasts the next reading of the file */
    bool reads_record;   /* values come from a journal, which another version may have written */
    bool has_strays;     /* and it held one that this version does not take */
};

/* values.c: the values of units and of the position, by name. */

/* The number of a unit's values, or of the position's if `unit` is NULL. */
int ump_value_count(const ump_game *game, const ump_unit *unit);

/* NULL for a value that is written with the one before it. */
const char *ump_value_name(const ump_game *game, const ump_unit *unit, int index);

/* What the value is until something sets it. */
int ump_value_default(const ump_game *game, const ump_unit *unit, int index);

/* Finds a value by its name or an alias. -1, with an error, if there is none. */
int ump_find_value(const ump_game *game, const ump_unit *unit, const char *name, const char *where,
                   ump_error **error);

/* Sets a value from text. Empty text unsets what may be unset. */
bool ump_set_value(const ump_game *game, ump_position *position, ump_unit *unit, int index,
                   const char *text, const char *where, ump_error **error);

json_t *ump_one_value_json(const ump_game *game, const ump_position *position, const ump_unit *unit,
                           int index);

/* An object of the values that differ from `before`, or from the defaults if that is NULL. */
json_t *ump_values_json(const ump_game *game, const ump_position *position, const ump_unit *unit,
                        const int *before);

/* Sets each value that the object names, apart from the keys in `others`, which ends with NULL. */
void ump_read_values(ump_game *game, ump_position *position, ump_unit *unit, const ump_node *object,
                     const char *const *others);

/* Brings any value that an old journal left out of range to the nearest that the hooks expect. */
void ump_clamp_values(const ump_game *game, ump_position *position);

/* What differs between the game's position and another: {"game": {...}, "units": {NAME: {...}}}. */
json_t *ump_effects_json(const ump_game *game, const ump_position *after);

/* state_hash.c: in hexadecimal. */
json_t *ump_state_hash_json(const ump_game *game);

/* scenario.c */

/* What is wrong with the name of a unit or a side, or NULL. */
const char *ump_unit_name_fault(const char *name);

/* Sets a unit's values to their defaults, or the position's if `unit` is NULL. */
void ump_reset_values(const ump_game *game, ump_position *position, ump_unit *unit);

/* Every value of one of the game's units, with its name and side, or of its position. */
json_t *ump_all_values_json(const ump_game *game, const ump_unit *unit);

/* Builds the board, the sides and the units from a scenario, which must outlive the game. */
void ump_read_scenario(ump_game *game, const ump_node *scenario);

/* The scenario with every value of the position as it now stands. */
json_t *ump_scenario_json(const ump_game *game, json_t *scenario);

/* board_file.c */
void ump_read_board(ump_game *game, const ump_node *node);

/* roster.c: a roster in CSV as a scenario, with each cell checked. NULL with an error. */
json_t *ump_read_roster(ump_game *game, const char *name, const char *text, ump_error **error);

/* recorded_rules.c: adds to `warning` if part of a variant had to be left out. */
ump_rules *ump_recorded_rules(const ump_catalog *catalog, const char *journal, json_t *header,
                              ump_text *warning, ump_error **error);

/* journal.c */

uint64_t ump_hash(const char *bytes, size_t size);

/* Appends a line to `lines`, with its checksum. Takes over `line`. */
void ump_write_line(json_t *line, ump_text *lines);

/* Parses one line and checks its sum. NULL if it is damaged. */
json_t *ump_parse_line(const char *start, size_t length);

/* Fails at `node` if a journal leaves the unit as no order could, since the hooks trust it. */
void ump_check_recorded_unit(const ump_game *game, const ump_unit *unit, const ump_node *node);

/* Told of each order or undo before it is applied. False stops the reading. */
typedef bool ump_line_fn(void *context, ump_game *game, json_t *line);

/* Applies whole lines of text to the game and adds them to its journal. `*used` gets how many
 * bytes were whole lines: anything after them is a torn last line. */
bool ump_read_lines(ump_game *game, const char *text, size_t size, size_t *used, ump_line_fn *visit,
                    void *context, ump_error **error);

/* Puts back what the orders changed, from one former value on. */
void ump_restore(const ump_game *game, int first_former, ump_position *position);

/* The line that starts at an offset in the journal's text. */
json_t *ump_line_at(const ump_game *game, int offset);

/* The line of an order that stands. */
json_t *ump_standing_line(const ump_game *game, int order);

/* open.c: a game in memory, from its journal. With `rules`, it borrows those in place of the
 * journal's own. */
ump_game *ump_game_from_text(const ump_catalog *catalog, const ump_rules *rules, const char *name,
                             const char *text, size_t size, ump_line_fn *visit, void *context,
                             ump_error **error);

/* Adds a sentence, unless it is empty, to what the game warns of for as long as it is open. */
void ump_game_warn(ump_game *game, const char *sentence);

/* store.c: the journal's file. */

typedef struct ump_writer {
    ump_game *game;
    FILE *file;       /* locked; NULL for a game in memory */
    int saved_length; /* of the journal, as it is on disk */
    int news;         /* lines that other programs had added since the game last looked */
    bool spoilt;      /* a line was only partly applied */
    bool syncs_later; /* with ump_sync_journal, once for many lines */
} ump_writer;

/* Takes the lock, and catches up with any other writer. */
bool ump_writer_begin(ump_writer *writer, ump_game *game, ump_error **error);

/* Adds a line to the game in memory. Takes over `line`. */
bool ump_writer_add(ump_writer *writer, json_t *line, ump_error **error);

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

#endif
