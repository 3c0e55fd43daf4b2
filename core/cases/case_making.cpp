#include "core/base/text.h"
#include "core/cases/feature_values.h"
#include "core/cases/outcomes/outcome_choice.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/roles.h"
#include "core/cases/screening/screening.h"
#include "core/cases/sequence_encoding.h"
#include "core/cases/shaping/lineage.h"
#include "core/table/conversion.h"
#include "core/table/formats/table_joining.h"
#include "core/table/limits.h"
#include "core/table/scales.h"
#include "core/table/written_values.h"

#include <unordered_set>

namespace hunch {
namespace {

class CaseMaker
{
public:
    CaseMaker(const Dataset &dataset, const Roles &roles, const DeclaredStates &states,
              const DeclaredStates &unseen, Notices &notices)
        : m_dataset(dataset), m_roles(roles), m_states(states), m_unseen(unseen), m_notices(notices)
    {
    }

    Result<Cases> make()
    {
        if (m_roles.outcome.empty())
            return fail("No outcome is chosen yet. Choose the column that is to be predicted.");
        HUNCH_TRY(const int outcome, m_dataset.findColumn(m_roles.outcome));
        HUNCH_CHECK(takeOutcome(m_dataset.columns[outcome]));
        const std::vector<Role> roles = columnRoles(m_dataset, m_roles);
        for (int i = 0; i < std::ssize(roles); ++i) {
            if (i != outcome && roles[i] == Role::Input)
                HUNCH_CHECK(addInput(m_dataset.columns[i]));
            else if (i != outcome && roles[i] == Role::Group)
                takeGroups(m_dataset.columns[i]);
        }
        const Notices suspects = suspectsInWords(m_dataset, m_roles);
        if (m_columns.empty())
            return fail("No column is an input, so there is nothing to learn from. {}",
                        suspects.empty() ? "Ids, dates and free text are not inputs unless you make them so."
                                         : joinList(suspects, " "));
        m_notices.insert(m_notices.end(), suspects.begin(), suspects.end());
        if (const std::string time = m_roles.time.empty() ? suggestedFollowUp(m_dataset, m_roles) : "";
            !time.empty())
            m_notices.push_back(fmt::format(
                "If cases were followed for different times, predict the time to the event, with {} as the "
                "follow-up (--time). Classes take those who left early for free of the event.",
                quotedCell(time)));
        HUNCH_CHECK(checkNamesDiffer());
        noteVanishedColumns();
        inheritShaping(m_schema, m_dataset, m_notices);
        m_schema.decimalComma = m_dataset.reading.decimalMark == ',';
        m_schema.alignedEnd = m_roles.alignedEnd;
        m_schema.unnamedColumns = m_dataset.reading.hasHeader ? 0 : unnamedColumnCount(m_dataset);
        return Cases(std::make_shared<Schema>(std::move(m_schema)), std::move(m_columns), std::move(m_rows));
    }

private:
    const std::vector<std::string> &statesOf(const Column &column) const
    {
        static const std::vector<std::string> none;
        const auto found = m_states.find(column.name);
        return found == m_states.end() ? none : found->second;
    }

    Result<> takeOutcome(const Column &column)
    {
        HUNCH_TRY(const Outcome kind, Outcome::named(m_roles.kind));
        m_schema.outcome = column.name;
        m_schema.kind = kind;
        Notices notices;
        HUNCH_TRY(const Cases::Rows all,
                  kind->read(m_dataset, column, m_roles, statesOf(column), m_schema, notices));
        for (const std::string &name : outcomeColumnsOf(m_schema)) {
            const Column *told = m_dataset.columnCalled(name);
            if (told && told->kind == ColumnKind::Number && !told->missingCodes.empty())
                m_schema.outcomeCodes[name] = told->missingCodes;
        }
        for (int row = 0; row < m_dataset.rowCount; ++row) {
            if (all.outcomes[row] < 0)
                continue;
            m_rows.sourceRows.push_back(row);
            m_rows.outcomes.push_back(all.outcomes[row]);
            if (!all.values.empty())
                m_rows.values.push_back(all.values[row]);
        }
        if (const std::int64_t unknown = m_dataset.rowCount - std::ssize(m_rows.outcomes); unknown > 0)
            m_notices.push_back(fmt::format(
                "{} without an outcome {} left out of training ({}{}).", counted(unknown, "case"),
                unknown == 1 ? "is" : "are", unknown == 1 ? "" : "first: ",
                m_dataset.placeOf(int(std::ranges::find(all.outcomes, -1) - all.outcomes.begin()))));
        m_notices.insert(m_notices.end(), notices.begin(), notices.end());
        return {};
    }

