#include "core/knowledge/authors.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/knowledge/knowledge_kind.h"

namespace hunch {

std::vector<std::string> authorsOf(const Knowledge &knowledge)
{
    std::vector<std::string> authors;
    for (const KnowledgeSource &source : knowledge.sources()) {
        if (std::ranges::count(authors, source.author) == 0)
            authors.push_back(source.author);
    }
    return authors;
}

std::string authorTitle(const std::string &author)
{
    return author.empty() ? "You" : author;
}

std::string authorTitled(std::string_view title)
{
    return foldCase(trimmed(title)) == foldCase(authorTitle({})) ? "" : std::string(trimmed(title));
}

static Result<std::string> freeAuthor(std::string_view title, const std::vector<std::string> &taken)
{
    if (trimmed(title).empty())
        return fail("An author needs a name.");
    if (findName(transformed(taken, authorTitle), trimmed(title)))
        return fail("There is already an author called \"{}\". Choose another name.", trimmed(title));
    return authorTitled(title);
}

Result<Knowledge> withAuthorAdded(Knowledge knowledge, std::string_view title)
{
    HUNCH_TRY(knowledge.editedAuthor, freeAuthor(title, authorsOf(knowledge)));
    return knowledge;
}

Result<Knowledge> withAuthorRenamed(const Knowledge &knowledge, std::string_view title)
{
    std::vector<std::string> others = authorsOf(knowledge);
    std::erase(others, knowledge.editedAuthor);
    HUNCH_TRY(const std::string name, freeAuthor(title, others));
    Knowledge renamed = knowledge.transformed([&](KnowledgeSource source) {
        if (source.author == knowledge.editedAuthor)
            source.author = name;
        return source;
    });
    renamed.editedAuthor = name;
    return renamed;
}

Knowledge withAuthorRemoved(const Knowledge &knowledge)
{
    Knowledge rest;
    for (const KnowledgeSource &source : knowledge.sources()) {
        if (source.author != knowledge.editedAuthor)
            rest.put(source);
    }
    if (!rest.sources().empty())
        rest.editedAuthor = rest.sources().front().author;
    return rest;
}

std::string authorNamedAfter(const Path &file, const std::vector<std::string> &taken)
{
    const std::string stem(trimmed(file.stem().string()));
    std::string name = stem;
    for (int number = 2; freeAuthor(name, taken).value_or("").empty(); ++number)
        name = fmt::format("{} {}", stem, number);
    return std::string(trimmed(name));
}

Knowledge withSourceImported(Knowledge knowledge, KnowledgeSource source, const Path &file)
{
    const KnowledgeKind &kind = source.kind();
    if (&knowledge.sourceBy(knowledge.editedAuthor, kind) != &kind.facts.blank)
        knowledge.editedAuthor = authorNamedAfter(file, authorsOf(knowledge));
    source.author = knowledge.editedAuthor;
    knowledge.put(std::move(source));
    return knowledge;
}

} // namespace hunch
