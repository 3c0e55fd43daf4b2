#pragma once

#include "core/base/fingerprint.h"
#include "core/base/json_fwd.h"
#include "core/bayesnet/network.h"
#include "core/knowledge/importances/importances.h"

#include <algorithm>
#include <any>
#include <functional>
#include <memory>

namespace hunch {

class Cases;
class KnowledgeKind;

/// The rules as typed, which may hold mistakes while they are being written.
using RulesText = std::string;

/// What one author has stated of one kind. The type of the content says which: Importances, RulesText,
/// Network.
class KnowledgeSource
{
public:
    template <typename Content>
    explicit KnowledgeSource(Content content, std::string by = {})
        : author(std::move(by)), m_content(std::make_shared<const Content>(std::move(content)))
    {
    }

    const KnowledgeKind &kind() const;
    template <typename Content>
    bool holds() const
    {
        return m_content.type() == typeid(std::shared_ptr<const Content>);
    }
    /// Never null. Copies of a source share it, so an equal pointer means that nothing changed.
    template <typename Content>
    const std::shared_ptr<const Content> &content() const
    {
        return std::any_cast<const std::shared_ptr<const Content> &>(m_content);
    }
    bool operator==(const KnowledgeSource &other) const;

    /// Empty for the project's own user.
    std::string author;

private:
    std::any m_content;
};

/// All that experts have stated. It names columns and never numbers them.
class Knowledge
{
public:
    Knowledge() : Knowledge(std::initializer_list<KnowledgeSource>()) {}
    Knowledge(std::initializer_list<KnowledgeSource> sources);

    /// Kind by kind, and at most one of a kind for each author.
    const std::vector<KnowledgeSource> &sources() const { return m_sources; }
    /// Blank where there is none.
    const KnowledgeSource &sourceBy(const std::string &author, const KnowledgeKind &kind) const;
    /// In place of its author's source of that kind. A blank one only removes that.
    void put(KnowledgeSource source);
    /// With each source replaced.
    Knowledge transformed(const std::function<KnowledgeSource(const KnowledgeSource &)> &change) const;

    /// For learners: all authors' sources of one kind as one. Blank where there is none.
    template <typename Content>
    const std::shared_ptr<const Content> &pooled() const
    {
        return holding<Content>(m_pooled).template content<Content>();
    }

    const std::vector<KnowledgeSource> &pooledSources() const { return m_pooled; }

    /// For editors: the source of `editedAuthor`. Blank where there is none.
    template <typename Content>
    const std::shared_ptr<const Content> &edited() const
    {
        return sourceBy(editedAuthor, holding<Content>(m_pooled).kind()).template content<Content>();
    }
    template <typename Content>
    void setEdited(Content content)
    {
        put(KnowledgeSource(std::move(content), editedAuthor));
    }

    /// Of what can change a result; layout and notes do not count.
    Fingerprint fingerprint() const;
    bool operator==(const Knowledge &other) const;

    /// Whose sources the editors show. A project opens with its first author.
    std::string editedAuthor;

private:
    template <typename Content>
    static const KnowledgeSource &holding(const std::vector<KnowledgeSource> &sources)
    {
        return *std::ranges::find_if(sources, &KnowledgeSource::holds<Content>);
    }

    std::vector<KnowledgeSource> m_sources;
    /// One a kind.
    std::vector<KnowledgeSource> m_pooled;
};

/// What learners use and the audit weighs apart, by id: "importances", "directions", "rules", "network".
using Aspects = std::vector<std::string>;

/// Those among `used` that some source states.
Aspects statedAspects(const Knowledge &knowledge, const Aspects &used);
Aspects allAspects();

/// In words, each part that was taken from the cases: "the importance of CA125".
std::vector<std::string> partsFromCases(const Knowledge &knowledge);

/// The knowledge that a fold may use: whatever was taken from the cases is withheld, or derived again from
/// the fold's training cases.
Knowledge knowledgeForFold(const Knowledge &knowledge, const Cases &training);

Json toJson(const Knowledge &knowledge);
/// May throw Json::exception: call it inside readingJson().
Result<Knowledge> knowledgeFromJson(const Json &json);

} // namespace hunch
