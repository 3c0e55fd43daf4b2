#include "core/project/seal_record.h"

#include "core/base/lists.h"
#include "core/base/random.h"
#include "core/project/row_sketch.h"

#include <boost/algorithm/hex.hpp>
#include <boost/uuid/name_generator_sha1.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace hunch {
namespace {

constexpr std::size_t lockTagBytes = 6;
constexpr std::size_t sealKeyBytes = 10;
constexpr std::size_t lockBytes = lockTagBytes + sealKeyBytes;
/// All columns; all but every sixth, in six ways; and each half.
constexpr int lockViewCount = 9;

/// 16 bytes of SHA-1, six bits of them fixed. Unlike a Fingerprint, it cannot be run backwards.
std::string oneWayDigest(std::string_view bytes)
{
    const boost::uuids::uuid digest = boost::uuids::name_generator_sha1({})(bytes.data(), bytes.size());
    return {digest.begin(), digest.end()};
}

std::string maskedWith(std::string bytes, std::string_view mask)
{
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = char(bytes[i] ^ mask[i]);
    return bytes;
}

/// Counter mode, so it also decrypts.
std::string encryptedWith(std::string bytes, const std::string &key)
{
    std::string stream;
    while (stream.size() < bytes.size()) {
        // Bytes 6 and 8 hold the fixed bits.
        stream += oneWayDigest(key + std::to_string(stream.size())).erase(8, 1).erase(6, 1);
    }
    return maskedWith(std::move(bytes), stream);
}

std::string bytesOfHex(const std::string &hex)
{
    try {
        return boost::algorithm::unhex(hex);
    } catch (const boost::algorithm::hex_decode_error &) {
        return {};
    }
}

bool isInLockView(int view, std::size_t column, std::size_t columnCount)
{
    return view == 0 || (view <= 6 ? int(column % 6) != view - 1 : (2 * column < columnCount) == (view == 7));
}

/// A hash of each row: in the file's order, which added rows keep, and sorted, which sorting keeps.
std::array<std::vector<std::uint64_t>, 2> rowOrders(const RowSketch &sketch, int view)
{
    std::vector<std::uint64_t> hashes(sketch.rowCount, view);
    for (std::size_t c = 0; c < sketch.cells.size(); ++c) {
        if (!isInLockView(view, c, sketch.cells.size()))
            continue;
        if (sketch.cells[c].empty())
            return {};
        for (int row = 0; row < sketch.rowCount; ++row)
            hashes[row] = Random({hashes[row] ^ sketch.cells[c][row]})();
    }
    std::array orders{hashes, hashes};
    std::ranges::sort(orders[1]);
    return orders;
}

std::string digestOfRun(const std::vector<std::uint64_t> &order, std::size_t first, std::size_t length)
{
    return oneWayDigest({reinterpret_cast<const char *>(&order[first]), length * sizeof order[0]});
}

/// `bits` is what a row holds that cannot be guessed.
SealRecord::Locks makeLocks(const RowSketch &sketch, int view, double bits, const std::string &key)
{
    constexpr double bitsOfRun = 96;
    // Neighbours in sorted order share their leading bits.
    const double bitsOfRow = std::max(2.0, bits - std::log2(sketch.rowCount));
    const int length = std::min(sketch.rowCount, std::max(4, int(std::ceil(bitsOfRun / bitsOfRow))));
    const int starts = sketch.rowCount - length + 1;
    std::vector<std::string> locks;
    for (const std::vector<std::uint64_t> &order : rowOrders(sketch, view)) {
        for (int first = 0; first < starts; first += 1 + starts / (view == 0 ? 96 : 12)) {
            // A run of like rows is as easy to guess as one of them.
            std::vector run(order.begin() + first, order.begin() + first + length);
            std::ranges::sort(run);
            if (length > 1 && 8 * (std::unique(run.begin(), run.end()) - run.begin()) < std::max(length, 16))
                continue;
            locks.push_back(
                maskedWith(std::string(lockTagBytes, 0) + key, digestOfRun(order, first, length)));
        }
    }
    // The whole table always serves, however few kinds of row it has.
    const std::vector<std::uint64_t> all = rowOrders(sketch, view)[1];
    locks.push_back(maskedWith(std::string(lockTagBytes, 0) + key, digestOfRun(all, 0, all.size())));
    std::ranges::sort(locks);
    SealRecord::Locks made{.runLength = length};
    for (const std::string &lock : locks)
        made.hex += boost::algorithm::hex_lower(lock);
    return made;
}

/// Tries the runs of a table's rows on the locks of one view.
class LockOpener
{
public:
    explicit LockOpener(const SealRecord::Locks &locks) : m_length(std::clamp(locks.runLength, 1, 48))
    {
        const std::string bytes = bytesOfHex(locks.hex);
        for (std::size_t at = 0; at + lockBytes <= bytes.size(); at += lockBytes)
            m_byTag[bytes.substr(at, lockTagBytes)] = bytes.substr(at, lockBytes);
    }

    /// With exactly `skips` rows that have come between those of the run.
    bool tryRuns(const std::vector<std::uint64_t> &order, int skips)
    {
        std::vector<std::uint64_t> run;
        // Of the rows after the first.
        std::vector<char> skipped(m_length - 1 + skips);
        std::fill_n(skipped.begin(), skips, 1);
        do {
            // Such a run was tried with fewer skips.
            if (skips > 0 && skipped.back())
                continue;
            for (std::size_t first = 0; first + skipped.size() < order.size(); ++first) {
                run = {order[first]};
                for (std::size_t i = 0; i < skipped.size(); ++i) {
                    if (!skipped[i])
                        run.push_back(order[first + 1 + i]);
                }
                if (tryRun(run))
                    return true;
            }
        } while (!isWeary() && std::ranges::prev_permutation(skipped).found);
        return false;
    }

