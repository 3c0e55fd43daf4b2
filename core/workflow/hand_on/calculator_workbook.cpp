#include "core/base/text.h"
#include "core/table/office/workbook_writer.h"
#include "core/workflow/hand_on/calculation.h"
#include "core/workflow/hand_on/hand_on.h"

namespace hunch {
namespace {

// The sheet "Working" has each field as the model reads it in column B, the steps in E and sentences in G.

std::string fieldCell(int index)
{
    return fmt::format("Working!$B${}", index + 1);
}

/// A sheet whose cells are filled in any order.
class FilledSheet
{
public:
    explicit FilledSheet(WrittenSheet layout) : layout(std::move(layout)) {}

    void put(int row, int column, WrittenCell cell)
    {
        m_rows.resize(std::max<std::size_t>(m_rows.size(), row + 1));
        std::vector<WrittenCell> &cells = m_rows[row].cells;
        cells.resize(std::max<std::size_t>(cells.size(), column + 1));
        cells[column] = std::move(cell);
    }

    void setHeight(int filledRow, double points) { m_rows[filledRow].height = points; }

    /// It refers to this object.
    WrittenSheet written() const
    {
        WrittenSheet sheet = layout;
        sheet.isProtected = true;
        sheet.rowCount = int(m_rows.size());
        sheet.row = [this](int row) { return m_rows[row]; };
        return sheet;
    }

    WrittenSheet layout;

private:
    std::vector<WrittenRow> m_rows;
};

/// Users' text goes only into cells of text, which formulas refer to.
class CalculatorBook
{
public:
    explicit CalculatorBook(const Calculation &calculation) : m_calculation(calculation) {}

    Result<std::string> write()
    {
        m_form.put(0, 0, {m_calculation.title, {.bold = true, .points = 16}});
        m_form.setHeight(0, 26);
        for (int index = 0; index < std::ssize(m_calculation.fields); ++index)
            addField(index);
        for (int index = 0; index < std::ssize(m_calculation.steps); ++index) {
            m_working.put(index, 3, {m_calculation.steps[index].title});
            m_working.put(index, 4, {CellFormula{m_calculation.steps[index].code}});
        }
        int row = firstFieldRow + int(m_calculation.fields.size());
        for (const Calculation::RangeCheck &check : m_calculation.checks) {
            if (check.field < 0)
                m_form.put(row++, 0, {CellFormula{rangeWarning(check, R"("")")}, m_warning});
        }
        addAnswer();
        addNotes(row + 1);
        return workbookBytes({m_form.written(), m_working.written(), m_lists.written()},
                             {{"risk", "Calculator!$B$3"}});
    }

private:
    static constexpr int firstFieldRow = 5;

    std::string sentence(const std::string &words)
    {
        m_working.put(m_sentences, 6, {words});
        return fmt::format("Working!$G${}", ++m_sentences);
    }

    std::string rangeWarning(const Calculation::RangeCheck &check, const std::string &otherwise)
    {
        return fmt::format("IF(IFERROR(OR({0}<{1},{0}>{2}),FALSE),{3},{4})", check.code, check.range.least,
                           check.range.greatest, sentence(check.warning), otherwise);
    }

    /// Gives the formula for the chosen one's code.
    std::string addChoices(const AskedColumn &field, int row, const std::string &cell)
    {
        const int first = m_choices + 1;
        for (const AskedColumn::Choice &choice : field.choices) {
            m_lists.put(m_choices, 0, {choice.text});
            m_lists.put(m_choices, 1, {choice.code + 1.0});
            if (!choice.countsAs.empty())
                m_lists.put(m_choices, 2, {"counts as " + choice.countsAs});
            ++m_choices;
        }
        const std::string list = fmt::format("Lists!$A${}:$A${}", first, m_choices);
        m_form.layout.choices[fmt::format("B{}", row + 1)] = list;
        // MATCH would ignore letter case, and read * and ? as wildcards.
        return fmt::format("IF({0}=0,NA(),{0}-1)", fmt::format("SUMPRODUCT(EXACT({},{})*Lists!$B${}:$B${})",
                                                               list, cell, first, m_choices));
    }

