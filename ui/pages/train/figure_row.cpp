#include "ui/pages/train/figure_row.h"

#include "ui/export/figure_card.h"

namespace hunch {

FigureRow::FigureRow(Document &document, QWidget *parent) : QWidget(parent), m_document(document)
{
    setLayout(makeRow());
}

void FigureRow::showCards(int count)
{
    while (m_cards.size() < count)
        static_cast<QHBoxLayout *>(layout())->addWidget(m_cards.emplace_back(new FigureCard(m_document)), 1);
    for (int i = 0; i < m_cards.size(); ++i)
        m_cards[i]->setVisible(i < count);
}

void FigureRow::showFigures(std::vector<RecipeFigure> figures)
{
    showCards(int(figures.size()));
    for (int i = 0; i < std::ssize(figures); ++i)
        m_cards[i]->setFigure(std::move(figures[i].figure), std::move(figures[i].recipe));
}

void FigureRow::showSentence(const QString &title, const QString &text)
{
    showCards(1);
    m_cards.front()->setPlaceholder(title, text);
}

void FigureRow::setOutOfDate(bool outOfDate)
{
    for (FigureCard *card : std::as_const(m_cards))
        card->setOutOfDate(outOfDate);
}

} // namespace hunch
