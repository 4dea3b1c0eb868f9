/* The commands for the author of a ruleset: new and pack. */
#include "cli.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 4096, LONGEST_ID = 41 };

/* The folder's own name, made into one word. */
static void id_for(const char *folder, char id[LONGEST_ID])
{
    size_t end = strlen(folder);
    while (end && strchr("/\\", folder[end - 1]))
        end--;
    size_t start = end;
    while (start && !strchr("/\\", folder[start - 1]))
        start--;
    size_t length = 0;
    for (; start < end && length < LONGEST_ID - 1; start++) {
        unsigned char letter = (unsigned char)folder[start];
        if (letter >= 0x80)
            id[length++] = (char)letter;
        else if (isalnum(letter))
            id[length++] = (char)tolower(letter);
        else if (length && id[length - 1] != '-')
            id[length++] = '-';
    }
    id[length - (length && id[length - 1] == '-')] = '\0';
}

static bool is_taken(const struct session *session, const char *id)
{
    bool taken = !*id || find_command((const char *[]){id, NULL}) || same_word(id, "game") ||
                 same_word(id, "help");
    for (size_t i = 0; ump_catalog_id(session->catalog, i); i++)
        taken |= same_word(ump_catalog_id(session->catalog, i), id);
    return taken;
}

/* A starter gives its own name as its id, and in the commands that its comments show. */
static bool write_renamed(FILE *file, const char *text, const char *starter, const char *id)
{
    static const char *const leads[] = {"\"id\": \"", "umpire ", "umpire odds ", "umpire test ",
                                        "umpire describe "};
    for (const char *at = text; (at = strstr(at, starter)); at += strlen(starter)) {
        for (int i = 0; i < LENGTH(leads); i++) {
            size_t lead = strlen(leads[i]);
            if ((size_t)(at - text) < lead || strncmp(at - lead, leads[i], lead) != 0)
                continue;
            (void)fprintf(file, "%.*s%s", (int)(at - text), text, id);
            text = at + strlen(starter);
        }
    }
    return fputs(text, file) >= 0;
}

static bool write_files(struct session *session, const char *folder, const ump_starter *starter,
                        const char *id)
{
    char path[LONGEST_PATH];
    for (int writing = 0; writing < 2; writing++) {
        for (const ump_file *file = starter->files; file->name; file++) {
            (void)snprintf(path, sizeof path, "%s/%s", folder, file->name);
            FILE *opened = open_file(path, writing ? "wb" : "rb");
            bool written =
                writing && opened && write_renamed(opened, file->text, starter->name, id);
            written &= opened && fclose(opened) == 0;
            if (!writing && opened)
                return fail(session, path,
                            "exists already. Nothing was written. Choose another folder");
            if (writing && !written)
                return fail(session, path, "cannot be written: %s", strerror(errno));
        }
    }
    return true;
}

static const ump_starter *choose_starter(struct session *session)
{
    char names[512] = "";
    const char *wanted = option(session, LIKE);
    for (size_t i = 0; ump_starter_at(i); i++) {
        if (wanted && same_word(wanted, ump_starter_at(i)->name))
            return ump_starter_at(i);
        append(names, sizeof names, i ? ", " : "", ump_starter_at(i)->name);
        append(names, sizeof names, " (", ump_starter_at(i)->help);
        append(names, sizeof names, "", ")");
    }
    if (wanted)
        fail(session, "--like",
             "'%.80s' is not a ruleset to start from. Choose from: %s. To change one "
             "that comes with Umpire, write a variant",
             wanted, names);
    else
        fail(session, "--like", "is needed. Choose from: %s", names);
    return NULL;
}

int run_new(struct session *session, const char *const *words)
{
    const ump_starter *starter = choose_starter(session);
    const char *folder = words[0];
    char id[LONGEST_ID + sizeof "my-"];
    id_for(folder, id);
    if (is_taken(session, id)) {
        char plain[LONGEST_ID];
        (void)snprintf(plain, sizeof plain, "%.37s", *id ? id : "rules");
        (void)snprintf(id, sizeof id, "my-%s", plain);
    }
    if (starter && (strlen(folder) > LONGEST_PATH / 2 || !make_folder(folder)))
        fail(session, folder, "cannot be made: %s",
             strerror(strlen(folder) > LONGEST_PATH / 2 ? ENAMETOOLONG : errno));
    if (!starter || session->error || !write_files(session, folder, starter, id))
        return EXIT_BAD_INPUT;
    const char *quote = strpbrk(folder, " '&()") ? "\"" : "";
    printf("Made the ruleset '%s', with these files:\n", id);
    for (const ump_file *file = starter->files; file->name; file++)
        printf("  %s\n", file->name);
    printf("\nTry it, and check it after each change:\n"
           "  umpire describe %s --rules %s%s%s\n  umpire check %s%s%s\n",
           id, quote, folder, quote, quote, folder, quote);
    return EXIT_DONE;
}

int run_pack(struct session *session, const char *const *words)
{
    return finish(ump_catalog_pack(session->catalog, words[0], &session->error), UMP_RESOLVED);
}
