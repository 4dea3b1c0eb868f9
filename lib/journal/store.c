/* The journal's file. Lines are only ever added, under a lock, and are on disk before they count.
 */
#include "journal/game.h"

#include "io/input.h"
#include "io/platform.h"

#include <errno.h>
#include <string.h>

enum { PART = 16384, MOST_NEWS_TOLD = 5 };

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

static void close_locked(FILE *file)
{
    ump_unlock_file(file);
    (void)fclose(file);
}

bool ump_load_journal(const char *path, ump_text *text, ump_error **error)
{
    FILE *file = ump_open_file(path, "rb");
    if (!file)
        return ump_fail_system(error, path, "opened");
    /* A writer's line may be half written. Where locks do not work, it shows as torn. */
    ump_lock_file(file, false);
    bool read = read_rest(file, path, text, error);
    close_locked(file);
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
    FILE *file = open_directly(game->battle.name, "wbx");
    if (!file && errno == EEXIST)
        return ump_fail(
            error, UMP_ERROR_FILE, game->battle.name,
            "exists already, and a new game never overwrites a file. Choose another name");
    if (!file)
        return ump_fail_system(error, game->battle.name, "created");
    bool written = write_durably(file, game->journal.bytes, (size_t)game->journal.length) ||
                   ump_fail_system(error, game->battle.name, "written");
    (void)fclose(file);
    if (written)
        ump_sync_folder_of(game->battle.name);
    else
        ump_remove_file(game->battle.name);
    game->file_size = game->journal.length;
    return written;
}

void ump_warn_torn(ump_game *game)
{
    ump_text_add(ump_text_next_sentence(&game->battle.warning),
                 "%s, line %d: is cut short, as by a crash, and was skipped. Its order was never "
                 "reported as done",
                 game->battle.name, game->line_count + 1);
}

/* Tells of the last `count` lines, which came from another program. */
static void warn_of_news(ump_game *game, int count)
{
    if (!count)
        return;
    const char *start = game->journal.bytes + game->journal.length - 1;
    int told = ump_min(count, MOST_NEWS_TOLD);
    for (int lines = 0; lines < told; lines += *start == '\n')
        start--;
    ump_text *warning = ump_text_next_sentence(&game->battle.warning);
    ump_text_add(warning, "Another program has added %d {line|lines} to %s%s", count,
                 game->battle.name, told < count ? ", ending with" : "");
    for (int i = 0; i < told; i++, start = strchr(start, '\n')) {
        json_t *line = ump_parse_line(start + 1, strcspn(start + 1, "\n"));
        ump_text_add(warning, "%s%s%s", i ? "; " : ": ",
                     json_object_get(line, "undo") ? "undo of " : "", ump_json_text(line, "order"));
        json_decref(line);
        start++;
    }
}

/* Keeps what was torn, in case it is wanted. */
static bool set_aside(ump_game *game, FILE *file, const char *bytes, size_t size, ump_error **error)
{
    ump_text path = {0};
    ump_text_put(&path, game->battle.name);
    ump_text_put(&path, ".torn");
    FILE *side = path.failed ? NULL : open_directly(path.bytes, "ab");
    bool moved = (side && fwrite(bytes, 1, size, side) == size && write_durably(side, "\n", 1) &&
                  ump_truncate_file(file, game->file_size)) ||
                 ump_fail_system(error, ump_text_string(&path), "written");
    if (side)
        (void)fclose(side);
    if (moved)
        ump_text_add(&game->battle.warning, ". It is now in %s", path.bytes);
    ump_text_free(&path);
    return moved;
}

/* Whether the file still starts with this game's first line, going by its checksum. */
static bool is_same_game(const ump_game *game, FILE *file)
{
    enum { COMPARED = 18, MARK = 3 };
    const char *header = game->journal.bytes;
    long start = (long)strcspn(header, "\n") - COMPARED;
    char found[MARK + COMPARED];
    if (fseek(file, start, SEEK_SET) != 0)
        return false;
    size_t size = fread(found, 1, sizeof found, file);
    return (size >= COMPARED && memcmp(found, header + start, COMPARED) == 0) ||
           (size == sizeof found && memcmp(found + MARK, header + start, COMPARED) == 0);
}

