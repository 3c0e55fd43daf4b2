#include "core/base/files.h"

#include "core/base/system.h"
#include "core/base/text.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <fstream>

namespace hunch {
namespace {

/// Drafts are named after their process, so those of one that has ended are nobody's.
void clearAbandonedDrafts(const Path &folder)
{
    constexpr std::string_view prefix = ".hunch-";
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(folder, problem), end; entry != end;
         entry.increment(problem)) {
        const std::string name = entry->path().filename().string();
        int writer = 0;
        if (name.starts_with(prefix) && name.ends_with(".part"))
            std::from_chars(name.data() + prefix.size(), name.data() + name.size(), writer);
        if (writer > 0 && processHasEnded(writer))
            std::filesystem::remove(entry->path(), problem);
    }
}

} // namespace

Result<std::string> readBytes(const Path &file, std::size_t largestBytes)
{
    std::error_code problem;
    const std::size_t size = std::filesystem::file_size(file, problem);
    if (problem)
        return fail("Cannot read {}: {}. Check the name and the folder.", file.string(), problem.message());
    if (size > largestBytes)
        return fail("{} has {} MB, past the limit of {} MB for such a file.", file.string(), size >> 20,
                    largestBytes >> 20);
    std::string bytes(size, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), std::streamsize(size)))
        return fail("Cannot read {}: {}.", file.string(), std::generic_category().message(errno));
    return bytes;
}

Result<std::string> decodeText(std::string_view bytes, const std::string &encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t markLength = 0;
    const char *marked =
        ucnv_detectUnicodeSignature(bytes.data(), int32_t(bytes.size()), &markLength, &status);
    const std::string name = marked ? marked : encoding.empty() ? "UTF-8" : encoding;
    status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer from(ucnv_open(name.c_str(), &status));
    const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
    if (U_FAILURE(status))
        return fail("There is no encoding \"{}\". Try a name such as windows-1252, GBK or UTF-16LE.", name);
    ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);

    std::string text;
    text.reserve(bytes.size());
    std::array<UChar, 1024> pivot{};
    UChar *pivotRead = pivot.data();
    UChar *pivotWritten = pivot.data();
    std::array<char, 1 << 14> piece{};
    const char *source = bytes.empty() ? "" : bytes.data() + markLength;
    const char *sourceEnd = source + (bytes.size() - markLength);
    do {
        status = U_ZERO_ERROR;
        char *target = piece.data();
        ucnv_convertEx(to.getAlias(), from.getAlias(), &target, piece.data() + piece.size(), &source,
                       sourceEnd, pivot.data(), &pivotRead, &pivotWritten, pivot.data() + pivot.size(), false,
                       true, &status);
        text.append(piece.data(), target);
    } while (status == U_BUFFER_OVERFLOW_ERROR);

    const std::size_t end = std::min(text.find('\0'), text.size());
    if (U_FAILURE(status) || end < text.size())
        return fail("Line {} is not {} text; the file may be in an older code page. Save it as UTF-8.",
                    1 + std::count(text.begin(), text.begin() + long(end), '\n'), name);
    return text;
}

Result<std::string> readText(const Path &file, const std::string &encoding, std::size_t largestBytes)
{
    HUNCH_TRY(const std::string bytes, readBytes(file, largestBytes));
    auto text = decodeText(bytes, encoding);
    if (!text)
        return failAt(file.string(), text.error());
    return text;
}

Result<> writeFile(const Path &file, std::string_view bytes)
{
    // Resolved, so that saving through a link changes its target and keeps the link.
    std::error_code problem;
    const Path target = std::filesystem::weakly_canonical(std::filesystem::absolute(file, problem), problem);
    if (problem)
        return fail("Cannot write {}: {}.", file.string(), problem.message());
    if (const auto status = std::filesystem::status(target, problem);
        exists(status) && !is_regular_file(status))
        return fail("Cannot write {}: it is a folder or a device. Give a file's name.", file.string());

    clearAbandonedDrafts(target.parent_path());
    static std::atomic<int> writes = 0;
    const Path draft = target.parent_path() / fmt::format(".hunch-{}-{}.part", processId(), writes++);
    const std::error_code failed = replaceDurably(target, draft, bytes);
    if (failed == std::errc::device_or_resource_busy)
        return fail("Cannot write {}: it is open in another program. Close it there, or choose another name.",
                    file.string());
    if (failed)
        return fail("Cannot write {}: {}. Any earlier file is unchanged. Choose another folder.",
                    file.string(), failed.message());
    return {};
}

std::string fileType(const Path &file)
{
    const std::string extension = file.extension().string();
    return extension.empty() ? extension : foldCase(extension.substr(1));
}

Result<> checkEnding(const Path &file, const std::vector<std::string> &own)
{
    static const std::vector<std::string> formats = splitList(
        "hunch hunch-model rules csv tsv tab xlsx xlsm xls ods arff sav dta fa fasta json png svg pdf jpg "
        "jpeg "
        "tif tiff eps html htm md tex doc docx odt pptx zip gz net bif xml bifxml xmlbif xdsl dne dot",
        ' ');
    const std::string type = fileType(file);
    if (std::ranges::count(own, type) > 0 || std::ranges::count(formats, type) == 0)
        return {};
    return failUsage("{} would not hold what its ending says. End the name in .{}.", file.string(),
                     joinList(own, " or ."));
}

} // namespace hunch
