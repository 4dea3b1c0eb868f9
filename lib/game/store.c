/* The journal's file. Lines are only ever added, under a lock, and are on disk before they count.
 */
#include "game/game.h"

#include "io/input.h"
#include "io/platform.h"

#include <errno.h>
#include <string.h>

enum { PART = 16384 };

bool ump_check_journal_size(const char *name, size_t size, ump_error **error)
{
    return size <= UMP_LARGEST_JOURNAL || ump_fail_oversize(error, name, UMP_LARGEST_JOURNAL);
}

static bool read_rest(FILE *file, const char *path, ump_text *text, ump_error **error)
{
    char part[PART];
    for (size_t size = PART; size == PART;) {
        size = fread(part, 1, PART, file);
        if (ferror(file))
            return ump_fail_system(error, path, "read");
        ump_text_write(text, part, size);
        if (!ump_check_journal_size(path, (size_t)text->length, error))
            return false;
    }
    return !text->failed || ump_fail_memory(error);
}

bool ump_load_journal(const char *path, ump_text *text, ump_error **error)
{
    FILE *file = ump_open_file(path, "rb");
    if (!file)
        return ump_fail_system(error, path, "opened");
    /* A writer's line may be half written. Where locks do not work, it shows as torn. */
    ump_lock_file(file, false);
    bool read = read_rest(file, path, text, error);
    (void)fclose(file);
    return read;
}

/* Unbuffered, so that a failed write leaves nothing waiting to be written later. */
static FILE *open_directly(const char *path, const char *mode)
{
    FILE *file = ump_open_file(path, mode);
    if (file)
        (void)setvbuf(file, NULL, _IONBF, 0);
    return file;
}

static bool write_durably(FILE *file, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size && ump_sync_file(file);
}

bool ump_create_journal(ump_game *game, ump_error **error)
{
    FILE *file = open_directly(game->name, "wbx");
    if (!file && errno == EEXIST)
        return ump_fail(
            error, UMP_ERROR_FILE, game->name,
            "exists already, and a new game never overwrites a file. Choose another name");
    if (!file)
        return ump_fail_system(error, game->name, "created");
    bool written = write_durably(file, game->journal.bytes, (size_t)game->journal.length) ||
                   ump_fail_system(error, game->name, "written");
    (void)fclose(file);
    if (written)
        ump_sync_folder_of(game->name);
    else
        ump_remove_file(game->name);
    game->file_size = game->journal.length;
    return written;
}

void ump_warn_torn(ump_game *game)
{
    ump_text_cut(&game->warning, game->lasting_warning);
    ump_text_add(&game->warning,
                 "%s%s, line %d: is cut short, as by a crash, and was skipped. Its order was never "
                 "reported as done",
                 game->warning.length ? ". " : "", game->name, game->line_count + 1);
}

/* Keeps what was torn, in case it is wanted. */
static bool set_aside(ump_writer *writer, const char *bytes, size_t size, ump_error **error)
{
    ump_game *game = writer->game;
    ump_text path = {0};
    ump_text_put(&path, game->name);
    ump_text_put(&path, ".torn");
    FILE *side = path.failed ? NULL : open_directly(path.bytes, "ab");
    bool moved = (side && fwrite(bytes, 1, size, side) == size && write_durably(side, "\n", 1) &&
                  ump_truncate_file(writer->file, game->file_size)) ||
                 ump_fail_system(error, ump_text_string(&path), "written");
    if (side)
        (void)fclose(side);
    ump_warn_torn(game);
    if (moved)
        ump_text_add(&game->warning, ". It is now in %s", path.bytes);
    ump_text_free(&path);
    return moved;
}

/* Whether the file still starts with this game's first line, going by its checksum. */
static bool is_same_game(const ump_writer *writer)
{
    enum { COMPARED = 18, MARK = 3 };
    const char *header = writer->game->journal.bytes;
    long start = (long)strcspn(header, "\n") - COMPARED;
    char found[MARK + COMPARED];
    if (fseek(writer->file, start, SEEK_SET) != 0)
        return false;
    size_t size = fread(found, 1, sizeof found, writer->file);
    return (size >= COMPARED && memcmp(found, header + start, COMPARED) == 0) ||
           (size == sizeof found && memcmp(found + MARK, header + start, COMPARED) == 0);
}