/* Locks the file, and reads the lines that other programs have added. Returns how many, or -1. */
static int catch_up(ump_game *game, FILE *file, bool to_write, ump_error **error)
{
    bool locked = ump_lock_file(file, to_write) || !to_write;
    if (!locked || fseek(file, 0, SEEK_END) != 0) {
        ump_fail_system(error, game->battle.name, "locked");
        return -1;
    }
    if (ftell(file) < game->file_size || !is_same_game(game, file)) {
        ump_fail(error, UMP_ERROR_FILE, game->battle.name,
                 "has been cut or replaced since it was opened. Open it again");
        return -1;
    }
    ump_text rest = {0};
    size_t used = 0;
    int length = game->journal.length;
    int known = game->line_count;
    ump_text_cut(&game->battle.warning, game->battle.lasting_warning);
    bool good = (fseek(file, game->file_size, SEEK_SET) == 0 ||
                 ump_fail_system(error, game->battle.name, "read")) &&
                read_rest(file, game->battle.name, &rest, error) &&
                ump_read_lines(game, rest.bytes, (size_t)rest.length, &used, NULL, NULL, error);
    if (good) {
        game->file_size += (long)used;
        warn_of_news(game, game->line_count - known);
    } else {
        ump_rewind(game, length);
    }
    if (good && used < (size_t)rest.length) {
        ump_warn_torn(game);
        good = !to_write ||
               set_aside(game, file, rest.bytes + used, (size_t)rest.length - used, error);
    }
    ump_text_free(&rest);
    return good ? game->line_count - known : -1;
}

int ump_game_refresh(ump_game *game, ump_error **error)
{
    if (!game || game->journal.failed) {
        (game ? ump_fail_memory : ump_fail_null)(error);
        return -1;
    }
    if (!game->in_file)
        return 0;
    FILE *file = open_directly(game->battle.name, "rb");
    if (!file) {
        ump_fail_system(error, game->battle.name, "opened");
        return -1;
    }
    int news = catch_up(game, file, false, error);
    close_locked(file);
    return news;
}

bool ump_writer_begin(ump_writer *writer, ump_game *game, ump_error **error)
{
    *writer = (ump_writer){.game = game};
    if (game->journal.failed)
        return ump_fail_memory(error);
    if (game->in_file) {
        writer->file = open_directly(game->battle.name, "r+b");
        if (!writer->file)
            return ump_fail_system(error, game->battle.name, "opened for writing");
        writer->news = catch_up(game, writer->file, true, error);
        if (writer->news < 0) {
            close_locked(writer->file);
            return false;
        }
    }
    writer->saved_length = game->journal.length;
    return true;
}

static bool append(ump_writer *writer, ump_error **error)
{
    ump_game *game = writer->game;
    FILE *file = writer->file;
    /* An editor may have dropped the last line's end. */
    bool unended = fseek(file, -1, SEEK_END) != 0 || fgetc(file) != '\n';
    int start = writer->saved_length - unended;
    size_t size = (size_t)(game->journal.length - start);
    if (fseek(file, 0, SEEK_END) == 0 &&
        fwrite(game->journal.bytes + start, 1, size, file) == size &&
        (writer->syncs_later || ump_sync_file(file))) {
        game->file_size += (long)size;
        return true;
    }
    ump_fail(error, UMP_ERROR_FILE, game->battle.name,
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
        close_locked(writer->file);
    if (!kept && (added || writer->spoilt))
        ump_rewind(writer->game, writer->saved_length);
    return kept;
}

bool ump_sync_journal(const ump_game *game, ump_error **error)
{
    FILE *file = game->in_file ? open_directly(game->battle.name, "r+b") : NULL;
    bool synced = !game->in_file || (file && ump_sync_file(file)) ||
                  ump_fail_system(error, game->battle.name, "written");
    if (file)
        (void)fclose(file);
    return synced;
}
