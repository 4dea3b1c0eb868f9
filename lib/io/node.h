/* Checked reading of a JSON document. jansson keeps no positions, so a node remembers its path.
 * A getter that finds the wrong thing adds a fault and returns its fallback, so that one pass
 * reports everything that is wrong with a file. */
#ifndef UMP_IO_NODE_H
#define UMP_IO_NODE_H

#include "base/value.h"
#include "io/json.h"

typedef struct ump_node {
    json_t *json; /* NULL if the member is absent */
    const struct ump_node *parent;
    const char *key; /* the file's name at the root; NULL in an array */
    int index;
    ump_error **faults; /* never NULL */
} ump_node;

ump_node ump_node_root(json_t *json, const char *name, ump_error **faults);
ump_node ump_node_member(const ump_node *node, const char *key);
ump_node ump_node_element(const ump_node *node, int index);

/* Steps to the next member of an object. Start from `ump_node member = {0}`. */
bool ump_node_next(const ump_node *node, ump_node *member);

/* Appends the node's place, as "file: a.b[2]". */
void ump_node_where(const ump_node *node, ump_text *where);

/* These add a fault at the node's place, and return false. */
bool ump_node_fail(const ump_node *node, const char *format, ...) UMP_PRINTF(2);
bool ump_node_fail_unknown(const ump_node *node, const char *kind, const char *given,
                           ump_names valid);

/* Fails if `count` of some `things`, such as "rows", is beyond the limit. */
bool ump_node_within(const ump_node *node, size_t count, int limit, const char *things);

/* Requires an object with no keys but `allowed`, which ends with NULL. */
bool ump_node_only(const ump_node *node, const char *const *allowed);

/* In such a list, the keys after this are the library's own, and no message offers them. */
#define UMP_INNER_KEYS ""

/* A member that holds text. */
const char *ump_node_text(const ump_node *node, const char *key, const char *fallback);

/* The node's own text, or "" with a fault if it has none. */
const char *ump_node_string(const ump_node *node);

bool ump_node_flag(const ump_node *node, const char *key);

/* The place among `valid` of the name that a member holds. */
int ump_node_pick(const ump_node *node, const char *key, ump_names valid, int fallback);

/* Reads the node as a value of the given kind. null is UMP_UNSET where that is allowed. */
bool ump_node_value(const ump_node *node, const ump_spec *spec, int *value);

/* Appends a string, number or boolean as text. False for anything else. */
bool ump_node_scalar(const ump_node *node, ump_text *text);

#endif
