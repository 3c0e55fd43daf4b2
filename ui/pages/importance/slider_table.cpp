#include "ui/pages/importance/slider_table.h"

#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>

namespace hunch {

namespace {

constexpr int sliderMargin = 12;
constexpr int leastSliderWidth = 140;
constexpr int widestValue = 110;
constexpr std::size_t mostMeasuredNames = 200;
constexpr double importanceKeyStep = 0.05;
/// A drag catches on the four words' values within this distance.
constexpr double levelCatch = 0.015;

bool hasEffects(const ImportanceRows &rows)
{
    for (int row = 0; row < rows.rowCount(); ++row) {
        if (!rows.importance(row).effects.empty())
            return true;
    }
    return false;
}

double handleX(const QRect &cell, double value)
{
    return cell.left() + sliderMargin + value * (cell.width() - 2 * sliderMargin);
}

void paintSuggestionMark(QPainter &painter, QPointF tip)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().hue(Hue::Vermilion));
    painter.drawPolygon(QPolygonF({tip, tip + QPointF(4.5, 6.5), tip + QPointF(-4.5, 6.5)}));
}

void paintSlider(QPainter &painter, const QRect &cell, double value, std::optional<double> suggestion)
{
    const double y = cell.center().y();
    const QPointF start(handleX(cell, 0), y);
    const QPointF handle(handleX(cell, value), y);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().track, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(start, QPointF(handleX(cell, 1), y));
    painter.setPen(QPen(theme().accent, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(start, handle);
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(theme().card);
    painter.drawEllipse(handle, 6, 6);
    if (suggestion)
        paintSuggestionMark(painter, {handleX(cell, *suggestion), y + 6});
    painter.restore();
}

class SliderDelegate : public QStyledItemDelegate
{
public:
    SliderDelegate(ImportanceRows &rows, const QSortFilterProxyModel &shown, SliderTable *table)
        : QStyledItemDelegate(table), m_rows(rows), m_shown(shown), m_table(*table)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyleOptionViewItem cell = option;
        cell.state.setFlag(QStyle::State_HasFocus, false);
        QStyledItemDelegate::paint(painter, cell, index);
        const int row = m_shown.mapToSource(index).row();
        if (index.column() == ImportanceRows::Slider)
            paintSlider(*painter, option.rect, m_rows.importance(row).value, m_rows.suggestion(row));
        if (index.column() == ImportanceRows::Name && m_table.hasFocus() && m_table.currentRow() == row)
            painter->fillRect(option.rect.adjusted(0, 3, 3 - option.rect.width(), -3), theme().accent);
    }

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        auto *field = described(new QLineEdit(parent), tr("Importance value"), tr("A number from 0 to 1"));
        field->setStyleSheet("padding: 0 2px;");
        return field;
    }

    void setEditorData(QWidget *editor, const QModelIndex &index) const override
    {
        // Suggestions that arrive meanwhile must not wipe what is being typed.
        if (!static_cast<QLineEdit *>(editor)->isModified())
            QStyledItemDelegate::setEditorData(editor, index);
    }

    void setModelData(QWidget *editor, QAbstractItemModel *, const QModelIndex &index) const override
    {
        const auto *field = static_cast<QLineEdit *>(editor);
        if (!field->isModified())
            return;
        std::vector<int> rows = m_table.chosenRows();
        if (const int row = m_shown.mapToSource(index).row(); !std::ranges::count(rows, row))
            rows = {row};
        m_rows.setTypedValues(rows, field->text());
    }

private:
    ImportanceRows &m_rows;
    const QSortFilterProxyModel &m_shown;
    const SliderTable &m_table;
};

/// Explains the triangles beside the sliders' heading.
class SliderHeader : public QHeaderView
{
public:
    SliderHeader(const ImportanceRows &rows, QWidget *parent)
        : QHeaderView(Qt::Horizontal, parent), m_rows(rows)
    {
        connect(&rows, &ImportanceRows::dataChanged, this, [this] { viewport()->update(); });
    }

protected:
    void paintEvent(QPaintEvent *event) override
    {
        QHeaderView::paintEvent(event);
        if (!m_rows.suggestion(0))
            return;
        QPainter painter(viewport());
        painter.setRenderHint(QPainter::Antialiasing);
        const int x = sectionViewportPosition(ImportanceRows::Slider) +
                      fontMetrics().horizontalAdvance(tr("Importance")) + 26;
        paintSuggestionMark(painter, QPointF(x, height() / 2.0 - 4));
        painter.setPen(theme().muted);
        painter.setFont(uiFont(12));
        painter.drawText(QRect(x + 9, 0, width(), height() - 1), Qt::AlignVCenter,
                         tr("what the cases suggest"));
    }

private:
    const ImportanceRows &m_rows;
};

} // namespace