    void takeGroups(const Column &column)
    {
        const std::vector<int> codes =
            column.kind == ColumnKind::Number ? asCategory(column).codes : column.codes;
        // Numbered from 0 in the order met; a case without an id stands alone.
        std::vector<int> groupOfCode(m_dataset.rowCount, -1);
        int groups = 0;
        for (const int row : m_rows.sourceRows) {
            if (codes[row] >= 0 && groupOfCode[codes[row]] < 0)
                groupOfCode[codes[row]] = groups++;
            m_rows.groups.push_back(codes[row] < 0 ? groups++ : groupOfCode[codes[row]]);
        }
        m_notices.push_back(fmt::format("Cases with the same {} stay together in every split: {} in {}.",
                                        quotedCell(column.name), counted(std::ssize(m_rows.groups), "case"),
                                        counted(groups, "group")));
    }

    Result<> addInput(const Column &column)
    {
        if (column.kind == ColumnKind::Sequence)
            return addSequence(column);
        const std::vector<std::string> &states = statesOf(column);
        const bool hasNamedState =
            !states.empty() && std::ranges::any_of(column.spellings, [&](const auto &cell) {
                return column.isMissing(cell.row) && findName(states, cell.text);
            });
        if (column.kind == ColumnKind::Number && !hasNamedState)
            return addNumber(column);
        const auto unseen = m_unseen.find(column.name);
        if (unseen == m_unseen.end())
            return addCategory(asCategory(column, states));
        const Column seen = asCategory(asCategory(column, states), unseen->second);
        const Column wider = withUnseenValues(seen, unseen->second);
        for (const std::string &value : wider.values) {
            if (std::ranges::count(seen.values, value) == 0)
                m_notices.push_back(fmt::format("No case has the value {} of {}, which the knowledge names. "
                                                "Models know it all the same.",
                                                quotedCell(value), quotedCell(column.name)));
        }
        return addCategory(wider);
    }

    Result<> addNumber(const Column &column)
    {
        HUNCH_TRY(Cases::Values values,
                  numbersAsValues(m_dataset, column.name, column.numbers, m_rows.sourceRows));
        add({.name = column.name,
             .missingCodes = column.missingCodes,
             .unit = column.unit,
             .rescaling = column.rescaling,
             .isAsWritten = column.isAsWritten,
             .partOf = column.partOf},
            std::move(values));
        if (m_roles.meaningfulBlanks.contains(column.name))
            add({.name = column.name + " is blank",
                 .kind = FeatureKind::Category,
                 .values = {"no", "yes"},
                 .blanksOf = column.name},
                blankFlags(m_columns.back()));
        return {};
    }

    Result<> addCategory(const Column &column)
    {
        if (column.values.size() > tableLimits::categoryValues)
            return fail("{} cannot be an input: it has {}, past the limit of {} for a category.",
                        quotedCell(column.name), counted(std::ssize(column.values), "different value"),
                        tableLimits::categoryValues);
        Feature feature{.name = column.name,
                        .kind = FeatureKind::Category,
                        .values = column.values,
                        .missingCodes = column.missingCodes,
                        .partOf = column.partOf};
        feature.ordered = !column.order.empty();
        // A category needs a value, so one that is missing throughout gets this one.
        feature.blankIsValue = m_roles.meaningfulBlanks.contains(column.name) || column.values.empty();
        const float whenMissing = feature.blankIsValue ? float(feature.values.size()) : blankValue;
        if (feature.blankIsValue)
            feature.values.push_back(unusedName("(blank)", feature.values));
        add(std::move(feature), codesAsValues(column.codes, m_rows.sourceRows, whenMissing));
        return {};
    }

