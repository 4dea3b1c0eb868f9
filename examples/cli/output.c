/* Files that a command writes, and the progress bar. */
#include "cli.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { BAR_WIDTH = 40 };

bool is_file(const char *path)
{
    FILE *file = open_file(path, "rb");
    return file && fclose(file) == 0;
}

bool save(struct session *session, const char *path, char *text)
{
    if (!text)
        return false;
    FILE *file = open_file(path, "wb");
    bool written = file && fputs(text, file) >= 0;
    written = file && fclose(file) == 0 && written;
    ump_free(text);
    return written || fail(session, path, "cannot be written: %s", strerror(errno));
}

/* Work that ends within a quarter of a second shows no bar at all. */
bool show_progress(void *context, double done)
{
    struct session *session = context;
    int filled = (int)(done * BAR_WIDTH);
    if (filled == session->bar || clock() < CLOCKS_PER_SEC / 4 || !errors_at_terminal())
        return true;
    session->bar = filled;
    (void)fputs("\r[", stderr);
    for (int i = 0; i < BAR_WIDTH; i++)
        (void)fputc(i < filled ? '#' : ' ', stderr);
    (void)fprintf(stderr, "] %3d%%", (int)(100 * done));
    return true;
}

void end_progress(struct session *session)
{
    if (session->bar)
        (void)fprintf(stderr, "\r%*s\r", BAR_WIDTH + 7, "");
    session->bar = 0;
}
