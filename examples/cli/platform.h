/* What the command needs from the operating system. It stands apart from cli.h, whose names
   <windows.h> also uses. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Returns the arguments, in UTF-8. */
char **prepare_process(int *argc, char **argv);

FILE *open_file(const char *path, const char *mode);

/* True too if it is there already. */
bool make_folder(const char *path);

bool in_colour(void);
bool errors_at_terminal(void);
bool at_terminal(void);
uint64_t system_seed(void);

#endif
