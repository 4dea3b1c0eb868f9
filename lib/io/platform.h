/* All that differs between operating systems. Paths are UTF-8 everywhere. Failures set errno. */
#ifndef UMP_IO_PLATFORM_H
#define UMP_IO_PLATFORM_H

#include "base/text.h"

#include <stdbool.h>
#include <stdio.h>

/* As fopen, but no child process inherits the file. A mode that ends in "x" fails if it exists. */
FILE *ump_open_file(const char *path, const char *mode);
void ump_remove_file(const char *path);
bool ump_is_folder(const char *path);

/* Waits for the lock. Readers may share it. */
bool ump_lock_file(FILE *file, bool to_write);

/* Closing alone would leave the lock with any child that was forked while the file was open. */
void ump_unlock_file(FILE *file);

/* Returns once what was written is on the disk itself. */
bool ump_sync_file(FILE *file);

/* The same for a new file's name. */
void ump_sync_folder_of(const char *path);

bool ump_truncate_file(FILE *file, long size);

/* Seconds from some fixed moment, on a clock that is never set. Negative if there is none. */
double ump_clock_seconds(void);

/* Up to 256 bytes that nobody can foretell. */
bool ump_system_random(void *bytes, size_t size);

/* Has this thread compare text and write numbers as in the "C" locale, and returns what it used
 * before. Where a thread cannot have a locale of its own, these do nothing. */
void *ump_new_plain_locale(void);
void *ump_use_locale(void *locale);
void ump_free_locale(void *locale);

typedef enum ump_encoding { UMP_UTF8, UMP_UTF16_LE, UMP_UTF16_BE, UMP_WINDOWS_1252 } ump_encoding;

/* Appends UTF-16 or Windows-1252 as UTF-8, with U+FFFD for whatever is no character. False if the
 * system has no such converter. An odd last byte of UTF-16 is dropped. */
bool ump_convert(ump_encoding from, const char *bytes, size_t size, ump_text *text);

/* Loads a shared object for good, and finds a function in it. If it does not load, `*why` says
 * why, and is otherwise NULL. */
typedef void ump_function(void);
ump_function *ump_load_function(const char *path, const char *name, const char **why);

#endif
