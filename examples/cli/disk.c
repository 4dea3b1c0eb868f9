#define _XOPEN_SOURCE 700

#include "disk.h"

#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_PATH = 4096 };

struct identity {
    bool is_regular;
    uint64_t disk, number, names;
};

#ifdef _WIN32

#include <io.h>
#include <windows.h>

static bool widen(const char *path, wchar_t wide[LONGEST_PATH])
{
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) > 0;
}

/* With no right to read or write, which no other program's use of the file can bar. */
static HANDLE look_at(const char *path)
{
    wchar_t wide[LONGEST_PATH];
    DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return widen(path, wide) ? CreateFileW(wide, 0, shared, NULL, OPEN_EXISTING, 0, NULL)
                             : INVALID_HANDLE_VALUE;
}

static struct identity identify_handle(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info))
        return (struct identity){0};
    return (struct identity){true, info.dwVolumeSerialNumber,
                             (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                             info.nNumberOfLinks};
}

static struct identity identify_stream(FILE *stream)
{
    return identify_handle((HANDLE)_get_osfhandle(_fileno(stream)));
}

/* Even a look at a named pipe would take the place of its one client. */
bool is_stream(const char *path)
{
    return _strnicmp(path, "\\\\.\\pipe\\", 9) == 0 || _stricmp(path, "CON") == 0 ||
           _stricmp(path, "NUL") == 0;
}

static struct identity identify(const char *path)
{
    HANDLE file = is_stream(path) ? INVALID_HANDLE_VALUE : look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return (struct identity){0};
    struct identity found = identify_handle(file);
    CloseHandle(file);
    return found;
}

static bool follow_links(const char *path, char target[LONGEST_PATH])
{
    wchar_t wide[LONGEST_PATH];
    HANDLE file = look_at(path);
    errno = ENAMETOOLONG;
    if (file == INVALID_HANDLE_VALUE)
        return snprintf(target, LONGEST_PATH, "%s", path) < LONGEST_PATH;
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0);
    CloseHandle(file);
    return length && length < LONGEST_PATH &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, target, LONGEST_PATH, NULL, NULL);
}

static int create_like(const char *draft, const char *model)
{
    wchar_t wide[LONGEST_PATH];
    (void)model; /* ReplaceFileW hands its permissions on */
    return widen(draft, wide)
               ? _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE)
               : -1;
}

static bool sync_file(int file)
{
    return _commit(file) == 0;
}

