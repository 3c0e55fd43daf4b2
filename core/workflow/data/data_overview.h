#pragma once

#include "core/cases/outcomes/classes/classes.h"
#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/table/column_summary.h"
#include "core/workflow/study.h"

namespace hunch {

/// A project's table as the Data page shows it. Nothing in it comes from a sealed case, unless the table
/// gives no cases: it is then unknown which rows are sealed, and the columns are summed up over all.
struct DataOverview {
    std::shared_ptr<const StudyData> data;
    Roles roles;
    ReadOptions options;
    /// The rows that may be looked at, and each column over them.
    std::vector<int> rows;
    std::vector<ColumnSummary> summaries;
    std::vector<Role> columnRoles;
    /// With the counts of the open cases.
    Classes classes;
    /// Where the outcome is a number or a time: its picture, and the table under that.
    std::optional<std::pair<Figure, Table>> outcome;
    /// By sequence column, a logo for each class.
    std::vector<std::pair<std::string, std::vector<Figure>>> logos;

    const Dataset &dataset() const { return *data->dataset; }
};

/// The study must have a dataset.
Result<DataOverview> overviewOfData(const Study &study, const Task &task = {});

/// The lines of the files on which the sealed cases stand.
std::set<int> sealedLines(const StudyData &data);

} // namespace hunch
