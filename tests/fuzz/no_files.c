/* The linker sends the library's only two ways to the disk through here, so no input can read a
 * file, write one or load a plug-in, whatever path it names. */
#include "io/platform.h"

#include <errno.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
FILE *__wrap_ump_open_file(const char *path, const char *mode)
{
    (void)path;
    (void)mode;
    errno = ENOENT;
    return NULL;
}

ump_function *__wrap_ump_load_function(const char *path, const char *name, const char **why)
{
    (void)path;
    (void)name;
    *why = "a fuzzer loads nothing";
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
