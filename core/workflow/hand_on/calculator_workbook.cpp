#include "core/base/text.h"
#include "core/table/table_writer.h"
#include "core/workflow/hand_on/calculation.h"
#include "core/workflow/hand_on/hand_on.h"

#include <xlsxwriter.h>

namespace hunch {
namespace {

// The sheet "Working" has each field as the model reads it in column B, the steps in E and sentences in G.

std::string fieldCell(int index)
{
    return fmt::format("Working!$B${}", index + 1);
}

/// Users' text goes only into cells of text, which formulas refer to.
class CalculatorBook
{
public:
    CalculatorBook(lxw_workbook *book, const Calculation &calculation)
        : m_book(book),
          m_calculation(calculation),
          m_form(workbook_add_worksheet(book, calculatorSheets[0].c_str())),
          m_working(workbook_add_worksheet(book, calculatorSheets[1].c_str())),
          m_lists(workbook_add_worksheet(book, calculatorSheets[2].c_str()))
    {
    }

    lxw_error write()
    {
        if (!m_form || !m_working || !m_lists)
            return LXW_ERROR_MEMORY_MALLOC_FAILED;
        for (const auto &[column, width] : {std::pair(0, 38.0), {1, 22.0}, {2, 70.0}})
            worksheet_set_column(m_form, column, column, width, nullptr);
        for (const int column : {0, 3, 6})
            worksheet_set_column(m_working, column, column, 45, nullptr);
        worksheet_gridlines(m_form, LXW_HIDE_ALL_GRIDLINES);
        worksheet_fit_to_pages(m_form, 1, 0);
        worksheet_freeze_panes(m_form, firstFieldRow - 1, 0);
        text(m_form, 0, 0, m_calculation.title, bold(16));
        worksheet_set_row(m_form, 0, 26, nullptr);
        for (int index = 0; index < std::ssize(m_calculation.fields); ++index)
            addField(index);
        for (int index = 0; index < std::ssize(m_calculation.steps); ++index) {
            text(m_working, index, 3, m_calculation.steps[index].title);
            formula(m_working, index, 4, m_calculation.steps[index].code);
        }
        int row = firstFieldRow + int(m_calculation.fields.size());
        for (const Calculation::RangeCheck &check : m_calculation.checks) {
            if (check.field < 0)
                formula(m_form, row++, 0, rangeWarning(check, R"("")"), m_warning);
        }
        addAnswer();
        addNotes(row + 1);
        // Without a password: it only keeps a slip from replacing a formula.
        for (lxw_worksheet *sheet : {m_form, m_working, m_lists})
            worksheet_protect(sheet, nullptr, nullptr);
        return m_problem;
    }

private:
    static constexpr int firstFieldRow = 5;

    void note(lxw_error problem) { m_problem = m_problem ? m_problem : problem; }

    void text(lxw_worksheet *sheet, int row, int column, const std::string &words,
              lxw_format *format = nullptr)
    {
        note(worksheet_write_string(sheet, row, column, words.c_str(), format));
    }

    /// It stores no result, so that LibreOffice too works one out on opening.
    void formula(lxw_worksheet *sheet, int row, int column, const std::string &code,
                 lxw_format *format = nullptr)
    {
        note(worksheet_write_formula_str(sheet, row, column, code.c_str(), format, ""));
    }

    std::string sentence(const std::string &words)
    {
        text(m_working, m_sentences, 6, words);
        return fmt::format("Working!$G${}", ++m_sentences);
    }

    lxw_format *bold(double size = 11)
    {
        lxw_format *format = workbook_add_format(m_book);
        format_set_bold(format);
        format_set_font_size(format, size);
        format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
        return format;
    }

    lxw_format *coloured(lxw_color_t colour)
    {
        lxw_format *format = workbook_add_format(m_book);
        format_set_font_color(format, colour);
        return format;
    }

