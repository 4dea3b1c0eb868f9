/* What a user declares, in a ruleset of his own or in a variant, made into the full form that is
 * compiled. He may leave out bases, types and wording, and may name files beside his own. */
#ifndef UMP_RULES_DECLARE_H
#define UMP_RULES_DECLARE_H

#include "base/grid.h"
#include "rules/compile.h"

typedef struct ump_declaring {
    json_t *document; /* that is added to */
    /* The user's file. Whatever it names is written into it, so that it comes out whole. */
    const ump_node *root;
    const char *path; /* of that file, or NULL if it is not one, and so may name none */
} ump_declaring;

/* The ruleset of rules that have no C. */
extern const ump_ruleset ump_scripted_ruleset;

/* Whether an object has a key that is the same name, however it is spelt. */
bool ump_is_declared(json_t *section, const char *name);

/* declare.c */

/* json_object_set_new, adding a fault if memory runs out. */
void ump_declare_put(const ump_declaring *declaring, json_t *object, const char *key,
                     json_t *value);

/* The same for text, unless the object has that member already. */
void ump_declare_default(const ump_declaring *declaring, json_t *object, const char *key,
                         const char *text);

/* Adds an object to a section of the document, with the user's basis unless it states one, and
 * takes it over. NULL, with a fault, if the name is taken or will not do. */
json_t *ump_declare_member(const ump_declaring *declaring, const char *section,
                           const ump_node *node, json_t *declaration);

/* Refuses a key of the section that could not be typed, or told from an earlier one. */
void ump_declare_check_names(const ump_node *owner, const char *section);

void ump_declare_figures(const ump_declaring *declaring);
void ump_declare_modifiers(const ump_declaring *declaring);

/* New actions, and new parameters of those that the document has. */
void ump_declare_actions(const ump_declaring *declaring);

/* declare_tables.c */
void ump_declare_tables(const ump_declaring *declaring);
void ump_declare_charts(const ump_declaring *declaring);

/* companions.c */

/* Reads a grid that is given as a file beside `path`, as CSV text, or as rows. `name` gains its
 * place in errors. */
bool ump_read_companion_grid(const ump_node *node, const char *path, ump_text *name,
                             ump_grid *grid);

/* Rules that are passed round must not draw on the rest of their reader's disk. */
bool ump_check_in_folder(const ump_node *node, const char *file);

/* Appends the path of a file beside `path`. */
void ump_write_path_beside(const char *path, const char *file, ump_text *text);

/* Adds the "script" of the user's file to the document's "scripts", if it has one. */
void ump_declare_script(const ump_declaring *declaring);

/* Adds its "cases", or else those of the usual file if there is one. */
void ump_declare_cases(const ump_declaring *declaring);

#endif
