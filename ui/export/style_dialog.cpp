#include "ui/export/style_dialog.h"

#include "core/base/text.h"
#include "ui/charts/chart_view.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>

namespace hunch {
namespace {

/// The label and the ends of one axis.
struct AxisFields {
    QLineEdit *label = new QLineEdit;
    QLineEdit *from = new QLineEdit;
    QLineEdit *to = new QLineEdit;

    void addTo(QGridLayout &grid, const QString &name, const Axis &axis) const
    {
        const int row = grid.rowCount();
        grid.addWidget(makeLabel(name), row, 0);
        label->setPlaceholderText(toQt(axis.label));
        grid.addWidget(described(label, name + " label", "Empty for the usual label"), row, 1);
        for (int column = 2; QLineEdit * end : {from, to}) {
            const QString word = end == from ? "from" : "to";
            end->setPlaceholderText(axis.percent ? word + ", %" : word);
            end->setFixedWidth(72);
            end->setEnabled(axis.categories.empty());
            grid.addWidget(described(end, name + ' ' + word, "Empty for the usual range"), row, column++);
        }
    }

    void show(const AxisStyle &style, const Axis &axis) const
    {
        const auto textOf = [&](std::optional<double> end) {
            return end ? QString::number(*end * (axis.percent ? 100 : 1), 'g', 10) : QString();
        };
        label->setText(toQt(style.label));
        from->setText(textOf(style.minimum));
        to->setText(textOf(style.maximum));
    }

    Result<AxisStyle> read(const Axis &axis) const
    {
        AxisStyle style{label->text().trimmed().toStdString()};
        HUNCH_TRY(style.minimum, parseAxisEnd(axis, from->text().toStdString()));
        HUNCH_TRY(style.maximum, parseAxisEnd(axis, to->text().toStdString()));
        HUNCH_CHECK(checkRange(axis, style));
        return style;
    }
};

class StyleDialog : public FormDialog
{
public:
    StyleDialog(Document &document, QWidget *parent, Figure figure, FigureRecipe recipe)
        : FormDialog(parent, "Edit figure"),
          m_document(document),
          m_figure(std::move(figure)),
          m_recipe(std::move(recipe))
    {
        connect(&document, &QObject::destroyed, this, &QDialog::reject);
        m_preview->setMinimumSize(500, 400);
        auto *frame = new Card;
        frame->body()->addWidget(m_preview);
        auto *columns = new QHBoxLayout(this);
        columns->setContentsMargins(spacing::page, spacing::page, spacing::page, spacing::page);
        columns->setSpacing(spacing::page);
        columns->addWidget(frame, 1);
        columns->addLayout(makeSide());
        m_series->setFocus();
        fill(styleOf(document.project().report, m_recipe));
        connect(m_series, &QListWidget::itemChanged, this, [this] { refresh(); });
        connect(m_series->model(), &QAbstractItemModel::rowsMoved, this, [this] { refresh(); });
        connect(m_bands, &QCheckBox::clicked, this, [this](bool on) {
            m_style.bands = on;
            refresh();
        });
        for (QLineEdit *field : findChildren<QLineEdit *>())
            connect(field, &QLineEdit::textEdited, this, [this] { refresh(); });
    }

private:
    QVBoxLayout *makeSide()
    {
        described(m_series, "Series", "Untick to hide, double-click or F2 to rename, drag to reorder");
        m_series->setDragDropMode(QAbstractItemView::InternalMove);
        m_series->setMinimumWidth(400);
        QHBoxLayout *moves =
            makeRow({makeButton("Move up", "Show the chosen series earlier", [this] { moveSeries(-1); }),
                     makeButton("Move down", "Show the chosen series later", [this] { moveSeries(1); }),
                     makeButton("Rename", "Give the chosen series another name",
                                [this] { m_series->editItem(m_series->currentItem()); })});
        moves->addStretch();
        auto *axes = new QGridLayout;
        m_x.addTo(*axes, "X axis", m_figure.x);
        m_y.addTo(*axes, "Y axis", m_figure.y);
        m_bands->setEnabled(std::ranges::any_of(m_figure.series, hasBand));
        QHBoxLayout *buttons = makeButtonRow(
            m_apply, {makeButton("Reset", "Go back to the figure as it is made", [this] { fill({}); })});
        QVBoxLayout *side = makeColumn({makeLabel("Series", TextStyle::Heading), m_series});
        side->addLayout(moves);
        side->addLayout(axes);
        side->addWidget(
            described(m_bands, "Show bands", "Intervals around lines. More than two are off at first"));
        side->addWidget(m_problem);
        side->addLayout(buttons);
        m_apply->setDefault(true);
        return side;
    }

