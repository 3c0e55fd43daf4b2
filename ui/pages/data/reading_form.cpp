#include "ui/pages/data/reading_form.h"

#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/pages/data/form_fields.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpressionValidator>

#include <array>
#include <span>

namespace hunch {

std::vector<Choice> encodingChoices(const QString &current)
{
    std::vector<Choice> choices{{"Unicode (UTF-8)", ""},
                                {"Western European", "windows-1252"},
                                {"Central European", "windows-1250"},
                                {"Cyrillic", "windows-1251"},
                                {"Greek", "windows-1253"},
                                {"Turkish", "windows-1254"},
                                {"Hebrew", "windows-1255"},
                                {"Arabic", "windows-1256"},
                                {"Baltic", "windows-1257"},
                                {"Thai", "windows-874"},
                                {"Simplified Chinese", "GB18030"},
                                {"Traditional Chinese", "Big5"},
                                {"Japanese", "Shift_JIS"},
                                {"Korean", "windows-949"},
                                {"Mac Western", "macintosh"},
                                {"DOS Western", "IBM850"},
                                {"Unicode", "UTF-16LE"},
                                {"Unicode", "UTF-16BE"}};
    for (Choice &choice : std::span(choices).subspan(1))
        choice.text += " (" + choice.value + ")";
    if (std::ranges::find(choices, current, &Choice::value) == choices.end())
        choices.push_back({current, current});
    return choices;
}

namespace {

/// Puts first the choice that leaves it to the reader, naming what the reader then finds.
void offerWithGuess(ChoiceBox *box, std::vector<Choice> choices, const QString &stated, const QString &found)
{
    const auto guess = std::ranges::find(choices, found, &Choice::value);
    const QString text = !stated.isEmpty() || guess == choices.end()
                             ? ChoiceBox::tr("automatic")
                             : ChoiceBox::tr("%1 (found)").arg(guess->text);
    if (!stated.isEmpty() && std::ranges::find(choices, stated, &Choice::value) == choices.end())
        choices.push_back({stated, stated});
    choices.insert(choices.begin(), {text, ""});
    box->offer(choices, stated);
}

QString letterOrNothing(std::optional<char> letter)
{
    return letter.value_or(0) ? QString(QChar(*letter)) : QString();
}

QString yesOrNo(std::optional<bool> answer)
{
    return !answer ? "" : *answer ? "yes" : "no";
}

} // namespace

ReadingForm::ReadingForm(DataSource source, std::function<void()> changed, QWidget *parent)
    : QWidget(parent), m_source(std::move(source)), m_changed(std::move(changed)), m_form(makeDataForm(this))
{
    addClassFields();
    addChoices();
    m_skip =
        addTextField(m_form, tr("Lines to skip"), tr("The number of lines above the table, such as a title"),
                     [this](const QString &text) {
                         m_source.options.skippedLines =
                             text.isEmpty() ? std::nullopt : std::optional(text.toInt());
                         m_changed();
                     });
    m_skip->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), this));
    QLineEdit *missing = addTextField(m_form, tr("Missing codes"),
                                      tr("Codes that mean \"missing\" in every column, such as 9999; "
                                         "unknown. Empty cells, ?, NA and n/a always do."),
                                      [this](const QString &text) {
                                          m_source.options.missingCodes.erase("");
                                          if (!codesTyped(text).empty())
                                              m_source.options.missingCodes[""] = codesTyped(text);
                                          m_changed();
                                      });
    missing->setPlaceholderText(tr("such as 9999; unknown"));
    missing->setText(codesShown(m_source.options, ""));
    m_asWritten = addTextField(m_form, tr("As written"),
                               tr("Columns in which no codes, units, pairs or lists are looked for, such as "
                                  "dose; bp. A star stands for every column."),
                               [this](const QString &text) {
                                   const std::vector<std::string> columns = codesTyped(text);
                                   m_source.options.asWritten = {columns.begin(), columns.end()};
                                   m_changed();
                               });
    m_asWritten->setPlaceholderText(tr("no column"));
    addLayoutFields();
    addLetterRun();
    showGuesses(nullptr, {});
}

void ReadingForm::addClassFields()
{
    if (m_source.files.size() < 2)
        return;
    m_form->addRow(makeLabel(tr("If each file holds one class, name it:"), TextStyle::Muted));
    for (std::size_t i = 0; i < m_source.files.size(); ++i) {
        const QString file = pathToQt(m_source.files[i].path.filename());
        QLineEdit *field = addTextField(m_form, file, tr("The class of all the cases in %1").arg(file),
                                        [this, i](const QString &name) {
                                            m_source.files[i].className = name.toStdString();
                                            m_changed();
                                        });
        field->setPlaceholderText(tr("its class"));
        field->setText(toQt(m_source.files[i].className));
    }
}

