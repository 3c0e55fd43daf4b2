#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

// fopen cannot open a file that is to be deleted on closing, which is what Hunch gives FreeXL.
FILE *openShared(const char *path)
{
    const HANDLE file =
        CreateFileA(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    OPEN_EXISTING, 0, NULL);
    return file == INVALID_HANDLE_VALUE ? NULL : _fdopen(_open_osfhandle((intptr_t)file, _O_RDONLY), "rb");
}