    Result<> checkLengths(const Column &column) const
    {
        const auto [shortest, longest] = lengthRange(column);
        if (longest > tableLimits::sequenceLetters ||
            std::int64_t(longest + m_columns.size()) * std::ssize(m_rows.outcomes) > tableLimits::cells)
            return fail(
                "The sequences of {} have up to {}, past the limit of {} a sequence or {} in all. Cut them "
                "to the region that matters.",
                quotedCell(column.name), counted(longest, "letter"),
                counted(tableLimits::sequenceLetters, "letter"), counted(tableLimits::cells, "letter"));
        if (shortest == longest || m_roles.alignedEnd)
            return {};
        const auto placeOfLength = [&](std::size_t length) {
            const auto code =
                std::ranges::find(column.values, length, &std::string::size) - column.values.begin();
            return m_dataset.placeOf(int(std::ranges::find(column.codes, code) - column.codes.begin()));
        };
        return fail(
            "The sequences of {} differ in length, from {} letters ({}) to {} ({}). Choose the end at "
            "which they line up (--align start, or end).",
            quotedCell(column.name), shortest, placeOfLength(shortest), longest, placeOfLength(longest));
    }

    Result<> addSequence(const Column &column)
    {
        HUNCH_CHECK(checkLengths(column));
        const int length = lengthRange(column).second;
        const Alphabet alphabet = alphabetOf(column.values).value_or(Alphabet::Protein);
        std::vector<std::string> letters;
        for (const char letter : lettersOf(alphabet))
            letters.emplace_back(1, letter);
        // The first sequence has the plain names that rules use.
        const std::string prefix = std::exchange(m_hasSequence, true) ? column.name + "." : "";
        std::vector<Cases::Values> positions = encodeSequences(
            column, m_rows.sourceRows, alphabet, length, m_roles.alignedEnd.value_or(SequenceEnd::Start));
        for (int offset = 0; offset < length; ++offset) {
            const int position = positionAt(m_roles.firstPosition, offset);
            add({prefix + positionName(position), FeatureKind::Category, letters,
                 SequencePlace{column.name, position, alphabet}},
                std::move(positions[offset]));
        }
        if (!column.joinedFrom.empty())
            m_schema.letterColumns[column.name] = column.joinedFrom;
        return {};
    }

    void add(Feature feature, Cases::Values values)
    {
        m_schema.features.push_back(std::move(feature));
        m_columns.push_back(std::move(values));
    }

    Result<> checkNamesDiffer() const
    {
        std::unordered_set<std::string_view> names;
        for (const Feature &feature : m_schema.features) {
            if (!names.insert(feature.name).second)
                return fail("Two inputs would both be called {}. Rename that column, or leave it out.",
                            quotedCell(feature.name));
        }
        return {};
    }

    void noteVanishedColumns()
    {
        std::set<std::string> vanished = m_roles.meaningfulBlanks;
        for (const auto &[name, role] : m_roles.columns)
            vanished.insert(name);
        for (const Column &column : m_dataset.columns)
            vanished.erase(column.name);
        if (!vanished.empty())
            m_notices.push_back(fmt::format("The project has settings for columns that the data lack: {}.",
                                            listInWords({vanished.begin(), vanished.end()})));
    }

    const Dataset &m_dataset;
    const Roles &m_roles;
    const DeclaredStates &m_states;
    const DeclaredStates &m_unseen;
    Notices &m_notices;
    Schema m_schema;
    std::vector<Cases::Values> m_columns;
    Cases::Rows m_rows;
    bool m_hasSequence = false;
};

} // namespace

Result<Cases> makeCases(const Dataset &dataset, const Roles &roles, Notices &notices,
                        const DeclaredStates &states, const DeclaredStates &unseen)
{
    return CaseMaker(dataset, roles, states, unseen, notices).make();
}

} // namespace hunch