static bool catch_up(ump_writer *writer, ump_error **error)
{
    ump_game *game = writer->game;
    if (!ump_lock_file(writer->file, true) || fseek(writer->file, 0, SEEK_END) != 0)
        return ump_fail_system(error, game->name, "locked");
    if (ftell(writer->file) < game->file_size || !is_same_game(writer))
        return ump_fail(error, UMP_ERROR_FILE, game->name,
                        "has been cut or replaced since it was opened. Open it again");
    ump_text rest = {0};
    size_t used = 0;
    int length = game->journal.length;
    bool good = (fseek(writer->file, game->file_size, SEEK_SET) == 0 ||
                 ump_fail_system(error, game->name, "read")) &&
                read_rest(writer->file, game->name, &rest, error) &&
                ump_read_lines(game, rest.bytes, (size_t)rest.length, &used, NULL, NULL, error);
    if (good)
        game->file_size += (long)used;
    else
        ump_rewind(game, length);
    if (good && used < (size_t)rest.length)
        good = set_aside(writer, rest.bytes + used, (size_t)rest.length - used, error);
    ump_text_free(&rest);
    return good;
}

bool ump_writer_begin(ump_writer *writer, ump_game *game, ump_error **error)
{
    *writer = (ump_writer){.game = game};
    if (game->journal.failed)
        return ump_fail_memory(error);
    if (game->in_file) {
        writer->file = open_directly(game->name, "r+b");
        if (!writer->file)
            return ump_fail_system(error, game->name, "opened for writing");
        if (!catch_up(writer, error)) {
            (void)fclose(writer->file);
            return false;
        }
    }
    writer->saved_length = game->journal.length;
    return true;
}

/* The game learns of its own lines by reading them, so it always stands as the file would open. */
bool ump_writer_add(ump_writer *writer, json_t *line, ump_error **error)
{
    ump_game *game = writer->game;
    ump_text text = {0};
    /* A hook's fault is refused here. Only an undo may bring back an old version's value. */
    game->reads_record = json_object_get(line, "undo");
    ump_write_line(line, &text);
    size_t used;
    bool added =
        text.failed ? ump_fail_memory(error)
        : game->journal.length + text.length > UMP_LARGEST_JOURNAL
            ? ump_fail(error, UMP_ERROR_LIMIT, game->name, "has reached the limit of %d MB",
                       UMP_LARGEST_JOURNAL >> 20)
            : ump_read_lines(game, text.bytes, (size_t)text.length, &used, NULL, NULL, error);
    ump_text_free(&text);
    game->reads_record = true;
    writer->spoilt |= !added;
    return added;
}

static bool append(ump_writer *writer, ump_error **error)
{
    ump_game *game = writer->game;
    FILE *file = writer->file;
    /* An editor may have dropped the last line's end. */
    bool unended = fseek(file, -1, SEEK_END) != 0 || fgetc(file) != '\n';
    int start = writer->saved_length - unended;
    if (fseek(file, 0, SEEK_END) == 0 &&
        write_durably(file, game->journal.bytes + start, (size_t)(game->journal.length - start))) {
        game->file_size += game->journal.length - start;
        return true;
    }
    ump_fail(error, UMP_ERROR_FILE, game->name,
             "cannot be written: %s. The order was not carried out, and the game stands as it was",
             strerror(errno));
    ump_truncate_file(file, game->file_size);
    return false;
}

bool ump_writer_end(ump_writer *writer, bool keep, ump_error **error)
{
    bool added = writer->game->journal.length > writer->saved_length;
    bool kept = keep && !writer->spoilt && (!added || !writer->file || append(writer, error));
    if (writer->file)
        (void)fclose(writer->file);
    if (!kept && (added || writer->spoilt))
        ump_rewind(writer->game, writer->saved_length);
    return kept;
}
