#pragma once

#include "core/table/data_source.h"

#include <QString>

#include <functional>
#include <memory>

class QWidget;

namespace hunch {

class Document;

// The Data page's reading options, for the files that other pages read.

/// For where the window has a control in place of the option that a message names.
QString withoutOptionHints(const std::string &message);

/// A table besides the project's cases: a test file, an importance list, cases to score.
struct FurtherTable {
    /// On the button that accepts it.
    QString action;
    DataSource source;
    /// Optional, on a worker thread: why the table must not even be shown.
    std::function<Result<>(const Dataset &)> check;
};

using TableAccepted = std::function<void(const ReadOptions &, const std::shared_ptr<const Dataset> &)>;

/// Shows the table as it is read, beside the options that change that.
void askHowToRead(QWidget *parent, FurtherTable table, TableAccepted accepted);

/// After a file of rules or a network could not be read: asks for another encoding if its bytes do not fit
/// `encoding`, and otherwise shows the error.
void askEncodingOrComplain(QWidget *parent, Document &document, const Path &file, const std::string &encoding,
                           const Error &error, const std::function<void(const std::string &)> &chosen);

} // namespace hunch
