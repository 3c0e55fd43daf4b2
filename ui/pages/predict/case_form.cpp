#include "ui/pages/predict/case_form.h"

#include "core/base/text.h"
#include "core/cases/shaping/lineage.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace hunch {
namespace {

/// Past this many, building the fields would be felt; the filter reaches the rest.
constexpr int mostFieldsShown = 60;

} // namespace

CaseForm::CaseForm(std::function<void()> edited, QWidget *parent)
    : Card(tr("The new case"), parent),
      m_edited(std::move(edited)),
      m_filter(described(new QLineEdit, tr("Find a column"),
                         tr("Show only the columns whose name has this text"))),
      m_scroll(new QScrollArea)
{
    header()->addWidget(
        makeButton(tr("Clear"), tr("Empty every value"), [this] { clear(); }, ButtonStyle::Link));
    m_filter->setPlaceholderText(tr("Find a column"));
    connect(m_filter, &QLineEdit::textChanged, this, &CaseForm::rebuild);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    body()->addWidget(m_filter);
    body()->addWidget(m_scroll, 1);
}

void CaseForm::setModel(const Model &model, const Importances &importances)
{
    const Schema &schema = *model.schema;
    const std::vector<double> relative = relativeImportances(importances, schema);
    m_fields.clear();
    for (int f = 0; f < schema.featureCount(); ++f) {
        const Feature &feature = schema.features[f];
        const ValueRange range = model.ranges[f];
        if (!feature.blanksOf.empty() || findDerived(schema.lineage, feature.name))
            continue;
        if (!feature.place) {
            m_fields.push_back({feature.name,
                                {feature.values.begin(), feature.values.end() - feature.blankIsValue},
                                range.isEmpty() ? QString()
                                                : tr("%1 to %2")
                                                      .arg(toQt(formatNumber(range.least, 4)),
                                                           toQt(formatNumber(range.greatest, 4))),
                                relative[f],
                                titleOf(feature)});
        } else if (m_fields.empty() || m_fields.back().column != feature.place->column) {
            const auto letters = std::ranges::count_if(schema.features, [&](const Feature &other) {
                return other.place && other.place->column == feature.place->column;
            });
            m_fields.push_back({feature.place->column,
                                {},
                                tr("%1 letters, from %2").arg(letters).arg(toQt(feature.name)),
                                1});
        }
    }
    for (const Feature &source : furtherSources(schema))
        m_fields.push_back({source.name, source.values, {}, 0, titleOf(source)});
    // A column matters as much as any that is derived from it.
    for (const DerivedColumn &derived : schema.lineage.derived) {
        const std::optional<int> input = schema.findFeature(derived.name);
        const std::set<std::string> sources = withSources(schema.lineage, {derived.name});
        for (Field &field : m_fields) {
            if (input && sources.contains(field.column))
                field.importance = std::max(field.importance, relative[*input]);
        }
    }
    std::ranges::stable_sort(m_fields, std::greater(), &Field::importance);
    m_filter->setVisible(m_fields.size() > 12);
    rebuild();
}

void CaseForm::rebuild()
{
    auto *fields = new QWidget;
    fields->setProperty("look", "clear");
    auto *form = new QFormLayout(fields);
    form->setContentsMargins(0, spacing::tight, spacing::tight, 0);
    form->setHorizontalSpacing(spacing::gap);
    form->setVerticalSpacing(spacing::tight);
    int matches = 0;
    for (const Field &field : m_fields) {
        const QString name = toQt(field.column);
        const QString title = field.title.empty() ? name : toQt(field.title);
        if (!(name + "\n" + title).contains(m_filter->text(), Qt::CaseInsensitive) ||
            ++matches > mostFieldsShown)
            continue;
        QLabel *label = makeLabel(fontMetrics().elidedText(title, Qt::ElideMiddle, 170));
        label->setWordWrap(false);
        label->setToolTip(asTyped(title == name ? name : title + "\n" + name));
        form->addRow(label, described(makeEditor(field), name,
                                      tr("%1 of the new case. It may stay empty.").arg(title)));
    }
    if (matches > mostFieldsShown)
        form->addRow(makeLabel(tr("%1 more columns: find them by name above.").arg(matches - mostFieldsShown),
                               TextStyle::Muted));
    m_scroll->setWidget(fields);
}

QWidget *CaseForm::makeEditor(const Field &field)
{
    const auto keep = [this, column = field.column](const QString &text) {
        m_typed[column] = text.toStdString();
        m_edited();
    };
    const QString typed = m_typed.contains(field.column) ? toQt(m_typed[field.column]) : QString();
    if (field.values.empty()) {
        auto *line = new QLineEdit(typed);
        line->setPlaceholderText(field.hint);
        connect(line, &QLineEdit::textEdited, this, keep);
        return line;
    }
    auto *choices = new QComboBox;
    choices->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choices->addItem(QString());
    choices->addItems(toQtList(field.values));
    if (choices->findText(typed) < 0)
        choices->addItem(typed);
    choices->setCurrentText(typed);
    connect(choices, &QComboBox::currentTextChanged, this, keep);
    return choices;
}

TypedCase CaseForm::typedCase() const
{
    TypedCase cells;
    for (const Field &field : m_fields) {
        if (const auto typed = m_typed.find(field.column);
            typed != m_typed.end() && !trimmed(typed->second).empty())
            cells.emplace_back(*typed);
    }
    return cells;
}

void CaseForm::clear()
{
    m_typed.clear();
    rebuild();
    m_edited();
}

} // namespace hunch
