#pragma once

#include "core/workflow/data/data_overview.h"

#include <QWidget>

class QSpinBox;
class QVBoxLayout;

namespace hunch {

class ChoiceBox;
class Document;
class FigureCard;

/// A logo for each class, below the controls that number and line up the positions.
class SequenceView : public QWidget
{
public:
    explicit SequenceView(Document &document, QWidget *parent = nullptr);

    void setOverview(std::shared_ptr<const DataOverview> overview);

private:
    QWidget *makeControls();
    void setFirstPosition(int position);
    void showLogos();

    Document &m_document;
    std::shared_ptr<const DataOverview> m_overview;
    std::string m_column;
    ChoiceBox *m_columnBox = nullptr;
    QSpinBox *m_firstPosition = nullptr;
    ChoiceBox *m_alignment = nullptr;
    QVBoxLayout *m_logoColumn;
    std::vector<FigureCard *> m_logos;
};

} // namespace hunch
