#include "ui/pages/data/column_edits.h"

#include "core/cases/outcomes/outcome_choice.h"
#include "core/cases/shaping/lineage.h"
#include "ui/document/document.h"

namespace hunch {
namespace {

void editEachColumn(Document &document, const QString &name, const DataOverview &overview,
                    const std::vector<int> &columns,
                    const std::function<void(Project &, const std::string &column)> &change)
{
    document.edit(name, [&](Project project) -> Result<Project> {
        for (const int column : columns)
            change(project, overview.dataset().columns[column].name);
        return project;
    });
}

} // namespace

void editRoles(Document &document, const QString &name, const RolesChange &change)
{
    document.edit(name, [&](Project project) -> Result<Project> {
        change(project.roles);
        return project;
    });
}

std::vector<Choice> kindChoices()
{
    std::vector<Choice> choices;
    choices.reserve(columnKinds.size());
    for (const ColumnKind kind : columnKinds)
        choices.push_back({toQt(kindName(kind)), toQt(kindName(kind))});
    return choices;
}

void setColumnKind(Document &document, const DataOverview &overview, const std::vector<int> &columns,
                   const QString &kind)
{
    const ColumnKind wanted = *kindNamed(kind.toStdString());
    std::vector<int> changed = columns;
    std::erase_if(changed, [&](int column) { return overview.dataset().columns[column].kind == wanted; });
    if (std::ranges::any_of(
            changed, [&](int column) { return !overview.dataset().columns[column].joinedFrom.empty(); }))
        return document.complain({"This sequence is made from one-letter columns. Part them again under "
                                  "\"Reading options\", or leave it out by its role."});
    if (std::ranges::any_of(changed, [&](int column) {
            return derivationOf(overview.dataset(), overview.dataset().columns[column].name) != nullptr;
        }))
        return document.complain({"A derived column's kind follows from its formula. Give its values names "
                                  "to make it a category."});
    editEachColumn(document, Document::tr("set kind"), overview, changed,
                   [wanted](Project &project, const std::string &column) {
                       project.data.options.kinds[column] = wanted;
                       project.data.options.orders.erase(column);
                   });
}

std::vector<Choice> roleChoices()
{
    return {{Document::tr("input"), "input"},
            {Document::tr("left out"), "ignored"},
            {Document::tr("groups cases"), "group"},
            {Document::tr("outcome"), "outcome"}};
}

Choice roleOfColumn(const DataOverview &overview, int column)
{
    const std::vector<Choice> choices = roleChoices();
    const bool isOutcome = tellsOutcome(overview.roles, overview.dataset().columns[column].name);
    return isOutcome ? choices.back() : choices[int(overview.columnRoles[column])];
}

void setColumnRole(Document &document, const DataOverview &overview, const std::vector<int> &columns,
                   const QString &role)
{
    const Dataset &dataset = overview.dataset();
    if (columns.empty())
        return;
    const std::string &first = dataset.columns[columns[0]].name;
    if (role == "outcome")
        return editRoles(document, Document::tr("choose outcome"),
                         [&](Roles &roles) { roles = withOutcomeColumn(dataset, roles, first); });
    if (tellsOutcome(overview.roles, first) && columns.size() == 1)
        return document.complain({"This column is the outcome. Make another column the outcome first."});
    const std::vector<Choice> choices = roleChoices();
    const auto wanted = Role(std::ranges::find(choices, role, &Choice::value) - choices.begin());
    for (const int column : wanted == Role::Input ? columns : std::vector<int>()) {
        if (const Result<> free =
                checkNotTiedToOutcome(dataset, overview.roles.outcome, dataset.columns[column].name)
                    .and_then([&] {
                        return checkNotTiedToOutcome(dataset, overview.roles.time,
                                                     dataset.columns[column].name);
                    });
            !free) {
            document.complain(free.error());
            return emit document.changed(); // Controls that show the refused role go back.
        }
    }
    editRoles(document, Document::tr("set role"), [&](Roles &roles) {
        roles = withRole(dataset, std::move(roles),
                         std::span(columns).first(wanted == Role::Group ? 1 : columns.size()), wanted);
    });
}

void setMissingCodes(Document &document, const DataOverview &overview, const std::vector<int> &columns,
                     const std::vector<std::string> &codes)
{
    editEachColumn(document, Document::tr("set missing codes"), overview, columns,
                   [&](Project &project, const std::string &column) {
                       project.data.options.missingCodes.erase(column);
                       if (!codes.empty())
                           project.data.options.missingCodes[column] = codes;
                   });
}

void setBlanksMeaningful(Document &document, const DataOverview &overview, const std::vector<int> &columns,
                         bool meaningful)
{
    editEachColumn(document, Document::tr("set meaning of blanks"), overview, columns,
                   [meaningful](Project &project, const std::string &column) {
                       if (meaningful)
                           project.roles.meaningfulBlanks.insert(column);
                       else
                           project.roles.meaningfulBlanks.erase(column);
                   });
}

} // namespace hunch
