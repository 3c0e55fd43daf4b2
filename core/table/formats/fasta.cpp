#include "core/base/text.h"
#include "core/table/formats/cell_splitter.h"
#include "core/table/formats/readers.h"
#include "core/table/written_values.h"

#include <functional>
#include <unordered_set>

namespace hunch {
namespace {

/// Picks a part of a header, or nothing.
using HeaderPart = std::function<std::string_view(std::string_view header)>;

constexpr std::string_view fastaFieldMarks = " \t|;,";

std::string_view taggedClass(std::string_view header)
{
    for (const std::string_view tag : {"class=", "label=", "class:", "label:"}) {
        for (std::string_view rest = header;;) {
            const auto found = std::ranges::search(rest, tag, {}, asciiUpper, asciiUpper);
            if (found.empty())
                break;
            rest = trimmed(std::string_view(found.end(), rest.end()));
            // Not the end of another tag, such as "subclass=" or "sub_class=".
            const char before = found.begin() == header.begin() ? ' ' : found.begin()[-1];
            if (!isAsciiLetter(before) &&
                !(before == '_' && found.begin() - header.begin() > 1 && isAsciiLetter(found.begin()[-2])))
                return rest.substr(0, rest.find_first_of(" \t|;,]"));
        }
    }
    return {};
}

std::string_view headerField(std::string_view header, int index)
{
    for (; index > 0; --index) {
        const std::size_t next =
            header.find_first_not_of(fastaFieldMarks, header.find_first_of(fastaFieldMarks));
        header = next == std::string_view::npos ? std::string_view() : header.substr(next);
    }
    return header.substr(0, header.find_first_of(fastaFieldMarks));
}

std::string_view withoutSerialNumber(std::string_view name)
{
    const std::size_t last = name.find_last_not_of("0123456789_-. ");
    return last == std::string_view::npos ? std::string_view() : name.substr(0, last + 1);
}

/// Where people put the class, the surest first: "class=pos", "s1|pos", "s1 pos", "pos_1", "s1_pos".
std::vector<HeaderPart> classPlaces()
{
    std::vector<HeaderPart> places{taggedClass};
    for (const int index : {1, 2, 3})
        places.emplace_back([index](std::string_view header) { return headerField(header, index); });
    places.emplace_back(
        [](std::string_view header) { return header.substr(header.find_last_of(fastaFieldMarks) + 1); });
    places.emplace_back([](std::string_view header) { return headerField(header, 0); });
    places.emplace_back([](std::string_view header) { return withoutSerialNumber(headerField(header, 0)); });
    places.emplace_back([](std::string_view header) { return header.substr(header.find_last_of("_-") + 1); });
    return places;
}

std::optional<RawColumn> classInHeaders(const RawColumn &headers, int rowCount)
{
    const std::size_t mostClasses = std::clamp(rowCount / 2, 2, 20);
    for (const HeaderPart &place : classPlaces()) {
        RawColumn classes;
        std::unordered_set<std::string_view> distinct;
        RawColumn::Cursor cursor(headers);
        for (int row = 0; row < rowCount && distinct.size() <= mostClasses; ++row)
            classes.append(*distinct.insert(place(cursor.next())).first);
        if (distinct.size() >= 2 && distinct.size() <= mostClasses && !distinct.contains({}) &&
            rowCount > 2) {
            classes.name = "class";
            classes.kind = ColumnKind::Category;
            return classes;
        }
    }
    return std::nullopt;
}

bool isFastaComment(std::string_view line)
{
    return line.empty() || line.starts_with(';') || line.starts_with('#');
}

/// The letters up to the next header. Spaces and GenBank's position numbers are passed over.
Result<std::string> takeFastaLetters(std::string_view &text, int &line)
{
    std::string letters;
    for (std::string_view rest = text; !rest.empty(); text = rest) {
        const std::string_view piece = trimmedCell(takeLine(rest));
        if (piece.starts_with('>'))
            break;
        ++line;
        for (const char letter : isFastaComment(piece) ? std::string_view() : piece) {
            if (isAsciiLetter(letter) || letter == '-' || letter == '.' || letter == '*')
                letters += letter;
            else if (letter != ' ' && letter != '\t' && !isAsciiDigit(letter))
                return fail(
                    "On line {}, {} is not a sequence of letters. A FASTA file has a line that starts "
                    "with \">\", then the letters.",
                    line, quotedCell(piece));
        }
    }
    return letters;
}

} // namespace

bool looksLikeFasta(std::string_view text)
{
    const auto nextLine = [&] {
        std::string_view line;
        while (!text.empty() && isFastaComment(line))
            line = trimmed(takeLine(text));
        return line;
    };
    // A table's first name may be ">65".
    return nextLine().starts_with('>') && nextLine().find_first_of(",;") == std::string_view::npos;
}

Result<RawTable> readFasta(std::string_view text, bool findClass, const Task &task)
{
    const std::size_t size = text.size();
    RawTable table{.columns = std::vector<RawColumn>(2), .reading = {.format = "FASTA"}};
    table.columns[0].name = "name";
    table.columns[0].kind = ColumnKind::Id;
    table.columns[1].name = "sequence";
    table.columns[1].kind = ColumnKind::Sequence;
    for (int line = 0; !text.empty();) {
        const std::string_view header = trimmedCell(takeLine(text));
        const int headerLine = ++line;
        if (isFastaComment(header))
            continue;
        if (!header.starts_with('>'))
            return fail("A FASTA file starts with \">\" and a name, but line {} has {}.", line,
                        quotedCell(header));
        HUNCH_TRY(const std::string letters, takeFastaLetters(text, line));
        HUNCH_CHECK(table.addRow(std::array<std::string_view, 2>{trimmedCell(header.substr(1)), letters},
                                 headerLine));
        HUNCH_CHECK(table.noteProgress(task, size - text.size(), size));
    }
    if (std::optional<RawColumn> classes =
            findClass ? classInHeaders(table.columns[0], table.rowCount()) : std::nullopt) {
        table.notices.push_back(fmt::format("The column \"class\" is taken from the headers: {} gives {}.",
                                            quotedCell(RawColumn::Cursor(table.columns[0]).next()),
                                            quotedCell(RawColumn::Cursor(*classes).next())));
        table.reading.outcome = classes->name;
        // A header that is only the class names no one, and must not group the cases.
        if (classes->bytes() == table.columns[0].bytes())
            table.columns[0].kind = ColumnKind::Text;
        table.columns.push_back(std::move(*classes));
    }
    return table;
}

} // namespace hunch
