#pragma once

#include "core/project/project.h"

namespace hunch {

/// A project's data, read and made into cases.
struct StudyData {
    /// Null when the project has no data or it could not be read.
    std::shared_ptr<const Dataset> dataset;
    /// Why there are no cases: no data, a moved file, no outcome yet.
    std::optional<Error> problem;
    /// The files differ from those that the project was made with.
    bool changedOnDisk = false;
    /// Every case with an outcome. Only the final model may use them.
    Cases all;
    /// Those that previews, comparisons and suggestions may see, and the others.
    Cases open;
    Cases sealed;
    /// The sealed cases that share their group with no open one.
    Cases sealedToScore;
    /// Rows of the dataset, ascending. Some may lack the present outcome.
    std::vector<int> sealedRows;
    /// Of `open` and `sealed`.
    Fingerprint fingerprint;
    Notices notices;
    /// The values that the knowledge named when the cases were made, and those of them that no case had.
    DeclaredStates named;
    DeclaredStates unseen;
    /// The columns of a table that has no case yet. `dataset` is then null.
    std::vector<std::string> headerAlone;
};

/// The snapshot that every job works on. Cheap to copy.
struct Study {
    Project project;
    std::shared_ptr<const StudyData> data = std::make_shared<StudyData>();

    const Cases &openCases() const { return data->open; }
    const Schema &schema() const { return data->all.schema(); }
    /// For HUNCH_CHECK(study.hasCases()).
    Result<> hasCases() const;
    /// Of the cases, the knowledge and the seed. A result adds its own settings.
    Fingerprint fingerprint() const;
};

/// Reads the data. Trouble with it goes into StudyData::problem, so that the knowledge still opens.
/// `dataset` spares the reading where the caller has already done it.
Study loadStudy(Project project, const Task &task = {}, std::shared_ptr<const Dataset> dataset = {});

/// Whether going from one to the other changes the cases, which can take long.
bool changesCases(const Project &before, const Project &after);

/// Whether the knowledge names other unseen or rare values than the cases were made with. reviseStudy() mends
/// that.
bool namesOtherValues(const Knowledge &knowledge, const StudyData &data);

/// The study after an edit. It reads the files again only if the source changed, and fails if the edit
/// leaves data that cannot be read or an outcome that cannot be learned.
Result<Study> reviseStudy(const Study &study, Project edited, const Task &task = {});

/// Reads the files again and accepts them as they now are.
Result<Study> reloadStudy(const Study &study, const Task &task = {});

} // namespace hunch