    void fill(const FigureStyle &style)
    {
        m_style = style;
        const QSignalBlocker quiet(m_series);
        m_series->clear();
        for (const SeriesStyle &entry : seriesStyles(m_figure, style)) {
            auto *item =
                new QListWidgetItem(toQt(entry.shownAs.empty() ? entry.name : entry.shownAs), m_series);
            item->setData(Qt::UserRole, toQt(entry.name));
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setCheckState(entry.hidden ? Qt::Unchecked : Qt::Checked);
        }
        m_series->setCurrentRow(0);
        m_x.show(style.x, m_figure.x);
        m_y.show(style.y, m_figure.y);
        refresh();
    }

    void moveSeries(int step)
    {
        const int row = m_series->currentRow();
        if (row < 0 || row + step < 0 || row + step >= m_series->count())
            return;
        m_series->insertItem(row + step, m_series->takeItem(row));
        m_series->setCurrentRow(row + step);
        refresh();
    }

    Result<> read()
    {
        std::vector<SeriesStyle> entries(m_series->count());
        for (int row = 0; row < m_series->count(); ++row) {
            const QListWidgetItem &item = *m_series->item(row);
            const QString name = item.data(Qt::UserRole).toString();
            entries[row] = {name.toStdString(),
                            item.text() == name ? "" : item.text().trimmed().toStdString(),
                            item.checkState() == Qt::Unchecked};
        }
        if (!entries.empty() && std::ranges::all_of(entries, &SeriesStyle::hidden))
            return fail("Tick at least one series.");
        // A series that is not in this figure today keeps its entry.
        if (entries != seriesStyles(m_figure, m_style)) {
            for (const SeriesStyle &earlier : m_style.series) {
                if (std::ranges::count(entries, earlier.name, &SeriesStyle::name) == 0)
                    entries.push_back(earlier);
            }
            m_style.series = std::move(entries);
        }
        HUNCH_TRY(m_style.x, m_x.read(m_figure.x));
        HUNCH_TRY(m_style.y, m_y.read(m_figure.y));
        return {};
    }

    void refresh()
    {
        const Result<> sound = read();
        m_problem->setText(sound ? "Pages, exports and the report follow these choices."
                                 : toQt(sound.error().message));
        m_apply->setEnabled(sound.has_value());
        m_preview->setFigure(styled(m_figure, m_style));
        m_bands->setChecked(m_bands->isEnabled() && showsBands(m_preview->figure()));
    }

    void apply()
    {
        m_document.edit("edit figure", [&](Project project) {
            keepStyle(project.report, m_recipe, m_style);
            return project;
        });
        accept();
    }

    Document &m_document;
    Figure m_figure;
    FigureRecipe m_recipe;
    FigureStyle m_style;
    ChartView *m_preview = new ChartView;
    QListWidget *m_series = new QListWidget;
    AxisFields m_x;
    AxisFields m_y;
    QCheckBox *m_bands = new QCheckBox("Show bands");
    QLabel *m_problem = makeLabel({}, TextStyle::Muted);
    QPushButton *m_apply =
        makeButton("Apply", "Keep these choices in the project", [this] { apply(); }, ButtonStyle::Primary);
};

} // namespace

void openStyleDialog(Document &document, QWidget *parent, const Figure &figure, const FigureRecipe &recipe)
{
    (new StyleDialog(document, parent, figure, recipe))->open();
}

} // namespace hunch
