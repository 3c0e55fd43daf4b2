#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/feature_values.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/roles.h"
#include "core/cases/screening/unusable_columns.h"
#include "core/cases/sequence_encoding.h"
#include "core/cases/shaping/new_cases.h"
#include "core/table/conversion.h"
#include "core/table/formats/table_joining.h"
#include "core/table/written_values.h"

#include <set>

namespace hunch {
namespace {

class CaseMatcher
{
public:
    CaseMatcher(const Dataset &dataset, const Schema &schema, Notices &notices)
        : m_dataset(dataset),
          m_schema(schema),
          m_notices(notices),
          m_names(dataset.columnNames()),
          m_rows(indicesBelow(dataset.rowCount))
    {
    }

    Result<std::vector<Cases::Values>> columns(AbsentColumns absent)
    {
        HUNCH_CHECK(placeUnnamedColumns());
        m_index = NameIndex(m_names);
        while (std::ssize(m_columns) < m_schema.featureCount()) {
            const Feature &feature = m_schema.features[m_columns.size()];
            HUNCH_CHECK(feature.place ? addSequence(*feature.place) : addFeature(feature));
        }
        if (!m_absent.empty() && absent == AbsentColumns::Refuse)
            return fail(
                "The table lacks {} that the model needs: {}.{} Add {}, empty where nothing was measured.",
                m_absent.size() == 1 ? "a column" : "columns", listInWords(m_absent),
                didYouMean(m_absent[0], unusedNames()), m_absent.size() == 1 ? "it" : "them");
        if (!m_absent.empty())
            m_notices.push_back(
                fmt::format("These inputs are absent, and blank in every case: {}.", listInWords(m_absent)));
        return std::move(m_columns);
    }

    Cases::Rows outcomes()
    {
        std::map<std::string, Column> uncoded;
        for (const auto &[name, listed] : m_schema.outcomeCodes) {
            const MissingCodes ofModel(listed);
            if (const std::optional<int> index = find(name))
                std::ranges::replace_if((uncoded[name] = m_dataset.columns[*index]).numbers,
                                        [&](double number) { return ofModel.has(number); }, undefined);
        }
        const auto columnNamed = [&](const std::string &name) -> const Column * {
            const std::optional<int> index = find(name);
            return !index ? nullptr : uncoded.contains(name) ? &uncoded[name] : &m_dataset.columns[*index];
        };
        const Column *column = columnNamed(m_schema.outcome);
        if (!column)
            return {std::vector<int>(m_rows.size(), -1)};
        Cases::Rows rows = m_schema.kind->match(m_schema, columnNamed);
        const Column category = asCategory(*column, m_schema.classes);
        const MissingCodes codes(category.missingCodes);
        for (const int row : m_rows) {
            // A case may also lack its time, while its class is a known one.
            if (rows.outcomes[row] < 0 &&
                (rows.values.empty() || m_schema.kind->id == "number" || std::isfinite(rows.values[row])))
                noteIfWritten(category, row, -1, codes);
        }
        return rows;
    }

    std::vector<UnreadCell> takeUnread() { return std::move(m_unread); }

private:
    /// Without a header, a column is known only by its place, which shifts when the outcome is left out.
    Result<> placeUnnamedColumns()
    {
        const int width = unnamedColumnCount(m_dataset);
        const bool onlySequence =
            std::ranges::all_of(m_schema.features, [](const Feature &f) { return f.place.has_value(); });
        if (m_dataset.reading.hasHeader || m_schema.unnamedColumns == 0 || width == m_schema.unnamedColumns)
            return {};
        int outcome = 0;
        while (outcome < m_schema.unnamedColumns && columnNameAt(outcome) != m_schema.outcome)
            ++outcome;
        if (width + 1 == m_schema.unnamedColumns && outcome < m_schema.unnamedColumns) {
            for (int i = outcome; i < width && i < std::ssize(m_names); ++i)
                m_names[i] = columnNameAt(i + 1);
            m_notices.emplace_back("The table has no header and one column fewer than the model's, so the "
                                   "outcome is taken to be the one left out.");
        } else if (onlySequence && m_schema.letterColumns.empty()) {
            std::ranges::fill(m_names, "");
        } else {
            return fail(
                "The table has no header and {}, but the model's had {}. Give the same columns in the "
                "same order; only the outcome may be left out.",
                counted(width, "column"), m_schema.unnamedColumns);
        }
        return {};
    }

    std::optional<int> find(const std::string &name) const
    {
        // A column that is exactly another input's cannot stand in for this one.
        const std::optional<int> similar = m_index.find(name);
        const bool isTaken = similar && m_names[*similar] != name &&
                             std::ranges::find(m_schema.features, m_names[*similar], &Feature::name) !=
                                 m_schema.features.end();
        return isTaken ? std::nullopt : similar;
    }

    std::vector<std::string> unusedNames() const
    {
        std::vector<std::string> names = m_names;
        std::erase_if(names, [&](const std::string &name) {
            return std::ranges::find(m_schema.features, name, &Feature::name) != m_schema.features.end();
        });
        return names;
    }

