/* All that differs between operating systems. Paths are UTF-8 everywhere. Failures set errno. */
#ifndef UMP_IO_PLATFORM_H
#define UMP_IO_PLATFORM_H

#include <stdbool.h>
#include <stdio.h>

/* As fopen, but no child process inherits the file. A mode that ends in "x" fails if it exists. */
FILE *ump_open_file(const char *path, const char *mode);
void ump_remove_file(const char *path);

/* Waits for the lock. Readers may share it. */
bool ump_lock_file(FILE *file, bool to_write);

/* Closing alone would leave the lock with any child that was forked while the file was open. */
void ump_unlock_file(FILE *file);

/* Returns once what was written is on the disk itself. */
bool ump_sync_file(FILE *file);

/* The same for a new file's name. */
void ump_sync_folder_of(const char *path);

bool ump_truncate_file(FILE *file, long size);

/* Loads a shared object for good, and finds a function in it. If it does not load, `*why` says
 * why, and is otherwise NULL. */
typedef void ump_function(void);
ump_function *ump_load_function(const char *path, const char *name, const char **why);

#endif
