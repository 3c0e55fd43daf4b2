#include "core/table/formats/spreadsheets/compound_file.h"

#include "core/table/written_values.h"

namespace hunch {
namespace {

/// The sectors that `table` chains from `sector` on. A chain that loops ends at the size of the file.
std::string sectorChain(std::string_view sectors, std::size_t size, std::string_view table,
                        std::size_t sector)
{
    std::string bytes;
    for (; sector * size < sectors.size() && sector * 4 < table.size() && bytes.size() < sectors.size();
         sector = littleEndian(table, sector * 4, 4))
        bytes += sectors.substr(sector * size, size);
    return bytes;
}

} // namespace

std::uint64_t littleEndian(std::string_view bytes, std::size_t at, int size)
{
    std::uint64_t number = 0;
    for (int i = 0; i < size && at + i < bytes.size(); ++i)
        number |= std::uint64_t(std::uint8_t(bytes[at + i])) << (8 * i);
    return number;
}

std::optional<std::string> compoundStream(std::string_view file,
                                          std::initializer_list<std::string_view> names)
{
    const std::size_t size = littleEndian(file, 30, 2) == 12 ? 4096 : 512;
    if (file.size() <= size)
        return std::nullopt;
    const std::string_view sectors = file.substr(size);
    const auto sectorAt = [&](std::size_t sector) {
        return sectors.substr(std::min(sector * size, sectors.size()), size);
    };
    // The header lists the first sectors of the allocation table, and a chain of its own the rest.
    std::string list(file.substr(76, 436));
    for (std::string_view more = sectorAt(littleEndian(file, 68, 4));
         more.size() == size && list.size() < file.size() / 64;
         more = sectorAt(littleEndian(more, size - 4, 4)))
        list += more.substr(0, size - 4);
    std::string table;
    for (std::size_t at = 0; at < list.size() && table.size() < file.size(); at += 4)
        table += sectorAt(littleEndian(list, at, 4));
    const auto chain = [&](std::size_t first) { return sectorChain(sectors, size, table, first); };
    const std::string directory = chain(littleEndian(file, 48, 4));
    for (std::size_t entry = 0; entry + 128 <= directory.size(); entry += 128) {
        std::string name;
        for (std::size_t at = entry; at < entry + 64 && directory[at]; at += 2)
            name += directory[at];
        if (!isAmong(name, names))
            continue;
        const std::size_t first = littleEndian(directory, entry + 116, 4);
        const std::size_t length = littleEndian(directory, entry + 120, 4);
        std::string stream = length >= littleEndian(file, 56, 4)
                                 ? chain(first)
                                 : sectorChain(chain(littleEndian(directory, 116, 4)), 64,
                                               chain(littleEndian(file, 60, 4)), first);
        if (stream.size() < length)
            return std::nullopt;
        stream.resize(length);
        return stream;
    }
    return std::nullopt;
}

std::string compoundFileOf(std::string_view name, std::string_view stream)
{
    // The header, then the sectors of the allocation table, the directory and the stream.
    constexpr std::int64_t size = 4096;
    constexpr std::int64_t chainEnd = -2;
    const std::int64_t streamSectors = std::ssize(stream) / size + 2;
    const std::int64_t directory = streamSectors / (size / 4 - 2) + 1;
    const std::int64_t sectors = directory + 1 + streamSectors;
    std::string file((sectors + 1) * size, '\0');
    const auto put = [&](std::int64_t at, std::initializer_list<std::int64_t> numbers) {
        for (const std::int64_t number : numbers) {
            for (int shift = 0; shift < 32; shift += 8)
                file[at++] = char(number >> shift);
        }
    };
    put(0, {0xe011cfd0, 0xe11ab1a1, 0, 0, 0, 0, 0x4003e, 0xcfffe, 6, 0, 1, directory, directory, 0, size,
            chainEnd, 0, chainEnd});
    for (std::int64_t i = 0; i < 109; ++i)
        put(76 + 4 * i, {i < directory ? i : -1});
    for (std::int64_t i = 0; i < directory * size / 4; ++i)
        put(size + 4 * i, {i < directory                        ? -3
                           : i == directory || i == sectors - 1 ? chainEnd
                           : i < sectors                        ? i + 1
                                                                : -1});
    for (const bool isRoot : {true, false}) {
        const std::int64_t entry = (directory + 1) * size + (isRoot ? 0 : 128);
        const std::string_view letters = isRoot ? "Root Entry" : name;
        for (std::int64_t i = 0; i < std::ssize(letters); ++i)
            file[entry + 2 * i] = letters[i];
        put(entry + 64,
            {2 * std::ssize(letters) + 2 + (isRoot ? 0x50000 : 0x20000), -1, -1, isRoot ? 1 : -1});
        put(entry + 116, {isRoot ? chainEnd : directory + 1, isRoot ? 0 : streamSectors * size});
    }
    return file.replace((directory + 2) * size, stream.size(), stream);
}

} // namespace hunch