    Result<> addFeature(const Feature &feature)
    {
        if (!feature.blanksOf.empty() && !m_columns.empty()) {
            m_columns.push_back(blankFlags(m_columns.back()));
            return {};
        }
        const std::optional<int> column = find(feature.name);
        if (const auto whole = !column && feature.partOf ? find(feature.partOf->column) : std::nullopt) {
            const Column part = partAsTrained(m_dataset.columns[*whole], feature);
            noteUnseenAnswers(m_dataset.columns[*whole], *feature.partOf, m_schema, m_notices);
            return addColumn(feature, part);
        }
        if (column)
            return addColumn(feature, m_dataset.columns[*column]);
        m_absent.push_back(feature.name);
        m_columns.emplace_back(m_rows.size(),
                               feature.blankIsValue ? float(feature.values.size() - 1) : blankValue);
        return {};
    }

    Result<> addColumn(const Feature &feature, const Column &given)
    {
        std::vector<std::string> declared = feature.missingCodes;
        declared.insert(declared.end(), given.missingCodes.begin(), given.missingCodes.end());
        const MissingCodes codes(declared);
        return feature.isCategory() ? addCategory(feature, given, codes) : addNumber(feature, given, codes);
    }

    /// For a cell that gave no value: whether it held more than a sign for "missing".
    bool noteIfWritten(const Column &column, int row, int feature, const MissingCodes &codes)
    {
        std::string text = column.written(row);
        if (isMissingWord(text) || codes.has(text))
            return false;
        m_unread.push_back({row, feature, std::move(text)});
        return true;
    }

    /// The different texts among the last `count` unread cells, each with its first place.
    std::string lastUnreadInWords(long count) const
    {
        std::set<std::string_view> listed;
        std::vector<std::string> texts;
        for (const UnreadCell &cell : std::span(m_unread).last(count)) {
            if (listed.insert(cell.text).second)
                texts.push_back(fmt::format("{} ({})", quotedCell(cell.text), m_dataset.placeOf(cell.row)));
        }
        return listInWords(texts, 4);
    }

    Result<> addNumber(const Feature &feature, const Column &column, const MissingCodes &codes)
    {
        const int index = int(m_columns.size());
        HUNCH_TRY(std::vector<double> numbers, numbersAsTrained(m_dataset, column, feature));
        CellCounts cells{.rows = m_dataset.rowCount};
        for (const int row : m_rows) {
            if (codes.has(numbers[row]))
                numbers[row] = std::nan("");
            else if (std::isnan(numbers[row]))
                cells.unread += noteIfWritten(column, row, index, codes);
            else
                ++cells.read;
        }
        if (holdsNoNumbers(cells))
            return fail("The column {} has text where the model needs numbers: {}. Correct the column, or "
                        "empty it.",
                        quotedCell(feature.name), lastUnreadInWords(cells.unread));
        if (cells.unread > 0)
            m_notices.push_back(fmt::format("{} has {} that cannot be read as a number, taken as blank: {}.",
                                            quotedCell(column.name), counted(cells.unread, "cell"),
                                            lastUnreadInWords(cells.unread)));
        HUNCH_TRY(m_columns.emplace_back(), numbersAsValues(m_dataset, column.name, numbers, m_rows));
        return {};
    }

    Result<> addCategory(const Feature &feature, const Column &column, const MissingCodes &codes)
    {
        const int index = int(m_columns.size());
        const Column category = asCategory(column, feature.values);
        std::vector<int> matches = matchValues(category.values, feature.values);
        const std::vector<std::string> known(feature.values.begin(),
                                             feature.values.end() - feature.blankIsValue);
        std::vector<bool> isUsed(feature.values.size());
        for (std::size_t i = 0; i < matches.size(); ++i) {
            if (codes.has(category.values[i]))
                matches[i] = -1;
            if (matches[i] >= 0)
                isUsed[matches[i]] = true;
        }
        const float whenMissing = feature.blankIsValue ? float(feature.values.size() - 1) : blankValue;
        const float whenUnseen = feature.pooledValue < 0 ? blankValue : float(feature.pooledValue);
        Cases::Values &values = m_columns.emplace_back();
        values.reserve(m_rows.size());
        CellCounts cells{.rows = m_dataset.rowCount};
        for (const int row : m_rows) {
            const int match = category.codes[row] < 0 ? -1 : matches[category.codes[row]];
            const bool isUnread = match < 0 && !isPlaceholder(category.written(row)) &&
                                  noteIfWritten(category, row, index, codes);
            cells.read += match >= 0;
            cells.unread += isUnread;
            values.push_back(match >= 0 ? float(match) : isUnread ? whenUnseen : whenMissing);
        }
        if (feature.pooledValue < 0
                ? hasOtherCodes(cells, std::ssize(known), std::ranges::count(isUsed, true))
                : known.size() > 1 && lacksEveryCommonValue(cells))
            return fail(
                "The column {} has other codes than the training cases: {}, where the model knows {}. "
                "Recode the column, or empty it.",
                quotedCell(feature.name), lastUnreadInWords(cells.unread), listInWords(known));
        if (cells.unread > 0)
            m_notices.push_back(fmt::format(
                "{} has {} with a value that the model has not seen, taken as {}: {}.",
                quotedCell(column.name), counted(cells.unread, "cell"),
                feature.pooledValue < 0 ? "blank" : "a rare value", lastUnreadInWords(cells.unread)));
        return {};
    }

