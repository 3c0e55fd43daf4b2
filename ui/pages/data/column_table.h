#pragma once

#include "core/workflow/data/data_overview.h"

#include <QTableView>

#include <functional>

namespace hunch {

class Document;

/// A row for each column of the data: its kind, role, missing cells and distribution. Clicking a kind or a
/// role, or pressing Enter on it, offers the others.
class ColumnTable : public QTableView
{
public:
    ColumnTable(Document &document, std::function<void()> selected, QWidget *parent = nullptr);

    void setOverview(std::shared_ptr<const DataOverview> overview);
    void setFilter(const QString &text);
    /// Indices into the dataset, ascending.
    std::vector<int> selectedColumns() const;
    void selectColumnNamed(const std::string &name);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    class Model;

    void listColumns();
    void offerChoices(const QModelIndex &index);

    Document &m_document;
    Model *m_model;
    std::shared_ptr<const DataOverview> m_overview;
    QString m_filter;
};

} // namespace hunch
