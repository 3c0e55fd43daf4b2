#pragma once

#include "core/table/data_source.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QFormLayout;
class QLineEdit;

namespace hunch {

class ChoiceBox;
struct Choice;

/// The usual encodings, and `current`.
std::vector<Choice> encodingChoices(const QString &current);

/// Each of the reader's guesses, shown in a control that overrides it.
class ReadingForm : public QWidget
{
public:
    ReadingForm(DataSource source, std::function<void()> changed, QWidget *parent = nullptr);

    const DataSource &source() const { return m_source; }
    /// Null while the files cannot be read; the controls for text then all show.
    void showGuesses(const Dataset *dataset, const std::optional<LetterRun> &letterRun);
    /// As if the user had set the controls so.
    void changeOptions(const std::function<void(ReadOptions &)> &change);
    /// Forgets the corrections of single columns, which may no longer exist.
    bool dropColumnCorrections();

private:
    void addClassFields();
    void addChoices();
    ChoiceBox *addChoice(const QString &name, const QString &tip,
                         const std::function<void(const std::string &)> &set);
    void addLayoutFields();
    void showLayout(const Reading *reading, bool hasLayout);
    void addLetterRun();
    void offerChoices(const Reading *reading);

    DataSource m_source;
    std::function<void()> m_changed;
    QFormLayout *m_form;
    ChoiceBox *m_sheet = nullptr;
    ChoiceBox *m_encoding = nullptr;
    ChoiceBox *m_separator = nullptr;
    ChoiceBox *m_decimal = nullptr;
    ChoiceBox *m_header = nullptr;
    ChoiceBox *m_headerRows = nullptr;
    QCheckBox *m_transpose = nullptr;
    QCheckBox *m_skipHidden = nullptr;
    std::vector<QCheckBox *> m_tidyings;
    QLineEdit *m_skip = nullptr;
    QLineEdit *m_asWritten = nullptr;
    QLineEdit *m_letters = nullptr;
    QCheckBox *m_joinLetters = nullptr;
    std::optional<LetterRun> m_suggestedRun;
};

} // namespace hunch