    /// By name, or else from its one-letter columns, or else the table's only sequence.
    Result<std::optional<Column>> findSequence(const std::string &name, bool isOnly)
    {
        const std::optional<int> named = find(name);
        const auto isSequence = [](const Column &column) { return column.kind == ColumnKind::Sequence; };
        if (named && m_dataset.columns[*named].kind != ColumnKind::Number)
            return m_dataset.columns[*named];
        if (const auto parts = m_schema.letterColumns.find(name); parts != m_schema.letterColumns.end()) {
            std::vector<int> columns;
            for (const std::string &part : parts->second)
                columns.push_back(find(part).value_or(-1));
            if (std::ranges::count(columns, -1) == 0)
                return joinLetters(m_dataset, columns);
        }
        if (!isOnly || std::ranges::count_if(m_dataset.columns, isSequence) != 1)
            return std::nullopt;
        const Column &only = *std::ranges::find_if(m_dataset.columns, isSequence);
        m_notices.push_back(
            fmt::format("The sequences are taken from the column {}.", quotedCell(only.name)));
        return only;
    }

    Result<> checkSequences(const Column &column, Alphabet alphabet, int length)
    {
        if (alphabet == Alphabet::Dna && !column.values.empty() &&
            alphabetOf(column.values) == Alphabet::Protein &&
            std::ranges::any_of(column.values, [](const std::string &s) {
                return s.find_first_of("EFILPQefilpq") != std::string::npos;
            }))
            return fail("The column {} does not hold DNA, which the model was trained on.",
                        quotedCell(column.name));
        for (const int row : m_rows) {
            const long size = column.isMissing(row) ? length : std::ssize(column.values[column.codes[row]]);
            if (size != length && !m_schema.alignedEnd)
                return fail(
                    "{}: the sequence has {}, but those of the model all have {}. Cut it to the same region.",
                    m_dataset.placeOf(row), counted(size, "letter"), length);
        }
        if (lengthRange(column).second > length)
            m_notices.push_back(fmt::format("Of longer sequences, only the {} {} are used.",
                                            m_schema.alignedEnd == SequenceEnd::End ? "last" : "first",
                                            counted(length, "letter")));
        return {};
    }

    Result<> addSequence(const SequencePlace &place)
    {
        const auto rest = std::span(m_schema.features).subspan(m_columns.size());
        const auto isPosition = [&](const Feature &f) { return f.place && f.place->column == place.column; };
        const std::span positions(rest.begin(), std::ranges::find_if_not(rest, isPosition));
        const int length = int(positions.size());
        const bool isOnly = std::ranges::count_if(m_schema.features, [](const Feature &f) {
                                return f.place.has_value();
                            }) == length;
        HUNCH_TRY(const std::optional<Column> column, findSequence(place.column, isOnly));
        if (column) {
            HUNCH_CHECK(checkSequences(*column, place.alphabet, length));
            std::ranges::move(encodeSequences(*column, m_rows, place.alphabet, length,
                                              m_schema.alignedEnd.value_or(SequenceEnd::Start)),
                              std::back_inserter(m_columns));
        } else if (find(positions[0].name)) {
            for (const Feature &position : positions)
                HUNCH_CHECK(addFeature(position));
        } else {
            m_absent.push_back(place.column);
            m_columns.insert(m_columns.end(), length, Cases::Values(m_rows.size(), blankValue));
        }
        return {};
    }

    const Dataset &m_dataset;
    const Schema &m_schema;
    Notices &m_notices;
    std::vector<std::string> m_names;
    NameIndex m_index{{}};
    std::vector<int> m_rows;
    std::vector<Cases::Values> m_columns;
    std::vector<std::string> m_absent;
    std::vector<UnreadCell> m_unread;
};

} // namespace

Result<Cases> matchCases(const Dataset &dataset, const std::shared_ptr<const Schema> &schema,
                         Notices &notices, AbsentColumns absent, std::vector<UnreadCell> *unread)
{
    std::optional<Dataset> shaped;
    if (!schema->lineage.empty()) {
        HUNCH_TRY(shaped, shapeNewCases(dataset, *schema, notices, absent, unread));
    }
    CaseMatcher matcher(shaped ? *shaped : dataset, *schema, notices);
    HUNCH_TRY(std::vector<Cases::Values> columns, matcher.columns(absent));
    Cases cases(schema, std::move(columns), matcher.outcomes());
    if (unread)
        std::ranges::move(matcher.takeUnread(), std::back_inserter(*unread));
    return cases;
}

} // namespace hunch
