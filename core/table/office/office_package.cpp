#include "core/table/office/office_package.h"

#include <zip.h>

#include <memory>
#include <span>

namespace hunch {
namespace {

std::string relationsXml(std::span<const OfficePart> parts)
{
    pugi::xml_document document;
    const pugi::xml_node root =
        addElement(document, "Relationships",
                   {{"xmlns", "http://schemas.openxmlformats.org/package/2006/relationships"}});
    for (const OfficePart &part : parts)
        addElement(root, "Relationship",
                   {{"Id", part.id},
                    {"Type", fmt::format("{}/{}", relationSpace, part.kind)},
                    {"Target", part.name}});
    return savedXml(document);
}

std::string contentTypesXml(std::string_view family, std::string_view folder,
                            std::span<const OfficePart> parts)
{
    pugi::xml_document document;
    const pugi::xml_node root = addElement(
        document, "Types", {{"xmlns", "http://schemas.openxmlformats.org/package/2006/content-types"}});
    addElement(
        root, "Default",
        {{"Extension", "rels"}, {"ContentType", "application/vnd.openxmlformats-package.relationships+xml"}});
    for (const OfficePart &part : parts) {
        const std::string type =
            fmt::format("application/vnd.openxmlformats-officedocument.{}.{}+xml", family, part.kind);
        addElement(root, "Override",
                   {{"PartName", fmt::format("/{}/{}", folder, part.name)},
                    {"ContentType", part.kind == "image" ? "image/png" : type}});
    }
    return savedXml(document);
}

} // namespace

pugi::xml_node addElement(pugi::xml_node parent, const char *name, ElementAttributes attributes)
{
    pugi::xml_node element = parent.append_child(name);
    for (const auto &[key, value] : attributes)
        element.append_attribute(key) = value.c_str();
    return element;
}

void addMarkup(pugi::xml_node parent, std::string_view markup)
{
    parent.append_buffer(markup.data(), markup.size());
}

std::string savedXml(pugi::xml_node node)
{
    struct Collector : pugi::xml_writer {
        std::string text;
        void write(const void *data, std::size_t size) override
        {
            text.append(static_cast<const char *>(data), size);
        }
    } collector;
    node.print(collector, "", pugi::format_raw);
    return std::move(collector.text);
}

Result<std::string> officeFile(std::string_view family, std::string_view folder,
                               const std::vector<OfficePart> &parts)
{
    const auto placed = [&](std::string_view name) { return fmt::format("{}/{}", folder, name); };
    const std::string types = contentTypesXml(family, folder, parts);
    const OfficePart main{placed(parts.front().name), "officeDocument"};
    const std::string toMain = relationsXml({&main, 1});
    const std::string fromMain = relationsXml(std::span(parts).subspan(1));
    std::vector<std::pair<std::string, std::string_view>> files{
        {"[Content_Types].xml", types},
        {"_rels/.rels", toMain},
        {placed("_rels/" + parts.front().name + ".rels"), fromMain}};
    for (const OfficePart &part : parts)
        files.emplace_back(placed(part.name), part.bytes);
    return zipped(files);
}

Result<std::string> zipped(const std::vector<std::pair<std::string, std::string_view>> &files)
{
    constexpr time_t stamp = 946'728'000;
    // libzip's own level, 9, takes several times as long over a large sheet.
    constexpr int level = 3;
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t *)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_t *archive = buffer ? zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr) : nullptr;
    if (!archive)
        return fail("There is not enough memory to pack the file.");
    zip_source_keep(buffer.get());
    bool sound = true;
    for (const auto &[name, bytes] : files) {
        zip_source_t *source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
        const zip_int64_t index = zip_file_add(archive, name.c_str(), source, 0);
        if (index < 0)
            zip_source_free(source);
        sound = sound && index >= 0 && zip_file_set_mtime(archive, zip_uint64_t(index), stamp, 0) == 0 &&
                zip_set_file_compression(archive, zip_uint64_t(index), ZIP_CM_DEFLATE, level) == 0;
    }
    if (!sound || zip_close(archive) != 0) {
        zip_discard(archive);
        return fail("There is not enough memory to pack the file.");
    }
    zip_stat_t facts{};
    zip_source_stat(buffer.get(), &facts);
    std::string bytes(facts.size, '\0');
    zip_source_open(buffer.get());
    const zip_int64_t read = zip_source_read(buffer.get(), bytes.data(), bytes.size());
    zip_source_close(buffer.get());
    if (read != std::ssize(bytes))
        return fail("The file could not be packed.");
    return bytes;
}

} // namespace hunch
