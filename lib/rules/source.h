/* A user's own ruleset: a rules.json with an id and a script. */
#ifndef UMP_RULES_SOURCE_H
#define UMP_RULES_SOURCE_H

#include "rules/catalog.h"
#include "rules/model.h"

/* Whether a JSON file is a ruleset, and not a variant. */
bool ump_is_source(json_t *json);

/* Appends the path itself, or that of the rules.json in it if it is a folder. */
void ump_write_source_path(const char *path, ump_text *text);

/* Compiles one, and runs none of its script. Takes over `source`. `name` is its place in errors,
 * and it may name other files only if that `is_path`. */
ump_rules *ump_compile_source_json(const ump_catalog *catalog, const char *name, json_t *source,
                                   bool is_path, ump_error **error);

/* The same from a file or text, as ump_catalog_add_rules takes them, with lines in its faults. */
ump_rules *ump_read_source(const ump_catalog *catalog, const char *name, const char *text,
                           size_t size, ump_error **error);

/* The ruleset as one file, or NULL if it is written in C. */
json_t *ump_source_of(const ump_rules *rules);

/* The rules that these were made from, before any change. */
ump_rules *ump_original_rules(const ump_rules *rules, ump_error **error);

#endif