ChoiceBox *ReadingForm::addChoice(const QString &name, const QString &tip,
                                  const std::function<void(const std::string &)> &set)
{
    return new ChoiceBox(m_form, name, tip, [this, set](const QString &value) {
        set(value.toStdString());
        m_changed();
    });
}

void ReadingForm::addChoices()
{
    ReadOptions &options = m_source.options;
    const auto letterOf = [](const std::string &value) {
        return value.empty() ? std::nullopt : std::optional(value[0]);
    };
    m_sheet = addChoice(tr("Sheet"), tr("The sheet of the workbook that holds the cases"),
                        [&options](const std::string &value) { options.sheet = value; });
    m_encoding =
        addChoice(tr("Encoding"),
                  tr("How the file stores letters. It is never guessed: if the file is not UTF-8, try the "
                     "language of the computer that saved it, and check the preview."),
                  [&options](const std::string &value) { options.encoding = value; });
    m_separator =
        addChoice(tr("Separator"), tr("What stands between the cells of a row"),
                  [&options, letterOf](const std::string &value) { options.separator = letterOf(value); });
    m_decimal =
        addChoice(tr("Decimal mark"), tr("Whether 1,234 is a little over one, or over a thousand"),
                  [&options, letterOf](const std::string &value) { options.decimalMark = letterOf(value); });
    m_header = addChoice(tr("First row"), tr("Whether the table's first row names the columns or is a case"),
                         [&options](const std::string &value) {
                             options.hasHeader = value.empty() ? std::nullopt : std::optional(value == "yes");
                         });
    m_headerRows = addChoice(tr("Rows of names"), tr("How many rows together name the columns"),
                             [&options](const std::string &value) {
                                 options.headerRows =
                                     value.empty() ? std::nullopt : std::optional(std::stoi(value));
                             });
}

void ReadingForm::addLayoutFields()
{
    const auto addSwitch = [this](const QString &text, const QString &tip, bool &option) {
        return addCheckBox(m_form, text, tip, [this, &option](bool isOn) {
            option = isOn;
            m_changed();
        });
    };
    m_transpose = addSwitch(tr("Each column is a case"),
                            tr("Turn the table, as for genes in rows and samples in columns"),
                            m_source.options.isTransposed);
    m_skipHidden = addSwitch(tr("Leave out hidden rows"), tr("Rows that the sheet hides or filters out"),
                             m_source.options.skipsHiddenRows);
    const std::array<QString, tidyingNames.size()> texts{
        tr("Fill merged cells"),        tr("Find further header rows"), tr("Pass over summaries"),
        tr("Leave out hidden columns"), tr("Join REDCap's repeats"),    tr("Read durations and %"),
        tr("Decode escaped letters")};
    for (const QString &text : texts) {
        m_tidyings.push_back(addCheckBox(m_form, text,
                                         tr("This is switched off, so the file is read as it stands"),
                                         [this, tidying = Tidying(m_tidyings.size())](bool tidies) {
                                             if (tidies)
                                                 m_source.options.asIs.erase(tidying);
                                             else
                                                 m_source.options.asIs.insert(tidying);
                                             m_changed();
                                         }));
        m_form->setRowVisible(m_tidyings.back(), false);
    }
}

