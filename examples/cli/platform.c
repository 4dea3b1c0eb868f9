#define _XOPEN_SOURCE 700
#define _CRT_RAND_S

#include "platform.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef _WIN32

#include <direct.h>
#include <fcntl.h>
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_PATH = 4096 };

/* Windows has the arguments in UTF-16, and would otherwise add a return to each line. */
char **prepare_process(int *argc, char **argv)
{
    _setmode(STDOUT_FILENO, _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCP(CP_UTF8);
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **narrow = wide ? calloc((size_t)count + 1, sizeof *narrow) : NULL;
    for (int i = 0; narrow && i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        narrow[i] = calloc((size_t)size + 1, 1);
        if (!narrow[i])
            return argv;
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, narrow[i], size, NULL, NULL);
    }
    *argc = narrow ? count : *argc;
    return narrow ? narrow : argv;
}

FILE *open_file(const char *path, const char *mode)
{
    wchar_t wide[LONGEST_PATH];
    wchar_t wide_mode[8];
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) &&
                   MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, 8)
               ? _wfopen(wide, wide_mode)
               : NULL;
}

bool make_folder(const char *path)
{
    wchar_t wide[LONGEST_PATH];
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) &&
           (_wmkdir(wide) == 0 || errno == EEXIST);
}

static uint64_t entropy(void)
{
    unsigned random = 0;
    rand_s(&random);
    return random;
}

#else

/* A limit on file size then shows as a failed write, which leaves a game whole. */
// NOLINTNEXTLINE(readability-non-const-parameter): Windows sets it
char **prepare_process(int *argc, char **argv)
{
    (void)argc;
    (void)signal(SIGXFSZ, SIG_IGN);
    return argv;
}

FILE *open_file(const char *path, const char *mode)
{
    return fopen(path, mode);
}

bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

static uint64_t entropy(void)
{
    uint64_t random = 0;
    FILE *source = fopen("/dev/urandom", "rb");
    if (source && fread(&random, sizeof random, 1, source) != 1)
        random = 0;
    if (source)
        (void)fclose(source);
    return random;
}

#endif

bool errors_at_terminal(void)
{
    return isatty(STDERR_FILENO);
}

bool at_terminal(void)
{
    return isatty(STDIN_FILENO) && errors_at_terminal();
}

bool in_colour(void)
{
    const char *refused = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refused && *refused) && terminal &&
           strcmp(terminal, "dumb") != 0;
}

/* Nine digits at most, so that a person can type it again. */
uint64_t system_seed(void)
{
    return (entropy() ^ ((uint64_t)time(NULL) * 1000003U + (uint64_t)getpid())) % 1000000000U;
}
