#pragma once

#include "core/workflow/training.h"

#include <QWidget>

namespace hunch {

class Document;
class FigureCard;

/// As many figures side by side as there are to show, or a sentence in their place.
class FigureRow : public QWidget
{
public:
    explicit FigureRow(Document &document, QWidget *parent = nullptr);

    void showFigures(std::vector<RecipeFigure> figures);
    void showSentence(const QString &title, const QString &text);
    void setOutOfDate(bool outOfDate);

private:
    void showCards(int count);

    Document &m_document;
    QList<FigureCard *> m_cards;
};

} // namespace hunch
