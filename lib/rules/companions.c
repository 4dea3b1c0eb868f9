/* The parts of a user's file that may stand in files beside it: grids, scripts and worked cases. */
#include "io/csv.h"
#include "io/platform.h"
#include "io/sheet.h"
#include "rules/declare.h"

#include <stdlib.h>

void ump_write_path_beside(const char *path, const char *file, ump_text *text)
{
    bool absolute = file[0] == '/' || (file[0] && file[1] == ':');
    size_t folder = absolute ? 0 : strlen(path);
    while (folder > 0 && path[folder - 1] != '/' && path[folder - 1] != '\\')
        folder--;
    ump_text_write(text, path, folder);
    ump_text_put(text, file);
}

bool ump_read_companion_grid(const ump_node *node, const char *path, ump_text *name, ump_grid *grid)
{
    const char *text = json_string_value(node->json);
    if (text && !strchr(text, '\n')) {
        if (!path)
            return ump_node_fail(
                node, "names a file, but does not stand in one itself. Put the chart's rows here");
        ump_write_path_beside(path, text, name);
        if (name->failed)
            return ump_fail_memory(node->faults);
        return ump_csv_read(ump_text_string(name), NULL, 0, grid, node->faults);
    }
    ump_node_where(node, name);
    if (text)
        return ump_csv_read(ump_text_string(name), text, strlen(text), grid, node->faults);
    return ump_grid_from_json(node, grid);
}

static json_t *lines_json(const char *text)
{
    json_t *lines = json_array();
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        ump_json_push(&lines, json_stringn(text, length));
        text += length;
        text += text[0] == '\r' && text[1] == '\n' ? 2 : *text != '\0';
    }
    return lines;
}

static json_t *named_text_json(const char *name, const ump_node *lines)
{
    ump_text text = {0};
    for (int i = 0; i < (int)json_array_size(lines->json); i++) {
        ump_node line = ump_node_element(lines, i);
        ump_text_put(&text, ump_node_string(&line));
        ump_text_put(&text, "\n");
    }
    ump_node_within(lines, (size_t)text.length, UMP_LONGEST_SCRIPT, "bytes");
    ump_text label = {0};
    ump_text_add(&label, "%s", name);
    json_t *named = json_object();
    ump_json_set(&named, "name", ump_json_from_text(&label));
    ump_json_set(&named, "text", ump_json_from_text(&text));
    return named;
}

bool ump_check_in_folder(const ump_node *node, const char *file)
{
    return (*file != '/' && *file != '\\' && !strchr(file, ':') && !strstr(file, "..")) ||
           ump_node_fail(node, "must name a file in this one's folder");
}

static json_t *read_file(const ump_declaring *declaring, const ump_node *node, const char *file)
{
    if (!declaring->path)
        ump_node_fail(
            node,
            "names a file, but does not stand in one itself. Give a list of its lines, in [ ]");
    if (!declaring->path || !ump_check_in_folder(node, file))
        return NULL;
    ump_text path = {0};
    ump_write_path_beside(declaring->path, file, &path);
    char *text = path.failed ? NULL : ump_read_text(path.bytes, NULL, 0, node->faults);
    json_t *named = NULL;
    if (text) {
        ump_node lines = *node;
        lines.json = lines_json(text);
        named = lines.json ? named_text_json(path.bytes, &lines) : NULL;
        ump_declare_put(declaring, declaring->root->json, node->key, lines.json);
    }
    free(text);
    ump_text_end(&path, node->faults);
    return named;
}

/* Its name and text. NULL if there is a fault, or no memory. */
static json_t *read_lines(const ump_declaring *declaring, const ump_node *node)
{
    if (json_is_string(node->json) && node->key)
        return read_file(declaring, node, json_string_value(node->json));
    if (!json_is_array(node->json)) {
        ump_node_fail(node, "must be the name of a file, or a list of lines");
        return NULL;
    }
    ump_text name = {0};
    ump_node_where(node, &name);
    json_t *named = name.failed ? NULL : named_text_json(name.bytes, node);
    ump_text_free(&name);
    return named;
}

static void add_script(const ump_declaring *declaring, const ump_node *node)
{
    json_t *scripts = json_incref(json_object_get(declaring->document, "scripts"));
    scripts = scripts ? scripts : json_array();
    ump_node_within(node, json_array_size(scripts) + 1, UMP_MOST_SCRIPTS,
                    "scripts, with those in force");
    ump_json_push(&scripts, read_lines(declaring, node));
    if (scripts || !*node->faults)
        ump_declare_put(declaring, declaring->document, "scripts", scripts);
}

/* A list of lists is several scripts, as when stacked variants are saved as one. */
void ump_declare_script(const ump_declaring *declaring)
{
    ump_node node = ump_node_member(declaring->root, "script");
    bool are_several = json_is_array(json_array_get(node.json, 0));
    for (int i = 0; are_several && !*node.faults && i < (int)json_array_size(node.json); i++) {
        ump_node one = ump_node_element(&node, i);
        add_script(declaring, &one);
    }
    if (node.json && !are_several)
        add_script(declaring, &node);
}

void ump_declare_cases(const ump_declaring *declaring)
{
    static const char usual[] = "cases.txt";
    ump_node node = ump_node_member(declaring->root, "cases");
    ump_text path = {0};
    if (!node.json && declaring->path)
        ump_write_path_beside(declaring->path, usual, &path);
    FILE *file = path.length && !path.failed ? ump_open_file(path.bytes, "rb") : NULL;
    bool is_there = file && fclose(file) == 0;
    ump_text_end(&path, node.faults);
    if (!node.json && !is_there)
        return;
    json_t *cases = is_there ? read_file(declaring, &node, usual) : read_lines(declaring, &node);
    if (cases || !*node.faults)
        ump_declare_put(declaring, declaring->document, "cases", cases);
}
