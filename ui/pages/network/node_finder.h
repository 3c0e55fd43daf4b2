#pragma once

#include <QLineEdit>

class QStringListModel;

namespace hunch {

/// A field that finds a node by any part of its name. Ctrl+F anywhere in `page` leads to it.
class NodeFinder : public QLineEdit
{
    Q_OBJECT

public:
    explicit NodeFinder(QWidget *page);

    void setNames(const std::vector<std::string> &names);

signals:
    void found(int node);
    void missed(const QString &message);

private:
    void findNode(const QString &part);

    QStringListModel *m_names;
};

} // namespace hunch
