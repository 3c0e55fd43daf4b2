#include "app/author_options.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/knowledge/authors.h"

namespace hunch {

Result<std::vector<KnowledgeFile>> knowledgeFilesArgument(const Invocation &call, const KnowledgeKind &kind,
                                                          const ReadOptions &options)
{
    std::vector<KnowledgeFile> files;
    std::vector<std::string> authors;
    for (const std::string &text : call.texts(kind.facts.option)) {
        std::error_code ignored;
        const std::size_t mark = std::filesystem::exists(text, ignored) ? std::string::npos : text.find('=');
        const Path file = text.substr(mark + 1);
        const std::string author = mark != std::string::npos             ? authorTitled(text.substr(0, mark))
                                   : std::ranges::count(authors, "") > 0 ? authorNamedAfter(file, authors)
                                                                         : "";
        if (findName(transformed(authors, authorTitle), authorTitle(author)))
            return failUsage("{} names the author \"{}\" twice. Give each file an author of its own.",
                             kind.facts.option, authorTitle(author));
        if (text.empty())
            continue;
        authors.push_back(author);
        files.push_back({&kind, file, options, author});
    }
    return files;
}

Option authorOption()
{
    return {"--author", "NAME", "Whose knowledge, in a project with several authors; the first without it"};
}

Result<> chooseAuthor(const Invocation &call, Knowledge &knowledge, std::string_view kind)
{
    std::vector<std::string> authors;
    for (const KnowledgeSource &source : knowledge.sources()) {
        if (source.kind().facts.id == kind)
            authors.push_back(source.author);
    }
    const std::vector<std::string> titles = transformed(authors, authorTitle);
    const std::optional<int> chosen = call.has("--author") ? findName(titles, call.text("--author")) : 0;
    if (!chosen)
        return failUsage("The project has no {} by \"{}\". {}", kind, call.text("--author"),
                         titles.empty() ? "Nobody has stated any."
                                        : fmt::format("Its authors are {}.", listInWords(titles)));
    if (!call.has("--author") && authors.size() > 1)
        call.notify({fmt::format("Showing the {} by \"{}\". --author chooses among {}.", kind, titles[0],
                                 listInWords(titles))});
    if (!authors.empty())
        knowledge.editedAuthor = authors[*chosen];
    return {};
}

} // namespace hunch
