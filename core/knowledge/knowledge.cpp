#include "core/knowledge/knowledge.h"

#include "core/base/json.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/knowledge/knowledge_kind.h"

namespace hunch {

const KnowledgeKind &KnowledgeSource::kind() const
{
    return **std::ranges::find_if(knowledgeKinds(), [this](const KnowledgeKind *kind) {
        return kind->facts.blank.m_content.type() == m_content.type();
    });
}

bool KnowledgeSource::operator==(const KnowledgeSource &other) const
{
    return author == other.author && &kind() == &other.kind() && kind().haveSameContent(*this, other);
}

KnowledgeSource KnowledgeKind::without(const Source &source, const std::string &aspect) const
{
    Source rest = aspect == facts.id ? facts.blank : source;
    rest.author = source.author;
    return rest;
}

Json KnowledgeKind::fitScore(const Source &, const Cases &) const
{
    return nullptr;
}

ScoreMeaning KnowledgeKind::scoreMeaning(const Json &, const Schema &schema) const
{
    return {.slope = schema.kind->givesProbabilities ? 0.8 : 0, .credit = 2};
}

std::vector<AuthorStatement> KnowledgeKind::statements(const Source &source, const Schema &schema) const
{
    return {{"The " + facts.id, bind(source, schema, {}).summary}};
}

Knowledge::Knowledge(std::initializer_list<KnowledgeSource> sources)
{
    for (const KnowledgeKind *kind : knowledgeKinds())
        m_pooled.push_back(kind->facts.blank);
    for (const KnowledgeSource &source : sources)
        put(source);
}

const KnowledgeSource &Knowledge::sourceBy(const std::string &author, const KnowledgeKind &kind) const
{
    const auto found = std::ranges::find_if(m_sources, [&](const KnowledgeSource &source) {
        return source.author == author && &source.kind() == &kind;
    });
    return found == m_sources.end() ? kind.facts.blank : *found;
}

void Knowledge::put(KnowledgeSource source)
{
    const KnowledgeKind &kind = source.kind();
    const auto rank = [](const KnowledgeSource &one) {
        return std::ranges::find(knowledgeKinds(), &one.kind()) - knowledgeKinds().begin();
    };
    const auto index = rank(source);
    const auto [first, last] = std::ranges::equal_range(m_sources, index, {}, rank);
    auto place = std::ranges::find(first, last, source.author, &KnowledgeSource::author);
    if (place != last)
        place = m_sources.erase(place);
    if (!kind.haveSameContent(source, kind.facts.blank))
        m_sources.insert(place, std::move(source));
    const std::span<const KnowledgeSource> all = std::ranges::equal_range(m_sources, index, {}, rank);
    m_pooled[index] = all.empty() ? kind.facts.blank : all.size() == 1 ? all.front() : kind.pool(all);
}

Knowledge Knowledge::transformed(const std::function<KnowledgeSource(const KnowledgeSource &)> &change) const
{
    Knowledge changed;
    changed.editedAuthor = editedAuthor;
    for (const KnowledgeSource &source : m_sources)
        changed.put(change(source));
    return changed;
}

Fingerprint Knowledge::fingerprint() const
{
    Fingerprint print;
    for (const KnowledgeKind *kind : knowledgeKinds()) {
        kind->addTo(print, sourceBy({}, *kind));
        for (const KnowledgeSource &source : m_sources) {
            if (&source.kind() == kind && !source.author.empty())
                kind->addTo(print.add(source.author), source);
        }
    }
    return print;
}

bool Knowledge::operator==(const Knowledge &other) const
{
    return editedAuthor == other.editedAuthor && m_sources == other.m_sources;
}

Aspects allAspects()
{
    Aspects all;
    for (const KnowledgeKind *kind : knowledgeKinds())
        all.insert(all.end(), kind->facts.aspects.begin(), kind->facts.aspects.end());
    return all;
}

Aspects statedAspects(const Knowledge &knowledge, const Aspects &used)
{
    Aspects stated;
    std::ranges::copy_if(used, std::back_inserter(stated), [&](const std::string &aspect) {
        return std::ranges::any_of(knowledge.sources(), [&](const KnowledgeSource &source) {
            return std::ranges::count(source.kind().facts.aspects, aspect) > 0 &&
                   source.kind().states(source, aspect);
        });
    });
    return stated;
}

std::vector<std::string> partsFromCases(const Knowledge &knowledge)
{
    std::vector<std::string> parts;
    for (const KnowledgeSource &source : knowledge.sources())
        std::ranges::move(source.kind().partsFromCases(source), std::back_inserter(parts));
    return parts;
}

Knowledge knowledgeForFold(const Knowledge &knowledge, const Cases &training)
{
    if (partsFromCases(knowledge).empty())
        return knowledge;
    return knowledge.transformed([&](const KnowledgeSource &source) {
        return source.kind().forFold(source.kind().asStated(source), knowledge, training);
    });
}

Json toJson(const Knowledge &knowledge)
{
    Json list = Json::array();
    for (const KnowledgeSource &source : knowledge.sources())
        list.push_back({{"kind", source.kind().facts.id},
                        {"author", source.author},
                        {"content", source.kind().save(source)}});
    return list;
}

Result<Knowledge> knowledgeFromJson(const Json &json)
{
    Knowledge knowledge;
    for (const Json &entry : json.get_ref<const Json::array_t &>()) {
        const std::string id = entry.at("kind");
        const KnowledgeKind *kind = findKnowledgeKind(id);
        if (!kind)
            return fail("\"{}\" is not a kind of knowledge that this version knows.", id);
        HUNCH_TRY(KnowledgeSource source, kind->load(entry.at("content")));
        source.author = entry.value("author", "");
        if (&knowledge.sourceBy(source.author, *kind) != &kind->facts.blank)
            return fail("The file is damaged: one author has two sources of the kind \"{}\".", id);
        knowledge.put(std::move(source));
    }
    if (!knowledge.sources().empty())
        knowledge.editedAuthor = knowledge.sources().front().author;
    return knowledge;
}

} // namespace hunch
