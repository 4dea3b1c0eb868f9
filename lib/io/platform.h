/* All that differs between operating systems. Paths are UTF-8 everywhere. */
#ifndef UMP_IO_PLATFORM_H
#define UMP_IO_PLATFORM_H

#include <stdio.h>

FILE *ump_open_file(const char *path, const char *mode);

#endif
