#include "ui/pages/page.h"

#include "ui/controls/flow_layout.h"
#include "ui/theme/theme.h"

#include <QStackedLayout>

namespace hunch {
namespace {

/// A page takes the window's height, and scrolls only below its least. Asked for its height at a width, it
/// would claim all that its cards could fill.
class PageLayout : public QVBoxLayout
{
public:
    using QVBoxLayout::QVBoxLayout;

    bool hasHeightForWidth() const override { return false; }
    QSize minimumSize() const override { return QVBoxLayout::minimumSize().expandedTo({0, m_leastHeight}); }

    /// Toolbars and sentences wrap on a narrow page, so what leaves room for its charts is an area.
    void setGeometry(const QRect &rect) override
    {
        constexpr int leastArea = 1120 * 540;
        constexpr int leastWidth = 700;
        QVBoxLayout::setGeometry(rect);
        const int height = leastArea / std::max(rect.width(), leastWidth);
        if (std::exchange(m_leastHeight, height) != height)
            parentWidget()->updateGeometry();
    }

private:
    int m_leastHeight = 0;
};

} // namespace

Page::Page(Document &document, const QString &question, const QString &hint)
    : m_document(document),
      m_toolbar(new FlowLayout),
      m_body(makeColumn()),
      m_stack(new QStackedLayout),
      m_empty(new EmptyState)
{
    setAccessibleName(question);
    QLabel *hintLabel = makeLabel(hint, TextStyle::Muted);
    QHBoxLayout *heading = makeRow({makeLabel(question, TextStyle::Question)});
    heading->addWidget(hintLabel, 1);

    QVBoxLayout *column = makeColumn();
    QWidget *content = widgetWith(column);
    column->addLayout(m_toolbar);
    column->addLayout(m_body, 1);

    auto *layout = new PageLayout(this);
    layout->setContentsMargins(spacing::page, 12, spacing::page, 12);
    layout->setSpacing(spacing::gap);
    layout->addLayout(heading);
    layout->addLayout(m_stack, 1);
    m_stack->addWidget(content);
    m_stack->addWidget(m_empty);

    connect(&document, &Document::changed, this, refresher());
}

std::function<void()> Page::refresher()
{
    return [this] {
        if (isVisible())
            refresh();
    };
}

void Page::runPrimary()
{
    for (QPushButton *button : findChildren<QPushButton *>()) {
        if (button->isVisible() && button->property("look") == "primary")
            return button->click();
    }
}

void Page::showEmpty(const QString &heading, const QString &advice, const QString &action,
                     std::function<void()> pressed)
{
    m_empty->say(heading, advice, action, std::move(pressed));
    m_stack->setCurrentWidget(m_empty);
}

void Page::showContent()
{
    m_stack->setCurrentIndex(0);
}

bool Page::showIfCases()
{
    const Result<> ready = m_document.study().hasCases();
    if (ready)
        showContent();
    else
        showEmpty(tr("This page needs cases"), toQt(ready.error().message), tr("Go to Data"),
                  [this] { m_document.lead("data"); });
    return ready.has_value();
}

void Page::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    refresh();
}

} // namespace hunch
