#include "core/base/text.h"
#include "tests/support/places.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace hunch {
namespace {

/// A folder may include only itself and those before it.
const std::vector<std::string> layers = {
    "core/base",      "core/numerics", "core/table",  "core/cases",    "core/bayesnet", "core/figure",
    "core/knowledge", "core/mlp",      "core/prior",  "core/learning", "core/learners", "core/evaluation",
    "core/project",   "core/workflow", "core/report", "ui/document",   "ui/theme",      "ui/controls",
    "ui/charts",      "ui/graph",      "ui/export",   "ui/pages",      "ui/shell",      "app"};

struct Include {
    std::string file;
    /// With its opening quote or bracket.
    std::string target;
};

std::vector<std::string> sourceFiles(std::initializer_list<const char *> folders)
{
    std::vector<std::string> files;
    for (const char *folder : folders) {
        for (const auto &entry :
             std::filesystem::recursive_directory_iterator(test::sourceFolder() / folder)) {
            if (entry.path().extension() == ".h" || entry.path().extension() == ".cpp")
                files.push_back(entry.path().lexically_relative(test::sourceFolder()).generic_string());
        }
    }
    return files;
}

std::vector<Include> productIncludes()
{
    const std::string directive = "#include ";
    std::vector<Include> includes;
    for (const std::string &file : sourceFiles({"core", "ui", "app"})) {
        for (const std::string &line : splitList(test::contentsOf(test::sourceFolder() / file), '\n')) {
            if (line.starts_with(directive))
                includes.push_back({file, line.substr(directive.size())});
        }
    }
    return includes;
}

long layerOf(const std::string &path)
{
    return std::ranges::find_if(layers,
                                [&](const std::string &layer) { return path.starts_with(layer + "/"); }) -
           layers.begin();
}

TEST(Architecture, AFolderIncludesOnlyWhatLiesAboveIt)
{
    const std::vector<Include> includes = productIncludes();
    ASSERT_GT(includes.size(), 100U);
    for (const auto &[file, target] : includes) {
        ASSERT_LT(layerOf(file), std::ssize(layers)) << file << " is in no layer";
        if (target.starts_with('"')) {
            EXPECT_LE(layerOf(target.substr(1)), layerOf(file)) << file << " includes " << target;
        }
    }
}

TEST(Architecture, FrontEndsReachTheAnalysesOnlyThroughTheWorkflow)
{
    for (const auto &[file, target] : productIncludes()) {
        for (const char *inner : {"\"core/evaluation/", "\"core/learners/", "\"core/prior/", "\"core/mlp/"})
            EXPECT_TRUE(file.starts_with("core/") || !target.starts_with(inner))
                << file << " includes " << target;
    }
}

TEST(Architecture, NoFolderGrowsPastAboutThirtyFiles)
{
    std::map<std::string, int> counts;
    for (const std::string &file : sourceFiles({"core", "ui", "app", "tests"}))
        ++counts[file.substr(0, file.rfind('/'))];
    for (const auto &[folder, count] : counts)
        EXPECT_LE(count, 35) << folder;
}

TEST(Architecture, PagesDoNotKnowEachOther)
{
    const auto pageOf = [](const std::string &path) {
        const std::vector<std::string> parts = splitList(path, '/');
        return path.starts_with("ui/pages/") && parts.size() > 3 ? parts[2] : std::string();
    };
    for (const auto &[file, target] : productIncludes()) {
        const std::string other = pageOf(target.substr(1));
        EXPECT_TRUE(pageOf(file).empty() || other.empty() || other == pageOf(file))
            << file << " includes " << target;
    }
}

TEST(Architecture, LibrariesStayWhereTheyBelong)
{
    for (const auto &[file, target] : productIncludes()) {
        const auto isOf = [&target](std::string_view start) { return target.starts_with(start); };
        EXPECT_FALSE(file.starts_with("core/") && isOf("<Q")) << file << " includes " << target;
        EXPECT_FALSE(!file.starts_with("ui/charts/") && (isOf("<QtCharts") || isOf("<QChart"))) << file;
        EXPECT_FALSE(!file.starts_with("core/base/system/") &&
                     (isOf("<sys/") || isOf("<unistd") || isOf("<fcntl") || isOf("<windows")))
            << file;
        EXPECT_FALSE(file.starts_with("ui/document/") && isOf("<QWidget")) << file;
        EXPECT_FALSE(file.ends_with(".h") && isOf("<Eigen") && file != "core/numerics/matrix.h") << file;
    }
}

TEST(Architecture, NoFileGrowsPastOneJob)
{
    for (const std::string &file : sourceFiles({"core", "ui", "app", "tests"}))
        EXPECT_LE(std::ranges::count(test::contentsOf(test::sourceFolder() / file), '\n'), 500) << file;
}

} // namespace
} // namespace hunch
