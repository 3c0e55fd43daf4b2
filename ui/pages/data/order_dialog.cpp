#include "ui/pages/data/order_dialog.h"

#include "core/table/conversion.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"

#include <QListWidget>
#include <QMouseEvent>

namespace hunch {
namespace {

/// The current value follows the pressed mouse, or Ctrl with an arrow.
class OrderList : public QListWidget
{
protected:
    void mouseMoveEvent(QMouseEvent *event) override
    {
        if (event->buttons() & Qt::LeftButton)
            moveCurrentTo(indexAt(event->position().toPoint()).row());
    }

    void keyPressEvent(QKeyEvent *event) override
    {
        const int step = int(event->key() == Qt::Key_Down) - int(event->key() == Qt::Key_Up);
        if (step != 0 && (event->modifiers() & Qt::ControlModifier))
            moveCurrentTo(currentRow() + step);
        else
            QListWidget::keyPressEvent(event);
    }

private:
    void moveCurrentTo(int row)
    {
        if (row < 0 || row >= count() || currentRow() < 0 || row == currentRow())
            return;
        insertItem(row, takeItem(currentRow()));
        setCurrentRow(row);
    }
};

} // namespace

void openOrderDialog(QWidget *parent, Document &document, const Column &column)
{
    constexpr std::size_t mostOrderedValues = 100;
    const std::vector<std::string> values = column.order.empty() ? asCategory(column).values : column.order;
    if (values.size() < 2 || values.size() > mostOrderedValues)
        return document.complain({fmt::format(
            "A column can be put in order if it has 2 to {} different values.", mostOrderedValues)});
    auto *dialog = new FormDialog(parent, QDialog::tr("Order of %1").arg(toQt(column.name)));
    auto *list = described(new OrderList, QDialog::tr("Values, lowest first"),
                           QDialog::tr("Drag a value, or move it with Ctrl+Up and Ctrl+Down"));
    // Otherwise the rows are laid out without the style's padding, and jump at the first drag.
    list->ensurePolished();
    list->addItems(toQtList(values));
    list->setCurrentRow(0);
    const auto finish = [&document, dialog, list, name = column.name](bool ordered) {
        document.edit(QDialog::tr("set order"), [&](Project project) {
            std::vector<std::string> &order = project.data.options.orders[name];
            order.clear();
            for (int row = 0; ordered && row < list->count(); ++row)
                order.push_back(list->item(row)->text().toStdString());
            return project;
        });
        dialog->accept();
    };
    QPushButton *none = makeButton(QDialog::tr("No order"), QDialog::tr("The values are only names"),
                                   [finish] { finish(false); });
    QPushButton *use = makeButton(
        QDialog::tr("Use this order"), QDialog::tr("Rules, learners and tables follow it"),
        [finish] { finish(true); }, ButtonStyle::Primary);
    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget(
        makeLabel(QDialog::tr("Drag the values into order, with the lowest at the top."), TextStyle::Muted));
    layout->addWidget(list, 1);
    layout->addLayout(dialog->makeButtonRow(use, {none}));
    use->setDefault(true);
    dialog->open();
    // The rows were laid out before the style gave them their height.
    list->doItemsLayout();
}

} // namespace hunch
