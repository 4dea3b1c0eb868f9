#define _DEFAULT_SOURCE
#define _CRT_RAND_S

#include "io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <time.h>

enum { LONGEST_PATH = 4096 };

#ifdef _WIN32

#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <windows.h>

static bool widen(const char *text, wchar_t wide[LONGEST_PATH])
{
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, LONGEST_PATH) > 0;
}

FILE *ump_open_file(const char *path, const char *mode)
{
    wchar_t wide_path[LONGEST_PATH];
    wchar_t wide_mode[LONGEST_PATH];
    if (!widen(path, wide_path) || !widen(mode, wide_mode))
        return NULL;
    if (!strchr(mode, 'x'))
        return _wfopen(wide_path, wcsncat(wide_mode, L"N", 1));
    /* The system's own C library has no "x". */
    int file = _wopen(wide_path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                      _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

void ump_remove_file(const char *path)
{
    wchar_t wide[LONGEST_PATH];
    if (widen(path, wide))
        (void)_wremove(wide);
}

/* Locks here bar other programs from reading, so the byte locked is far past any file's end. */
bool ump_lock_file(FILE *file, bool to_write)
{
    OVERLAPPED place = {.OffsetHigh = 1};
    errno = EACCES;
    return LockFileEx((HANDLE)_get_osfhandle(_fileno(file)), to_write ? LOCKFILE_EXCLUSIVE_LOCK : 0,
                      0, 1, 0, &place);
}

void ump_unlock_file(FILE *file)
{
    OVERLAPPED place = {.OffsetHigh = 1};
    (void)UnlockFileEx((HANDLE)_get_osfhandle(_fileno(file)), 0, 1, 0, &place);
}

bool ump_sync_file(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

/* The file system has recorded the name already. */
void ump_sync_folder_of(const char *path)
{
    (void)path;
}

bool ump_truncate_file(FILE *file, long size)
{
    return _chsize(_fileno(file), size) == 0;
}

static int widen_bytes(ump_encoding from, const char *bytes, int size, wchar_t *wide)
{
    if (from != UMP_WINDOWS_1252) {
        int high = from == UMP_UTF16_LE;
        for (int at = 0; at + 1 < size; at += 2)
            wide[at / 2] = MAKEWORD(bytes[at + !high], bytes[at + high]);
        return size / 2;
    }
    int count = MultiByteToWideChar(1252, 0, bytes, size, wide, size);
    /* Windows makes control characters of the five bytes that mean nothing. */
    for (int i = 0; i < count; i++)
        wide[i] = wide[i] >= 0x80 && wide[i] < 0xA0 ? 0xFFFD : wide[i];
    return count;
}

bool ump_convert(ump_encoding from, const char *bytes, size_t size, ump_text *text)
{
    enum { MOST_BYTES_PER_UNIT = 3 };
    wchar_t *wide = calloc(size + 1, sizeof *wide);
    char *narrow = calloc(size + 1, MOST_BYTES_PER_UNIT);
    if (wide && narrow) {
        int count = widen_bytes(from, bytes, (int)size, wide);
        int length = WideCharToMultiByte(CP_UTF8, 0, wide, count, narrow,
                                         count * MOST_BYTES_PER_UNIT, NULL, NULL);
        ump_text_write(text, narrow, (size_t)length);
    } else {
        text->failed = true;
    }
    free(wide);
    free(narrow);
    return true;
}

ump_function *ump_load_function(const char *path, const char *name, const char **why)
{
    wchar_t wide[LONGEST_PATH];
    wchar_t full[LONGEST_PATH];
    HMODULE library = widen(path, wide) && GetFullPathNameW(wide, LONGEST_PATH, full, NULL)
                          ? LoadLibraryW(full)
                          : NULL;
    *why = library ? NULL : "it is missing, is no DLL, or needs a newer umpire.dll";
    return library ? (ump_function *)GetProcAddress(library, name) : NULL;
}

bool ump_is_folder(const char *path)
{
    wchar_t wide[LONGEST_PATH];
    DWORD kind = widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return kind != INVALID_FILE_ATTRIBUTES && kind & FILE_ATTRIBUTE_DIRECTORY;
}

bool ump_system_random(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        unsigned random;
        if ((errno = rand_s(&random)) != 0)
            return false;
        ((unsigned char *)bytes)[i] = (unsigned char)random;
    }
    return true;
}

double ump_clock_seconds(void)
{
    return (double)GetTickCount64() / 1e3;
}

#elif defined(__wasi__)

/* A web page has no files and loads no plug-ins, so none of these can succeed. */

bool ump_is_folder(const char *path)
{
    (void)path;
    return false;
}

FILE *ump_open_file(const char *path, const char *mode)
{
    (void)path;
    (void)mode;
    errno = ENOENT;
    return NULL;
}

void ump_remove_file(const char *path)
{
    (void)path;
}

bool ump_lock_file(FILE *file, bool to_write)
{
    (void)file;
    (void)to_write;
    return false;
}

void ump_unlock_file(FILE *file)
{
    (void)file;
}

bool ump_sync_file(FILE *file)
{
    (void)file;
    return false;
}

void ump_sync_folder_of(const char *path)
{
    (void)path;
}

bool ump_truncate_file(FILE *file, long size)
{
    (void)file;
    (void)size;
    return false;
}

/* The page gives its files to TextDecoder, so only UTF-8 gets this far. */
bool ump_convert(ump_encoding from, const char *bytes, size_t size, ump_text *text)
{
    (void)from;
    (void)bytes;
    (void)size;
    (void)text;
    errno = ENOSYS;
    return false;
}

ump_function *ump_load_function(const char *path, const char *name, const char **why)
{
    (void)path;
    (void)name;
    *why = "WebAssembly loads no plug-ins";
    return NULL;
}

#else

#include <dlfcn.h>
#include <iconv.h>
#include <stdint.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool ump_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

enum { CONVERTED_AT_ONCE = 4096 };

FILE *ump_open_file(const char *path, const char *mode)
{
    char closed_on_exec[8];
    (void)snprintf(closed_on_exec, sizeof closed_on_exec, "%se", mode);
    return fopen(path, closed_on_exec);
}

void ump_remove_file(const char *path)
{
    (void)remove(path);
}

/* flock, unlike fcntl, also keeps two handles in one process apart. */
bool ump_lock_file(FILE *file, bool to_write)
{
    int result;
    while ((result = flock(fileno(file), to_write ? LOCK_EX : LOCK_SH)) != 0 && errno == EINTR)
        continue;
    return result == 0;
}

void ump_unlock_file(FILE *file)
{
    (void)flock(fileno(file), LOCK_UN);
}

bool ump_sync_file(FILE *file)
{
    if (fflush(file) != 0)
        return false;
#ifdef F_FULLFSYNC
    /* On macOS fsync stops at the drive's cache. Some file systems there offer nothing better. */
    if (fcntl(fileno(file), F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(fileno(file)) == 0;
}

void ump_sync_folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    char name[LONGEST_PATH];
    (void)snprintf(name, sizeof name, "%.*s.", slash ? (int)(slash - path + 1) : 0, path);
    int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder);
        (void)close(folder);
    }
}

bool ump_truncate_file(FILE *file, long size)
{
    return ftruncate(fileno(file), size) == 0;
}

/* Without a slash, dlopen would search the system's folders instead. Binding is lazy so that a
 * plug-in for a newer interface gets as far as saying so. */
bool ump_convert(ump_encoding from, const char *bytes, size_t size, ump_text *text)
{
    static const char *const names[] = {[UMP_UTF16_LE] = "UTF-16LE",
                                        [UMP_UTF16_BE] = "UTF-16BE",
                                        [UMP_WINDOWS_1252] = "WINDOWS-1252"};
    iconv_t converter = iconv_open("UTF-8", names[from]);
    if ((intptr_t)converter == -1) {
        text->failed |= errno == ENOMEM;
        return errno == ENOMEM;
    }
    size_t unit = from == UMP_WINDOWS_1252 ? 1 : 2;
    char *in = (char *)bytes;
    size -= size % unit;
    while (size) {
        char buffer[CONVERTED_AT_ONCE];
        char *out = buffer;
        size_t room = sizeof buffer;
        /* glibc refuses the five bytes that Windows-1252 leaves undefined. */
        bool refused = iconv(converter, &in, &size, &out, &room) == (size_t)-1 && errno != E2BIG;
        ump_text_write(text, buffer, sizeof buffer - room);
        if (refused) {
            ump_text_put(text, "\xEF\xBF\xBD");
            in += unit;
            size -= unit;
        }
    }
    (void)iconv_close(converter);
    return true;
}

ump_function *ump_load_function(const char *path, const char *name, const char **why)
{
    char here[LONGEST_PATH];
    (void)snprintf(here, sizeof here, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(here, RTLD_LAZY | RTLD_LOCAL);
    *why = library ? NULL : dlerror();
    void *address = library ? dlsym(library, name) : NULL;
    ump_function *function;
    memcpy(&function, &address, sizeof function);
    return function;
}

#endif

#ifndef _WIN32

#include <sys/random.h>

bool ump_system_random(void *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}

double ump_clock_seconds(void)
{
    struct timespec now;
    if (clock_gettime(CLOCK_MONOTONIC, &now) != 0)
        return -1;
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
