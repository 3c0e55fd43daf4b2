#include "ui/pages/data/sequence_view.h"

#include "core/table/limits.h"
#include "core/table/sequence.h"
#include "ui/document/document.h"
#include "ui/export/figure_card.h"
#include "ui/pages/data/column_edits.h"
#include "ui/theme/theme.h"

#include <QFormLayout>
#include <QScrollArea>
#include <QSpinBox>

namespace hunch {

SequenceView::SequenceView(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_logoColumn(makeColumn())
{
    setLayout(makeColumn({makeControls(), makeScrollingColumn({widgetWith(m_logoColumn)})}));
}

QWidget *SequenceView::makeControls()
{
    QFormLayout *form = makeDataForm();
    m_columnBox = new ChoiceBox(form, tr("Sequence"), tr("The column whose logos are shown"),
                                [this](const QString &name) {
                                    m_column = name.toStdString();
                                    showLogos();
                                });
    m_firstPosition =
        described(new QSpinBox, tr("First position"),
                  tr("The number of the first letter, such as -30. Rules and importances name positions "
                     "by these numbers; there is no position 0."));
    m_firstPosition->setRange(-tableLimits::farthestPosition / 2, tableLimits::farthestPosition / 2);
    m_firstPosition->setKeyboardTracking(false);
    connect(m_firstPosition, &QSpinBox::valueChanged, this, &SequenceView::setFirstPosition);
    connect(m_firstPosition, &QSpinBox::editingFinished, &m_document, &Document::endMerge);
    form->addRow(tr("First position"), m_firstPosition);
    m_alignment = addAlignmentBox(form, [this](SequenceEnd end) {
        editRoles(m_document, tr("line up sequences"), [end](Roles &roles) { roles.alignedEnd = end; });
    });

    QHBoxLayout *row = makeRow();
    row->setSpacing(spacing::page);
    row->addLayout(form);
    row->addWidget(
        makeLabel(tr("A tall letter is one that most sequences of the class share. Number the positions so "
                     "that the motifs you know stand where you expect them."),
                  TextStyle::Muted),
        1);
    auto *card = new Card;
    card->body()->addLayout(row);
    return card;
}

void SequenceView::setFirstPosition(int position)
{
    if (position == 0)
        return m_firstPosition->setValue(m_document.project().roles.firstPosition > 0 ? -1 : 1);
    const auto renumber = [position](Project project) -> Result<Project> {
        project.roles.firstPosition = position;
        return project;
    };
    m_document.edit(tr("set first position"), renumber, "first position");
}

void SequenceView::setOverview(std::shared_ptr<const DataOverview> overview)
{
    m_overview = std::move(overview);
    if (!m_document.isEditing()) {
        const QSignalBlocker quiet(m_firstPosition);
        m_firstPosition->setValue(m_document.project().roles.firstPosition);
    }
    m_alignment->setShown(std::ranges::any_of(m_overview->dataset().columns, hasUnequalLengths));
    showAlignment(m_alignment, m_overview->roles.alignedEnd);
    showLogos();
}

void SequenceView::showLogos()
{
    std::vector<Choice> columns;
    std::span<const Figure> figures;
    std::string shown;
    for (const auto &[column, logos] : m_overview->logos) {
        columns.push_back({toQt(column), toQt(column)});
        if (figures.empty() || column == m_column) {
            figures = logos;
            shown = column;
        }
    }
    m_columnBox->offer(columns, toQt(shown));
    m_columnBox->setShown(columns.size() > 1);
    for (; m_logos.size() > figures.size(); m_logos.pop_back())
        delete m_logos.back();
    for (std::size_t i = 0; i < figures.size(); ++i) {
        if (i == m_logos.size()) {
            m_logoColumn->addWidget(m_logos.emplace_back(new FigureCard(m_document)));
            m_logos.back()->setFixedHeight(210);
        }
        m_logos[i]->setFigure(
            figures[i],
            {"sequence-logo", {{"column", shown}, {"class", m_overview->data->all.schema().classes[i]}}});
    }
}

} // namespace hunch
