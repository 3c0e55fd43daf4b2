#pragma once

#include "core/base/fingerprint.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QLineEdit;
class QPushButton;

namespace hunch {

class Banner;
class Card;
class NetworkSession;
class TableCard;

/// How the nodes read the data's columns, and where they cannot.
class ColumnsPanel : public QWidget
{
public:
    explicit ColumnsPanel(NetworkSession &session, QWidget *parent = nullptr);

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Offer {
        int node;
        QComboBox *column;
        QLineEdit *cutPoints;
    };

    void refresh();
    void showUnbound();
    void addUnbound(int node, const std::string &likelyColumn, QStringList columns);
    void bindAsOffered();
    void setImportances();

    NetworkSession &m_session;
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
