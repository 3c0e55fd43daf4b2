#include "core/base/system.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cstdio>
#include <locale>
#include <memory>
#include <random>
#include <vector>

// MinGW frees a thread's variables before it runs their destructors, so they are never run.
extern "C" int __cxa_thread_atexit(void (*)(void *), void *, void *)
{
    return 0;
}

static void NTAPI setUpThread(void *, DWORD event, void *)
{
    if (event == DLL_THREAD_ATTACH)
        hunch::useFullPrecision();
}
[[gnu::used, gnu::section(".CRT$XLF")]] static const PIMAGE_TLS_CALLBACK threadCallback = setUpThread;

#if _GLIBCXX_RELEASE < 13
// A Path gives out UTF-8, but GCC 12 makes one from a string through this, whose own version reads Latin-1.
std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(state_type &, const char *from,
                                                                             const char *fromEnd,
                                                                             const char *&fromNext,
                                                                             wchar_t *to, wchar_t *toEnd,
                                                                             wchar_t *&toNext) const
{
    toNext = to + MultiByteToWideChar(CP_UTF8, 0, from, int(fromEnd - from), to, int(toEnd - to));
    fromNext = toNext == to ? from : fromEnd;
    return fromNext == fromEnd ? ok : error;
}
#endif

namespace hunch {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

Handle owned(HANDLE handle)
{
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

std::error_code errorUnless(bool succeeded)
{
    return {succeeded ? 0 : int(GetLastError()), std::system_category()};
}

bool writeAll(HANDLE file, std::string_view bytes)
{
    constexpr std::size_t largestWrite = 1 << 24;
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        if (!WriteFile(file, bytes.data(), DWORD(std::min(bytes.size(), largestWrite)), &written, nullptr))
            return false;
    }
    return true;
}

Path unusedTemporaryName()
{
    std::error_code problem;
    const Path folder = std::filesystem::temp_directory_path(problem);
    std::random_device random;
    return problem ? Path() : folder / ("hunch-" + std::to_string(random()) + std::to_string(random()));
}

/// Who may use the file. Empty if there is no such file, or its disk keeps no such list.
std::vector<char> accessListOf(const Path &file)
{
    DWORD size = 0;
    GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> list(size);
    if (!GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size))
        list.clear();
    return list;
}

/// An open file cannot be replaced. Virus scanners and search indexes let go of one within moments.
std::error_code renameWhenFree(const Path &from, const Path &to)
{
    for (int tries = 0; tries < 20; ++tries) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return {};
        if (GetLastError() != ERROR_SHARING_VIOLATION && GetLastError() != ERROR_ACCESS_DENIED)
            return errorUnless(false);
        Sleep(50);
    }
    return make_error_code(std::errc::device_or_resource_busy);
}

} // namespace

Path runningProgram()
{
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), DWORD(name.size())));
    return name;
}

int processId()
{
    return int(GetCurrentProcessId());
}

bool processHasEnded(int id)
{
    const Handle process = owned(OpenProcess(SYNCHRONIZE, FALSE, DWORD(id)));
    return process ? WaitForSingleObject(process.get(), 0) == WAIT_OBJECT_0
                   : GetLastError() == ERROR_INVALID_PARAMETER;
}

void lowerThreadPriority()
{
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

void useFullPrecision()
{
    // MinGW's exp and log use the x87 unit, which it sets to 64 bits in the first thread alone.
    asm volatile("fninit");
}

std::stop_token stopOnInterrupt(int exitCode)
{
    static std::stop_source stop;
    static const int code = exitCode;
    // Windows starts a thread for each Ctrl-C.
    const auto onSignal = [](DWORD signal) -> BOOL {
        if (signal != CTRL_C_EVENT)
            return FALSE;
        if (stop.request_stop())
            Sleep(3000);
        std::_Exit(code);
    };
    SetConsoleCtrlHandler(onSignal, TRUE);
    return stop.get_token();
}

bool errorsGoToTerminal()
{
    const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) && SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// The program's manifest makes arguments, the environment and other libraries' paths UTF-8.
void prepareProcess()
{
    for (std::FILE *stream : {stdout, stderr}) {
        // A window has no console, and printing to none would throw.
        if (_fileno(stream) < 0 || _get_osfhandle(_fileno(stream)) < 0)
            std::freopen("NUL", "w", stream);
        _setmode(_fileno(stream), _O_BINARY);
    }
    static const UINT usualCodePage = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        std::atexit([] {
            std::fflush(stdout);
            SetConsoleOutputCP(usualCodePage);
        });
    }
}

std::error_code replaceDurably(const Path &target, const Path &draft, std::string_view bytes)
{
    if (!owned(CreateFileW(target.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                           OPEN_EXISTING, 0, nullptr)) &&
        GetLastError() == ERROR_ACCESS_DENIED)
        return make_error_code(std::errc::permission_denied);
    std::vector<char> accessList = accessListOf(target);
    SECURITY_ATTRIBUTES security{sizeof security, accessList.empty() ? nullptr : accessList.data(), FALSE};
    DeleteFileW(draft.c_str());
    Handle file = owned(CreateFileW(draft.c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW, 0, nullptr));
    std::error_code problem =
        errorUnless(file && writeAll(file.get(), bytes) && FlushFileBuffers(file.get()));
    file.reset();
    if (!problem)
        problem = renameWhenFree(draft, target);
    if (problem)
        DeleteFileW(draft.c_str());
    return problem;
}

bool withFileInMemory(std::string_view bytes, const std::function<bool(const Path &)> &use)
{
    const Path name = unusedTemporaryName();
    const Handle file =
        owned(CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                          CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    return file && writeAll(file.get(), bytes) && use(name);
}

} // namespace hunch