    lxw_format *entry(const char *numberFormat)
    {
        lxw_format *format = workbook_add_format(m_book);
        format_set_num_format(format, numberFormat);
        format_set_bg_color(format, 0xFFF8DC);
        format_set_border(format, LXW_BORDER_THIN);
        format_set_align(format, LXW_ALIGN_RIGHT);
        format_set_unlocked(format);
        return format;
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
            text(m_lists, m_choices, 0, choice.text);
            note(worksheet_write_number(m_lists, m_choices, 1, choice.code + 1, nullptr));
            text(m_lists, m_choices++, 2, choice.countsAs.empty() ? "" : "counts as " + choice.countsAs);
        }
        std::string list = fmt::format("Lists!$A${}:$A${}", first, m_choices);
        lxw_data_validation validation{};
        validation.validate = LXW_VALIDATION_TYPE_LIST_FORMULA;
        validation.value_formula = list.data();
        note(worksheet_data_validation_cell(m_form, row, 1, &validation));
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
        text(m_form, row, 0, field.title);
        note(worksheet_write_blank(m_form, row, 1,
                                   field.letters > 0 || !field.choices.empty() ? m_word : m_number));
        text(m_working, index, 0, field.name);
        formula(m_working, index, 1, read);
        formula(m_working, index, 2,
                fmt::format("IF(AND(LEN({})>0,ISERROR({})),1,0)", cell, fieldCell(index)));
        formula(m_form, row, 2,
                fmt::format(R"(IF(Working!$C${0}=1,"Cannot be read. {1}.",IF(LEN({2})=0,"{1}",{3})))",
                            index + 1, wanted, cell, check ? rangeWarning(*check, R"("")") : R"("")"),
                m_warning);
    }

    void addAnswer()
    {
        const std::string known = fmt::format("AND(ISNUMBER({}),SUM(Working!$C$1:$C${})=0)",
                                              m_calculation.answer, m_calculation.fields.size() + 1);
        const auto whenKnown = [&](const std::string &code, std::string_view otherwise = R"("")") {
            return fmt::format("IF({},{},{})", known, code, otherwise);
        };
        lxw_format *large = bold(14);
        format_set_num_format(large, m_calculation.isRisk ? "0.0%" : "General");
        worksheet_set_row(m_form, 2, 22, nullptr);
        text(m_form, 2, 0, m_calculation.answerTitle, m_bold);
        formula(m_form, 2, 1, whenKnown(m_calculation.answer), large);
        note(workbook_define_name(m_book, "risk", "=Calculator!$B$3"));
        const std::string verdict =
            m_calculation.threshold
                ? fmt::format("IF({}>={},{},{})", m_calculation.answer, *m_calculation.threshold,
                              sentence(m_calculation.fromThreshold), sentence(m_calculation.belowThreshold))
                : R"("")";
        formula(m_form, 2, 2, whenKnown(verdict, R"("No answer yet. Fill in the shaded cells.")"), m_bold);
        if (m_calculation.total.empty())
            return;
        text(m_form, 3, 0, "Total points", m_bold);
        formula(m_form, 3, 1, whenKnown(m_calculation.total), m_bold);
    }

    void addNotes(int row)
    {
        // A merged cell does not grow with its text.
        constexpr std::size_t lettersInLine = 85;
        constexpr std::size_t mostLines = 27;
        lxw_format *wrapped = workbook_add_format(m_book);
        format_set_text_wrap(wrapped);
        format_set_align(wrapped, LXW_ALIGN_VERTICAL_TOP);
        for (const Calculation::Note &each : m_calculation.notes) {
            const std::size_t lines =
                each.text.size() / lettersInLine + std::ranges::count(each.text, '\n') + 1;
            worksheet_set_row(m_form, row, 15 * double(std::min(lines, mostLines)) + 3, nullptr);
            text(m_form, row, 0, each.heading, m_bold);
            note(worksheet_merge_range(m_form, row, 1, row, 2, each.text.c_str(), wrapped));
            ++row;
        }
    }

    lxw_workbook *m_book;
    const Calculation &m_calculation;
    lxw_worksheet *m_form;
    lxw_worksheet *m_working;
    lxw_worksheet *m_lists;
    lxw_format *m_bold = bold();
    lxw_format *m_warning = coloured(0xA84300);
    lxw_format *m_number = entry("General");
    lxw_format *m_word = entry("@");
    int m_sentences = 0;
    int m_choices = 0;
    lxw_error m_problem = LXW_NO_ERROR;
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
    return workbookBytes([&](lxw_workbook *book) { return CalculatorBook(book, calculation).write(); },
                         false);
}

} // namespace hunch