void ReadingForm::showLayout(const Reading *reading, bool hasLayout)
{
    const ReadOptions &options = m_source.options;
    offerWithGuess(m_headerRows, {{"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "4"}},
                   options.headerRows ? QString::number(*options.headerRows) : "",
                   reading ? QString::number(reading->headerRows) : "");
    m_headerRows->setShown(hasLayout && (!reading || reading->hasHeader));
    m_transpose->setChecked(options.isTransposed);
    m_form->setRowVisible(m_transpose, hasLayout || options.isTransposed);
    m_skipHidden->setChecked(options.skipsHiddenRows);
    m_form->setRowVisible(m_skipHidden, options.skipsHiddenRows || (reading && reading->hasHiddenRows));
    // A notice's button switches a tidying off; here is the way back.
    for (std::size_t i = 0; i < m_tidyings.size(); ++i) {
        m_tidyings[i]->setChecked(options.tidies(Tidying(i)));
        if (!options.tidies(Tidying(i)))
            m_form->setRowVisible(m_tidyings[i], true);
    }
}

void ReadingForm::addLetterRun()
{
    std::vector<LetterRun> &runs = m_source.options.letterRuns;
    m_joinLetters = addCheckBox(
        m_form, tr("One-letter columns are a sequence"),
        tr("Read them as one DNA or protein sequence, with numbered positions for rules and logos"),
        [this, &runs](bool joins) {
            runs.clear();
            if (joins)
                runs.push_back(m_suggestedRun.value_or(LetterRun{"1", "2"}));
            m_changed();
        });
    m_letters = addTextField(m_form, tr("Columns"),
                             tr("The first and the last one-letter column, by name or number: 2:61"),
                             [this, &runs](const QString &text) {
                                 runs.resize(std::max<std::size_t>(runs.size(), 1));
                                 runs[0] = {text.section(':', 0, -2).trimmed().toStdString(),
                                            text.section(':', -1).trimmed().toStdString()};
                                 m_changed();
                             });
}

void ReadingForm::offerChoices(const Reading *reading)
{
    const ReadOptions &options = m_source.options;
    if (reading) {
        std::vector<Choice> sheets;
        sheets.reserve(reading->sheets.size());
        for (const std::string &sheet : reading->sheets)
            sheets.push_back({toQt(sheet), toQt(sheet)});
        m_sheet->offer(sheets, toQt(reading->sheet));
    } else if (!options.sheet.empty() && m_sheet->count() == 0) {
        offerWithGuess(m_sheet, {}, toQt(options.sheet), {});
    }
    m_encoding->offer(encodingChoices(toQt(options.encoding)), toQt(options.encoding));
    std::vector<Choice> separators;
    for (const char separator : {',', ';', '\t', ' ', '|'})
        separators.push_back({toQt(separatorName(separator)), QChar(separator)});
    offerWithGuess(m_separator, separators, letterOrNothing(options.separator),
                   reading ? letterOrNothing(reading->separator) : "");
    offerWithGuess(m_decimal, {{tr("point: 1.5"), "."}, {tr("comma: 1,5"), ","}},
                   letterOrNothing(options.decimalMark),
                   reading ? letterOrNothing(reading->decimalMark) : "");
    offerWithGuess(m_header, {{tr("names"), "yes"}, {tr("a case"), "no"}}, yesOrNo(options.hasHeader),
                   reading ? yesOrNo(reading->hasHeader) : "");
}

void ReadingForm::showGuesses(const Dataset *dataset, const std::optional<LetterRun> &letterRun)
{
    const Reading *reading = dataset ? &dataset->reading : nullptr;
    offerChoices(reading);
    const std::set<std::string> &asWritten = m_source.options.asWritten;
    showUnlessTyping(m_asWritten, toQt(joinList({asWritten.begin(), asWritten.end()}, "; ")));
    const bool isSheet = m_sheet->count() > 0;
    const bool isDelimited = reading ? reading->format == "delimited text" : !isSheet;
    m_sheet->setShown(isSheet);
    m_encoding->setShown(!isSheet);
    m_separator->setShown(isDelimited);
    m_decimal->setShown(isSheet || isDelimited);
    m_header->setShown(isSheet || isDelimited);
    m_form->setRowVisible(m_skip, isSheet || isDelimited);
    showLayout(reading, isSheet || isDelimited);
    const std::optional<int> skipped = m_source.options.skippedLines;
    showUnlessTyping(m_skip, skipped ? QString::number(*skipped) : QString());
    m_skip->setPlaceholderText(reading ? tr("%1 (found)").arg(reading->skippedLines) : tr("automatic"));

    const std::vector<LetterRun> &runs = m_source.options.letterRuns;
    m_suggestedRun = letterRun ? letterRun : m_suggestedRun;
    m_joinLetters->setChecked(!runs.empty());
    m_form->setRowVisible(m_joinLetters, m_suggestedRun || !runs.empty());
    m_form->setRowVisible(m_letters, !runs.empty());
    if (!runs.empty())
        showUnlessTyping(m_letters, toQt(runs[0].first + ":" + runs[0].last));
}

void ReadingForm::changeOptions(const std::function<void(ReadOptions &)> &change)
{
    change(m_source.options);
    m_changed();
}

bool ReadingForm::dropColumnCorrections()
{
    ReadOptions &options = m_source.options;
    const ReadOptions before = options;
    options.kinds.clear();
    for (auto *lists : {&options.missingCodes, &options.keptValues})
        std::erase_if(*lists, [](const auto &entry) { return !entry.first.empty(); });
    std::erase_if(options.asWritten, [](const std::string &column) { return column != everyColumn; });
    return options != before;
}

} // namespace hunch
