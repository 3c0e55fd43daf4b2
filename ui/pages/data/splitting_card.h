#pragma once

#include "core/workflow/data/data_overview.h"
#include "ui/controls/widgets.h"

class QCheckBox;

namespace hunch {

class ChoiceBox;
class Document;

/// What keeps a test fair: the column that groups the cases, and the seal.
class SplittingCard : public Card
{
public:
    explicit SplittingCard(Document &document, QWidget *parent = nullptr);

    void setOverview(std::shared_ptr<const DataOverview> overview);

private:
    void chooseGroup(const QString &name);
    void askToSeal(bool seals);

    Document &m_document;
    std::shared_ptr<const DataOverview> m_overview;
    ChoiceBox *m_group;
    QCheckBox *m_seal;
    QCheckBox *m_hiding;
};

} // namespace hunch