static bool move_over(const char *draft, const char *path)
{
    wchar_t from[LONGEST_PATH];
    wchar_t to[LONGEST_PATH];
    bool moved = widen(draft, from) && widen(path, to) &&
                 (ReplaceFileW(to, from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
                  MoveFileExW(from, to, MOVEFILE_WRITE_THROUGH));
    errno = EACCES;
    return moved;
}

static void discard(const char *draft)
{
    wchar_t wide[LONGEST_PATH];
    if (widen(draft, wide))
        (void)_wremove(wide);
}

#else

enum { MOST_LINKS = 40 };

static struct identity identity_of(const struct stat *info)
{
    return (struct identity){S_ISREG(info->st_mode), (uint64_t)info->st_dev, info->st_ino,
                             info->st_nlink};
}

static struct identity identify_stream(FILE *stream)
{
    struct stat info;
    return fstat(fileno(stream), &info) == 0 ? identity_of(&info) : (struct identity){0};
}

static struct identity identify(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? identity_of(&info) : (struct identity){0};
}

/* Whoever holds a file open as /dev/fd/3 would not see one that took its name. */
bool is_stream(const char *path)
{
    struct stat info;
    return strncmp(path, "/dev/fd/", 8) == 0 || strcmp(path, "/dev/stdin") == 0 ||
           strncmp(path, "/proc/", 6) == 0 || (stat(path, &info) == 0 && !S_ISREG(info.st_mode));
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static bool follow_links(const char *path, char target[LONGEST_PATH])
{
    size_t folder = 0;
    char link[LONGEST_PATH];
    for (int links = 0; links < MOST_LINKS; links++, path = link) {
        errno = ENAMETOOLONG;
        if (strlen(path) >= LONGEST_PATH - folder)
            return false;
        memcpy(target + folder, path, strlen(path) + 1);
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        const char *slash = strrchr(target, '/');
        folder = slash && *link != '/' ? (size_t)(slash + 1 - target) : 0;
    }
    errno = ELOOP;
    return false;
}

static void discard(const char *draft)
{
    (void)unlink(draft);
}

static int create_like(const char *draft, const char *model)
{
    struct stat old;
    bool exists = stat(model, &old) == 0;
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (file < 0 || !exists ||
        (fchown(file, old.st_uid, old.st_gid) == 0 && fchmod(file, old.st_mode & 07777) == 0))
        return file;
    (void)close(file);
    discard(draft);
    errno = EPERM;
    return -1;
}

static bool sync_file(int file)
{
    return fsync(file) == 0;
}

static bool move_over(const char *draft, const char *path)
{
    return rename(draft, path) == 0;
}

#endif

bool is_regular_file(const char *path)
{
    return identify(path).is_regular;
}

static bool are_one(struct identity a, struct identity b)
{
    return a.is_regular && b.is_regular && a.disk == b.disk && a.number == b.number;
}

bool same_file(const char *a, const char *b)
{
    return are_one(identify(a), identify(b));
}

bool is_open_on(FILE *stream, const char *path)
{
    return are_one(identify_stream(stream), identify(path));
}

static bool write_all(int file, const char *bytes, size_t size)
{
    for (ssize_t count; size; bytes += count, size -= (size_t)count)
        if ((count = write(file, bytes, size)) < 0)
            return false;
    return true;
}

static bool write_stream(const char *path, const char *text)
{
    FILE *stream = open_file(path, "wb");
    bool written = stream && fputs(text, stream) >= 0;
    return stream && fclose(stream) == 0 && written;
}

/* Writes a draft in the same folder, which takes the name only once it is whole. */
static bool write_beside(const char *path, const char *text)
{
    size_t folder = strlen(path);
    while (folder && path[folder - 1] != '/' && path[folder - 1] != '\\')
        folder--;
    char draft[LONGEST_PATH + 32];
    (void)snprintf(draft, sizeof draft, "%.*s.umpire-%u.tmp", (int)folder, path,
                   (unsigned)system_seed());
    int file = create_like(draft, path);
    if (file < 0)
        return false;
    bool written = write_all(file, text, strlen(text)) && sync_file(file);
    if (close(file) == 0 && written && move_over(draft, path))
        return true;
    int cause = errno;
    discard(draft);
    errno = cause;
    return false;
}

static bool write_from_start(int file, const char *bytes, size_t size)
{
    return lseek(file, 0, SEEK_SET) == 0 && write_all(file, bytes, size);
}

/* If this fails, the old bytes go back into space that the file already has. */
static bool write_over(int file, const char *text)
{
    size_t size = strlen(text);
    off_t old_size = lseek(file, 0, SEEK_END);
    char *old = malloc(size + 1);
    ssize_t kept = old && lseek(file, 0, SEEK_SET) == 0 ? read(file, old, size) : -1;
    bool written =
        kept >= 0 && write_from_start(file, text, size) && ftruncate(file, (off_t)size) == 0;
    int cause = errno;
    if (!written && kept >= 0 && ftruncate(file, old_size) == 0)
        write_from_start(file, old, (size_t)kept);
    free(old);
    errno = cause;
    return written;
}

/* For a file that a new one cannot stand in for: it has other names or another owner, or its
 * folder is closed to us. */
static bool write_in_place(const char *path, const char *text)
{
    FILE *file = open_file(path, "r+b");
    bool written = file && write_over(fileno(file), text);
    return file && fclose(file) == 0 && written;
}

bool replace_file(const char *path, const char *text)
{
    if (is_open_on(stdout, path) || is_open_on(stderr, path))
        return fputs(text, is_open_on(stdout, path) ? stdout : stderr) >= 0;
    if (is_stream(path))
        return write_stream(path, text);
    char target[LONGEST_PATH];
    if (!follow_links(path, target))
        return false;
    struct identity old = identify(target);
    if (!old.is_regular)
        return write_beside(target, text);
    /* A rename would replace even a file that we may not write. */
    FILE *trial = open_file(target, "ab");
    if (!trial || fclose(trial) != 0)
        return false;
    if (old.names == 1 && write_beside(target, text))
        return true;
    bool is_barred = errno == EACCES || errno == EPERM || errno == EBUSY || errno == EROFS;
    return (old.names != 1 || is_barred) && write_in_place(target, text);
}