SliderTable::SliderTable(ImportanceRows &rows, QWidget *parent)
    : QTableView(parent), m_rows(rows), m_shown(new QSortFilterProxyModel(this))
{
    // A row must stay under the mouse while its value changes.
    m_shown->setDynamicSortFilter(false);
    m_shown->setSourceModel(&rows);
    m_shown->setSortRole(ImportanceRows::sortRole);
    m_shown->setSortCaseSensitivity(Qt::CaseInsensitive);
    m_shown->setFilterCaseSensitivity(Qt::CaseInsensitive);
    setHorizontalHeader(new SliderHeader(rows, this));
    setModel(m_shown);
    setItemDelegate(new SliderDelegate(rows, *m_shown, this));
    styleTable(this);
    setAccessibleName(tr("Importance sliders"));
    setAccessibleDescription(
        tr("Left and Right move the selected sliders. Type a number, or I, L, M or H for the four "
           "words. Plus, minus and question mark set the direction, E the effect, and N the note."));
    setTextElideMode(Qt::ElideMiddle);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | SelectedClicked);
    horizontalHeader()->setSectionsClickable(true);
    horizontalHeader()->setSortIndicatorClearable(true);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setMinimumSectionSize(30);
    setSortingEnabled(true);
    connect(m_shown, &QSortFilterProxyModel::modelReset, this, [this] {
        m_dragged.clear();
        fitColumns();
        emit currentRowChanged();
    });
    connect(&rows, &ImportanceRows::dataChanged, this, [this] {
        if (m_showsEffects != hasEffects(m_rows))
            fitColumns();
    });
}

void SliderTable::fitColumns()
{
    const std::vector<Feature> &features = m_rows.schema().features;
    const auto widthOf = [this](const QString &text) { return fontMetrics().horizontalAdvance(text) + 20; };
    int nameWidth = 84;
    for (std::size_t row = 0; row < features.size(); row += 1 + features.size() / mostMeasuredNames)
        nameWidth = std::max(nameWidth, widthOf(toQt(titleOf(features[row]))));
    int valueWidth = 0;
    for (std::size_t row = 0; row < features.size(); row += 1 + features.size() / mostMeasuredNames) {
        if (!canHaveDirection(features[row]))
            continue;
        for (const std::string &value : features[row].values)
            valueWidth = std::max(valueWidth,
                                  widthOf(toQt((features[row].isRanked() ? "towards " : "") + value)) - 16);
    }
    m_showsEffects = hasEffects(m_rows);
    if (m_showsEffects)
        valueWidth = widestValue;
    const int effectWidth = std::ranges::any_of(features, canHaveDirection)
                                ? widthOf("↓ lowers") + 4 + std::clamp(valueWidth, 24, widestValue)
                                : 0;
    // The slider comes first. What the last three say is also on the feature's card.
    int room = viewport()->width() - leastSliderWidth - widthOf("0.00") - effectWidth;
    nameWidth = std::min(nameWidth, std::clamp(room, 84, 230));
    room -= nameWidth;
    const auto fit = [this](int column, int width) {
        setColumnHidden(column, width == 0);
        if (width > 0)
            setColumnWidth(column, width);
    };
    fit(ImportanceRows::Name, nameWidth);
    fit(ImportanceRows::Value, widthOf("0.00"));
    fit(ImportanceRows::Effect, effectWidth);
    for (const auto &[column, width] : {std::pair(ImportanceRows::Word, widthOf("Irrelevant")),
                                        {ImportanceRows::Source, widthOf("00 rules") + 2},
                                        {ImportanceRows::Note, widthOf("note")}}) {
        room -= width;
        fit(column, room >= 0 ? width : 0);
    }
    horizontalHeader()->setSectionResizeMode(ImportanceRows::Slider, QHeaderView::Stretch);
}

void SliderTable::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    if (m_rows.rowCount() > 0)
        fitColumns();
}

void SliderTable::setFilter(const QString &text)
{
    m_shown->setFilterFixedString(text.trimmed());
}

std::vector<int> SliderTable::chosenRows() const
{
    std::vector<int> rows;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(m_shown->mapToSource(m_shown->index(row, 0)).row());
    }
    if (rows.empty() && currentRow())
        rows.push_back(*currentRow());
    return rows;
}

std::optional<int> SliderTable::currentRow() const
{
    return currentIndex().isValid() ? std::optional(m_shown->mapToSource(currentIndex()).row())
                                    : std::nullopt;
}

void SliderTable::choose(int row)
{
    setCurrentIndex(m_shown->mapFromSource(m_rows.index(row, ImportanceRows::Slider)));
    scrollTo(currentIndex());
}

