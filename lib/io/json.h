/* JSON in and out, on jansson. */
#ifndef UMP_IO_JSON_H
#define UMP_IO_JSON_H

#include "base/error.h"

#include <jansson.h>

/* Building. Each of these takes over `value`. If either argument is NULL or memory runs out, the
 * container is released and set to NULL, so one check at the end covers a whole document. */
void ump_json_set(json_t **object, const char *key, json_t *value);
void ump_json_push(json_t **array, json_t *value);

/* Sets a string, unless it is NULL or empty. */
void ump_json_set_text(json_t **object, const char *key, const char *text);

/* A string from a scratch text, which is freed. */
json_t *ump_json_from_text(ump_text *text);

/* An integer if the value is whole. */
json_t *ump_json_number(double value);
json_t *ump_json_ints(const int *values, int count);
json_t *ump_json_names(ump_names names);

/* A member's string, or "". */
const char *ump_json_text(json_t *object, const char *key);

/* Appends a document, and releases it. The flags are JSON_COMPACT, JSON_INDENT and JSON_SORT_KEYS.
 */
void ump_json_append(json_t *document, size_t flags, ump_text *text);

/* Appends a string, in quotes. */
void ump_json_write_string(const char *string, ump_text *text);

/* Writes a document, with a closing newline, and releases it. */
char *ump_json_write(json_t *document, bool indented, ump_error **error);

/* Fails for text that is nested too deeply or has too many values, before it takes any memory. */
bool ump_json_within_limits(const char *where, const char *text, size_t size, ump_error **error);

/* As json_loadb, which must not be called: it is not safe beside a thread in another locale. A text
 * that holds a real may not repeat a key, whatever the flags. */
json_t *ump_json_loadb(const char *text, size_t size, size_t flags, json_error_t *fault);

/* Parses UTF-8 text. `name` is its place in an error, which also gives the line and column. */
json_t *ump_json_read(const char *name, const char *text, ump_error **error);

#endif
