#include "core/workflow/knowledge/knowledge_check.h"

#include "core/base/text.h"
#include "core/knowledge/knowledge_kind.h"

namespace hunch {
namespace {

std::vector<SourceBinding> bindingsOf(const Study &study)
{
    std::vector<SourceBinding> bindings;
    if (!study.hasCases())
        return bindings;
    const std::vector<std::string> columns = study.data->dataset->columnNames();
    for (const KnowledgeSource &source : study.project.knowledge.sources()) {
        SourceBinding &binding = bindings.emplace_back(source.kind().bind(source, study.schema(), columns));
        if (source.author.empty())
            continue;
        if (!binding.check)
            binding.check = failAt(source.author, binding.check.error());
        for (std::string &notice : binding.unused)
            notice.insert(0, source.author + ": ");
    }
    return bindings;
}

} // namespace

bool awaitsPositiveClass(const Study &study)
{
    return study.project.roles.positiveIsGuess &&
           std::ranges::any_of(bindingsOf(study), &SourceBinding::speaksOfPositive);
}

Notices unusedKnowledge(const Study &study)
{
    Notices notices;
    for (const SourceBinding &binding : bindingsOf(study))
        notices.insert(notices.end(), binding.unused.begin(), binding.unused.end());
    return notices;
}

Result<> checkKnowledge(const Study &study)
{
    HUNCH_CHECK(study.hasCases());
    for (const SourceBinding &binding : bindingsOf(study))
        HUNCH_CHECK(binding.check);
    if (awaitsPositiveClass(study))
        return fail("The knowledge speaks of the positive class, but the names {} do not say which that is. "
                    "Choose it with --positive, or on the Data page.",
                    listInWords(study.schema().classLabels));
    return {};
}

} // namespace hunch
