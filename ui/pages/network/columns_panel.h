#pragma once

#include "ui/pages/network/session_panel.h"

class QComboBox;
class QGridLayout;
class QLineEdit;

namespace hunch {

class TableCard;

/// How the nodes read the data's columns, and where they cannot.
class ColumnsPanel : public SessionPanel<QWidget>
{
public:
    explicit ColumnsPanel(NetworkSession &session);

private:
    struct Offer {
        int node;
        QComboBox *column;
        QLineEdit *cutPoints;
    };

    void refresh() override;
    void showUnbound();
    void addUnbound(int node, const std::string &likelyColumn, QStringList columns);
    void bindAsOffered();
    void setImportances();

    Banner *m_verdict;
    Card *m_unbound;
    QPushButton *m_bind;
    QGridLayout *m_choices;
    std::vector<Offer> m_offers;
    TableCard *m_table;
    QPushButton *m_importances;
    Fingerprint m_shown;
};

} // namespace hunch
