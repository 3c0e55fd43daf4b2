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

/// Two authors may each be sound, yet have different words for the positive class.
Result<> checkAuthorsTogether(const Study &study)
{
    const Knowledge &knowledge = study.project.knowledge;
    for (const KnowledgeSource &pooled : knowledge.pooledSources()) {
        const auto isOfKind = [&](const KnowledgeSource &source) { return &source.kind() == &pooled.kind(); };
        if (std::ranges::count_if(knowledge.sources(), isOfKind) < 2)
            continue;
        const Result<> check =
            pooled.kind().bind(pooled, study.schema(), study.data->dataset->columnNames()).check;
        if (!check)
            return failAt("All authors together", check.error());
    }
    return {};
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
    HUNCH_CHECK(checkAuthorsTogether(study));
    if (awaitsPositiveClass(study))
        return fail("The knowledge speaks of the positive class, but the names {} do not say which that is. "
                    "Choose it with --positive, or on the Data page.",
                    listInWords(study.schema().classLabels));
    return {};
}

} // namespace hunch
