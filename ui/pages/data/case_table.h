#pragma once

#include "core/table/dataset.h"

#include <QTableView>

#include <memory>

namespace hunch {

/// Rows of a table as they were read, each beside its line in the file. Missing cells are faint.
class CaseTable : public QTableView
{
public:
    explicit CaseTable(QWidget *parent = nullptr);

    /// A null dataset empties the table.
    void setRows(const std::shared_ptr<const Dataset> &dataset, std::vector<int> rows);

private:
    class Model;

    Model *m_model;
};

} // namespace hunch