    void addField(int index)
    {
        const AskedColumn &field = m_calculation.fields[index];
        const int row = firstFieldRow + index;
        const std::string cell = fmt::format("Calculator!$B${}", row + 1);
        const Calculation::RangeCheck *check = m_calculation.checkOf(index);
        std::string read = fmt::format("IF(ISNUMBER({0}),{0},NA())", cell);
        std::string wanted = check ? "A number, " + check->span : "A number";
        if (field.letters > 0) {
            read =
                fmt::format(R"(IF(LEN({0})={1},SUBSTITUTE(UPPER({0}),"U","T"),NA()))", cell, field.letters);
            wanted = counted(field.letters, "letter");
        } else if (!field.choices.empty()) {
            read = addChoices(field, row, cell);
            wanted = "One of the list";
        }
        const bool isWord = field.letters > 0 || !field.choices.empty();
        m_form.put(row, 0, {field.title});
        m_form.put(row, 1, {.look = {.numberFormat = isWord ? "@" : "General", .isEntry = true}});
        m_working.put(index, 0, {field.name});
        m_working.put(index, 1, {CellFormula{read}});
        m_working.put(
            index, 2,
            {CellFormula{fmt::format("IF(AND(LEN({})>0,ISERROR({})),1,0)", cell, fieldCell(index))}});
        const std::string remark =
            fmt::format(R"(IF(Working!$C${0}=1,"Cannot be read. {1}.",IF(LEN({2})=0,"{1}",{3})))", index + 1,
                        wanted, cell, check ? rangeWarning(*check, R"("")") : R"("")");
        m_form.put(row, 2, {CellFormula{remark}, m_warning});
    }

    void addAnswer()
    {
        const std::string known = fmt::format("AND(ISNUMBER({}),SUM(Working!$C$1:$C${})=0)",
                                              m_calculation.answer, m_calculation.fields.size() + 1);
        const auto whenKnown = [&](const std::string &code, std::string_view otherwise = R"("")") {
            return CellFormula{fmt::format("IF({},{},{})", known, code, otherwise)};
        };
        const CellLook large{
            .bold = true, .points = 14, .numberFormat = m_calculation.isRisk ? "0.0%" : "General"};
        m_form.put(2, 0, {m_calculation.answerTitle, m_bold});
        m_form.put(2, 1, {whenKnown(m_calculation.answer), large});
        m_form.setHeight(2, 22);
        const std::string verdict =
            m_calculation.threshold
                ? fmt::format("IF({}>={},{},{})", m_calculation.answer, *m_calculation.threshold,
                              sentence(m_calculation.fromThreshold), sentence(m_calculation.belowThreshold))
                : R"("")";
        m_form.put(2, 2, {whenKnown(verdict, R"("No answer yet. Fill in the shaded cells.")"), m_bold});
        if (m_calculation.total.empty())
            return;
        m_form.put(3, 0, {"Total points", m_bold});
        m_form.put(3, 1, {whenKnown(m_calculation.total), m_bold});
    }

    void addNotes(int row)
    {
        // A merged cell does not grow with its text.
        constexpr std::size_t lettersInLine = 85;
        constexpr std::size_t mostLines = 27;
        for (const Calculation::Note &each : m_calculation.notes) {
            const std::size_t lines =
                each.text.size() / lettersInLine + std::ranges::count(each.text, '\n') + 1;
            m_form.put(row, 0, {each.heading, m_bold});
            m_form.put(row, 1, {each.text, {.wraps = true}});
            m_form.setHeight(row, 15 * double(std::min(lines, mostLines)) + 3);
            m_form.layout.merges.push_back(fmt::format("B{0}:C{0}", ++row));
        }
    }

    const Calculation &m_calculation;
    FilledSheet m_form{{.name = calculatorSheets[0],
                        .widths = {38, 22, 70},
                        .frozenRows = firstFieldRow - 1,
                        .isForm = true}};
    FilledSheet m_working{{.name = calculatorSheets[1], .widths = {45, 0, 0, 45, 0, 0, 45}}};
    FilledSheet m_lists{{.name = calculatorSheets[2]}};
    const CellLook m_bold{.bold = true};
    const CellLook m_warning{.colour = 0xA84300};
    int m_sentences = 0;
    int m_choices = 0;
};

} // namespace

Result<std::string> calculatorWorkbook(const Model &model)
{
    const TargetLanguage spreadsheet{
        .field = fieldCell,
        .step = [](int index) { return fmt::format("Working!$E${}", index + 1); },
        .test = "IF({}{}{},1,0)",
        .lookup = "INDEX({{{}}},1,{}+1)",
        .letter = "(FIND(MID({},{},1),\"{}\")-1)",
        .finite = "{}",
        .blank = "#N/A"};
    HUNCH_TRY(const Calculation calculation, calculationOf(model, spreadsheet));
    return CalculatorBook(calculation).write();
}

} // namespace hunch
