/* Telling files apart, and replacing one safely. Paths are UTF-8, and failures set errno. */
#ifndef CLI_DISK_H
#define CLI_DISK_H

#include <stdbool.h>
#include <stdio.h>

/* Whether it is a file on a disk, and not a folder, a pipe or a device. */
bool is_regular_file(const char *path);

/* Whether it is a pipe, a device, or a file that another program has opened for us. */
bool is_stream(const char *path);

/* Whether two names lead to one file on a disk, through any links. */
bool same_file(const char *a, const char *b);
bool is_open_on(FILE *stream, const char *path);

/* Gives a file this text, or else leaves it as it was. Its links and permissions stay. */
bool replace_file(const char *path, const char *text);

#endif
