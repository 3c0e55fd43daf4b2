#include "core/base/result_cache.h"

#include "core/base/files.h"
#include "core/base/system.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace hunch {
namespace {

constexpr std::string_view cacheEnding = ".result";
constexpr std::size_t mostCachedBytes = std::size_t(256) << 20;
constexpr std::size_t mostCachedResults = 1000;
constexpr double leastSecondsToCache = 0.02;

struct ResultCache {
    Path folder;
    /// Another build may compute otherwise.
    Fingerprint build;
};

ResultCache &resultCache()
{
    static ResultCache cache;
    return cache;
}

Path cacheFileOf(Fingerprint inputs)
{
    return resultCache().folder / inputs.add(resultCache().build).text().append(cacheEnding);
}

std::string checksumOf(std::string_view bytes)
{
    return Fingerprint().add(bytes).text();
}

void pruneCache()
{
    std::error_code problem;
    std::multimap<std::filesystem::file_time_type, std::filesystem::directory_entry, std::greater<>>
        newestFirst;
    for (std::filesystem::directory_iterator entry(resultCache().folder, problem), end; entry != end;
         entry.increment(problem)) {
        if (entry->path().extension() == cacheEnding)
            newestFirst.emplace(entry->last_write_time(problem), *entry);
    }
    std::size_t bytes = 0;
    std::size_t count = 0;
    for (const auto &[time, entry] : newestFirst) {
        if (const auto size = entry.file_size(problem); !problem)
            bytes += size;
        if (++count > mostCachedResults || bytes > mostCachedBytes)
            std::filesystem::remove(entry, problem);
    }
}

} // namespace

void cacheResultsIn(const Path &folder)
{
    std::error_code problem;
    const Path program = runningProgram();
    const auto built = std::filesystem::last_write_time(program, problem).time_since_epoch().count();
    const auto size = std::filesystem::file_size(program, problem);
    resultCache() = {problem ? Path() : folder, Fingerprint().add(built).add(size)};
}

bool cachesResults()
{
    return !resultCache().folder.empty();
}

std::vector<double> cachedResult(Fingerprint inputs, std::size_t count)
{
    if (!cachesResults())
        return {};
    const Path file = cacheFileOf(inputs);
    const std::string bytes = readBytes(file, mostCachedBytes).value_or("");
    const std::string_view numbers = std::string_view(bytes).substr(0, count * sizeof(double));
    if (numbers.size() != count * sizeof(double) || bytes.substr(numbers.size()) != checksumOf(numbers))
        return {};
    std::error_code ignored;
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
    std::vector<double> result(count);
    std::memcpy(result.data(), numbers.data(), numbers.size());
    return result;
}

void cacheResult(Fingerprint inputs, std::span<const double> numbers, double seconds)
{
    if (!cachesResults() || seconds < leastSecondsToCache || numbers.size_bytes() > mostCachedBytes / 8)
        return;
    // Held-out risks concern single cases, so nobody else may read them.
    std::error_code problem;
    if (std::filesystem::create_directories(resultCache().folder, problem))
        std::filesystem::permissions(resultCache().folder, std::filesystem::perms::owner_all, problem);
    const std::string bytes(reinterpret_cast<const char *>(numbers.data()), numbers.size_bytes());
    if (!problem && writeFile(cacheFileOf(inputs), bytes + checksumOf(bytes)))
        pruneCache();
}

} // namespace hunch
