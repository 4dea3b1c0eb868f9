/* The progress bar. */
#include "cli.h"

#include <stdio.h>
#include <time.h>

enum { BAR_WIDTH = 40 };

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