    bool tryFirstRows(std::vector<std::uint64_t> order, std::size_t count)
    {
        order.resize(count);
        std::ranges::sort(order);
        return tryRun(order);
    }

    bool isWeary() const { return m_tries > 500'000; }
    const std::string &key() const { return m_key; }

private:
    bool tryRun(const std::vector<std::uint64_t> &run)
    {
        ++m_tries;
        const std::string digest = digestOfRun(run, 0, run.size());
        const auto lock = m_byTag.find(digest.substr(0, lockTagBytes));
        if (lock != m_byTag.end())
            m_key = maskedWith(lock->second, digest).substr(lockTagBytes);
        return lock != m_byTag.end();
    }

    int m_length;
    long m_tries = 0;
    std::map<std::string, std::string> m_byTag;
    std::string m_key;
};

std::optional<std::string> findSealKey(const SealRecord &record, const RowSketch &sketch, int recordedRows)
{
    const int views = std::min(lockViewCount, int(record.locks.size()));
    if (views == 0 || recordedRows == 0)
        return std::nullopt;
    for (int view = 0; view < views; ++view) {
        LockOpener opener(record.locks[view]);
        for (const std::vector<std::uint64_t> &order : rowOrders(sketch, view)) {
            if (opener.tryRuns(order, 0) || opener.tryFirstRows(order, recordedRows))
                return opener.key();
        }
    }
    // Where many rows were added and all were sorted, new ones stand within every run.
    LockOpener opener(record.locks[0]);
    const std::vector<std::uint64_t> sorted = rowOrders(sketch, 0)[1];
    const int mostSkips = std::min(12, int(sorted.size()) - recordedRows);
    for (int skips = 1; skips <= mostSkips && !opener.isWeary(); ++skips) {
        if (opener.tryRuns(sorted, skips))
            return opener.key();
    }
    return std::nullopt;
}

/// By name; or else a renamed column, which has moved as far as the one before it. Null where it is gone.
std::vector<const Column *> findSketchedColumns(const SealRecord &record, const Dataset &dataset)
{
    std::vector<const Column *> found;
    long shift = 0;
    for (const SealRecord::SketchedColumn &column : record.columns) {
        if (const Column *named = dataset.columnCalled(column.name))
            shift = named - dataset.columns.data() - column.index;
        const long index = column.index + shift;
        found.push_back(index >= 0 && index < std::ssize(dataset.columns) ? &dataset.columns[index]
                                                                          : nullptr);
    }
    return found;
}

} // namespace

SealRecord recordSeal(const Dataset &dataset, const std::vector<bool> &sealedRows)
{
    SealRecord record;
    RowSketch sketch{.rowCount = dataset.rowCount};
    std::vector<double> bits;
    std::string plain(sealedRows.begin(), sealedRows.end());
    for (const int c : tellingColumns(dataset)) {
        const Column &column = dataset.columns[c];
        record.columns.push_back({column.name, c});
        sketch.cells.push_back(sketchOfColumn(column));
        // Ids are often serial.
        bits.push_back(column.kind == ColumnKind::Id ? 0 : entropyOf(sketch.cells.back()));
        for (const std::uint32_t cell : sketch.cells.back()) {
            for (int byte = 0; byte < sketchCellBytes; ++byte)
                plain += char(cell >> 8 * byte);
        }
    }
    const std::string key = oneWayDigest(plain).substr(16 - sealKeyBytes);
    for (int view = 0; view < lockViewCount; ++view) {
        double bitsInView = 0;
        for (std::size_t c = 0; c < bits.size(); ++c)
            bitsInView += isInLockView(view, c, bits.size()) ? bits[c] : 0;
        // A few plain columns, such as an id and sex, could be guessed for the whole table.
        const bool isSafe = view == 0 || bitsInView >= std::log2(dataset.rowCount) + 2;
        record.locks.push_back(isSafe ? makeLocks(sketch, view, bitsInView, key) : SealRecord::Locks());
    }
    record.rows = boost::algorithm::hex_lower(encryptedWith(std::move(plain), key));
    return record;
}

std::optional<std::vector<RowState>> recallSeal(const SealRecord &record, const Dataset &dataset)
{
    RowSketch now{.rowCount = dataset.rowCount};
    std::vector<bool> isId;
    for (const Column *column : findSketchedColumns(record, dataset)) {
        now.cells.push_back(column ? sketchOfColumn(*column) : std::vector<std::uint32_t>());
        isId.push_back(column && column->kind == ColumnKind::Id);
    }
    const std::string cipher = bytesOfHex(record.rows);
    RowSketch before{.rowCount = int(cipher.size() / (1 + sketchCellBytes * record.columns.size()))};
    const std::optional<std::string> key = findSealKey(record, now, before.rowCount);
    const std::string plain = key ? encryptedWith(cipher, *key) : "";
    if (!key || !oneWayDigest(plain).ends_with(*key))
        return std::nullopt;

    auto next = plain.begin() + before.rowCount;
    const std::vector<bool> wasSealed(plain.begin(), next);
    before.cells.assign(record.columns.size(), std::vector<std::uint32_t>(before.rowCount));
    for (std::vector<std::uint32_t> &column : before.cells) {
        for (std::uint32_t &cell : column) {
            for (int byte = 0; byte < sketchCellBytes; ++byte)
                cell |= std::uint32_t(std::uint8_t(*next++)) << 8 * byte;
        }
    }
    return transformed(matchRows(std::move(before), std::move(now), isId, wasSealed), [&](int old) {
        return old < 0 ? RowState::New : wasSealed[old] ? RowState::Sealed : RowState::Open;
    });
}

} // namespace hunch
