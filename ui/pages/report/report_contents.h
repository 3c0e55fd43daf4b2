#pragma once

#include "core/project/report_plan.h"

#include <QScrollArea>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace hunch {

class Card;
class Document;

/// What goes into the report: its title and authors, the sections to tick, the user's notes and the added
/// figures.
class ReportContents : public QScrollArea
{
    Q_OBJECT

public:
    explicit ReportContents(Document &document);

    /// `titles` are those of the added figures, as far as they are known.
    void refresh(const std::vector<std::string> &titles);

signals:
    /// The user has ticked this section or written in it.
    void sectionTouched(const QString &id);

private:
    Card *makeHeading();
    Card *makeSections();
    Card *makeNotes();
    void listFigures(const std::vector<std::string> &titles);

    Document &m_document;
    std::map<std::string, QCheckBox *> m_ticks;
    std::vector<std::pair<QLineEdit *, std::string ReportPlan::*>> m_fields;
    QPlainTextEdit *m_notes;
    Card *m_figures;
    QWidget *m_figureList = nullptr;
    std::optional<std::pair<std::vector<FigureRecipe>, std::vector<std::string>>> m_listed;
};

} // namespace hunch