QPoint SliderTable::handleAt(int row, double value) const
{
    const QRect cell = visualRect(m_shown->mapFromSource(m_rows.index(row, ImportanceRows::Slider)));
    return {qRound(handleX(cell, value)), cell.center().y()};
}

void SliderTable::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    viewport()->update();
    emit currentRowChanged();
}

void SliderTable::selectionChanged(const QItemSelection &selected, const QItemSelection &deselected)
{
    QTableView::selectionChanged(selected, deselected);
    m_rows.endGesture();
}

bool SliderTable::pressControl(const QMouseEvent &event)
{
    const QModelIndex index = indexAt(event.pos());
    if (event.button() != Qt::LeftButton || event.modifiers() != Qt::NoModifier ||
        (index.column() != ImportanceRows::Slider && index.column() != ImportanceRows::Effect))
        return false;
    setFocus();
    selectionModel()->setCurrentIndex(index,
                                      selectionModel()->isSelected(index)
                                          ? QItemSelectionModel::NoUpdate
                                          : QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    m_rows.endGesture();
    const int row = *currentRow();
    if (index.column() == ImportanceRows::Effect) {
        m_rows.setDirections(chosenRows(), Direction((int(m_rows.importance(row).direction) + 1) % 3));
        return true;
    }
    m_dragged = chosenRows();
    // Taking hold of the handle changes nothing yet.
    if (std::abs(event.pos().x() - handleAt(row, m_rows.importance(row).value).x()) > 7)
        dragTo(event.pos().x());
    return true;
}

void SliderTable::dragTo(int x)
{
    double value = double(x - columnViewportPosition(ImportanceRows::Slider) - sliderMargin) /
                   std::max(1, columnWidth(ImportanceRows::Slider) - 2 * sliderMargin);
    for (const ImportanceLevel &level : importanceLevels)
        value = std::abs(value - level.value) <= levelCatch ? level.value : value;
    m_rows.setValues(std::vector(m_dragged), value, "slider");
}

void SliderTable::mousePressEvent(QMouseEvent *event)
{
    if (!pressControl(*event))
        QTableView::mousePressEvent(event);
}

void SliderTable::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (indexAt(event->pos()).column() == ImportanceRows::Note)
        emit noteWanted();
    else if (!pressControl(*event))
        QTableView::mouseDoubleClickEvent(event);
}

void SliderTable::mouseMoveEvent(QMouseEvent *event)
{
    if (m_dragged.empty())
        QTableView::mouseMoveEvent(event);
    else
        dragTo(event->pos().x());
}

void SliderTable::mouseReleaseEvent(QMouseEvent *event)
{
    if (m_dragged.empty())
        return QTableView::mouseReleaseEvent(event);
    m_dragged.clear();
    m_rows.endGesture();
}

bool SliderTable::editByKey(const QKeyEvent &event)
{
    const std::vector<int> rows = chosenRows();
    const int key = event.key();
    const auto level = std::ranges::find(
        importanceLevels, key, [](const ImportanceLevel &named) { return int(named.word.front()); });
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        const double step = (key == Qt::Key_Left ? -1 : 1) *
                            (event.modifiers() & Qt::ShiftModifier ? 0.01 : importanceKeyStep);
        m_rows.change(
            tr("set importance"), rows,
            [step](Importance &importance, int) {
                importance.setValue({roundedImportance(importance.value + step), ImportanceSource::User});
            },
            "keys");
    } else if (level != importanceLevels.end()) {
        m_rows.setValues(rows, level->value);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Minus || key == Qt::Key_Question) {
        m_rows.setDirections(rows, key == Qt::Key_Plus    ? Direction::Raises
                                   : key == Qt::Key_Minus ? Direction::Lowers
                                                          : Direction::Unknown);
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        m_rows.forget(rows);
    } else if (key == Qt::Key_E) {
        m_rows.askForEffects(*currentRow());
    } else if (key == Qt::Key_N) {
        emit noteWanted();
    } else {
        return false;
    }
    return true;
}

void SliderTable::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (!currentRow() || state() == EditingState ||
        event->modifiers() & (Qt::ControlModifier | Qt::AltModifier))
        return QTableView::keyPressEvent(event);
    const bool digit =
        (key >= Qt::Key_0 && key <= Qt::Key_9) || key == Qt::Key_Period || key == Qt::Key_Comma;
    if (digit || key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_F2) {
        const QModelIndex value = currentIndex().siblingAtColumn(ImportanceRows::Value);
        selectionModel()->setCurrentIndex(value, QItemSelectionModel::NoUpdate);
        QTableView::edit(value);
        if (auto *field = qobject_cast<QLineEdit *>(indexWidget(value)); field && digit)
            field->insert(event->text());
    } else if (!editByKey(*event)) {
        QTableView::keyPressEvent(event);
    }
}

} // namespace hunch
