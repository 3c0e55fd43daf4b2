#include "core/table/formats/spreadsheets/package.h"

#include "core/base/text.h"
#include "core/table/limits.h"

#include <expat.h>
#include <zip.h>

namespace hunch {
namespace {

std::string_view withoutPrefix(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

/// Passes Expat's events to a listener, and stops at the listener's first error.
class XmlStream
{
public:
    explicit XmlStream(const XmlListener &listener) : m_listener(listener)
    {
        XML_SetUserData(m_parser.get(), this);
        XML_SetElementHandler(m_parser.get(), onOpen, onClose);
        XML_SetCharacterDataHandler(m_parser.get(), onText);
        XML_SetEntityDeclHandler(m_parser.get(), [](void *self, auto...) {
            static_cast<XmlStream *>(self)->check(damagedWorkbook("it declares XML entities"));
        });
    }

    /// An empty piece ends the document.
    Result<> feed(std::string_view piece)
    {
        if (XML_Parse(m_parser.get(), piece.data(), int(piece.size()), piece.empty()) == XML_STATUS_ERROR &&
            m_outcome)
            return damagedWorkbook(XML_ErrorString(XML_GetErrorCode(m_parser.get())));
        // No cell's text is this long, and the parser and the listeners would hold all of it.
        constexpr std::int64_t longestRun = 16 << 20;
        m_sinceElement += std::ssize(piece);
        return m_sinceElement > longestRun ? fail("A cell is past the limit of {} MB.", longestRun >> 20)
                                           : m_outcome;
    }

private:
    static void onOpen(void *self, const char *name, const char **attributes)
    {
        auto &stream = *static_cast<XmlStream *>(self);
        constexpr int deepestNesting = 200;
        stream.m_sinceElement = 0;
        if (++stream.m_depth > deepestNesting)
            stream.check(damagedWorkbook("its XML is nested too deeply"));
        if (stream.m_outcome && stream.m_listener.open)
            stream.check(stream.m_listener.open(withoutPrefix(name), XmlAttributes(attributes)));
    }

    static void onClose(void *self, const char *name)
    {
        auto &stream = *static_cast<XmlStream *>(self);
        --stream.m_depth;
        if (stream.m_outcome && stream.m_listener.close)
            stream.check(stream.m_listener.close(withoutPrefix(name)));
    }

    static void onText(void *self, const char *text, int length)
    {
        if (const auto &listen = static_cast<XmlStream *>(self)->m_listener.text)
            listen({text, std::size_t(length)});
    }

    void check(Result<> outcome)
    {
        if (!outcome && m_outcome) {
            m_outcome = std::move(outcome);
            XML_StopParser(m_parser.get(), XML_FALSE);
        }
    }

    const XmlListener &m_listener;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> m_parser{XML_ParserCreate(nullptr),
                                                                     XML_ParserFree};
    Result<> m_outcome;
    int m_depth = 0;
    std::int64_t m_sinceElement = 0;
};

} // namespace

Failure damagedWorkbook(std::string_view reason)
{
    return fail("The workbook is damaged ({}). Open it in a spreadsheet program and save it again.", reason);
}

std::string_view XmlAttributes::operator[](std::string_view name) const
{
    for (const char **pair = m_pairs; *pair; pair += 2) {
        if (withoutPrefix(pair[0]) == name)
            return pair[1];
    }
    return {};
}

int XmlAttributes::count(std::string_view name, int otherwise) const
{
    const std::optional<double> number = parseNumber((*this)[name]);
    return number && *number >= 0 && *number <= 2e9 ? int(*number) : otherwise;
}

Result<XmlPackage> XmlPackage::open(std::string_view bytes, Task task)
{
    zip_source_t *source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (!archive) {
        zip_source_free(source);
        return damagedWorkbook("it is not a whole zip archive");
    }
    XmlPackage package;
    package.m_archive.reset(archive, zip_discard);
    package.m_task = std::move(task);
    return package;
}

std::int64_t XmlPackage::indexOf(std::string part) const
{
    const std::int64_t index = zip_name_locate(m_archive.get(), part.c_str(), ZIP_FL_NOCASE);
    // Some Windows programs write their own separator into the archive, and Excel accepts it.
    std::ranges::replace(part, '/', '\\');
    return index >= 0 ? index : zip_name_locate(m_archive.get(), part.c_str(), ZIP_FL_NOCASE);
}

Result<> XmlPackage::read(const std::string &part, const XmlListener &listener) const
{
    zip_stat_t stated;
    if (const std::int64_t index = indexOf(part);
        index < 0 || zip_stat_index(m_archive.get(), index, 0, &stated) != 0)
        return damagedWorkbook(part + " is missing");
    if (stated.size > tableLimits::unpackedBytes)
        return fail("The workbook unpacks to {} MB, past the limit of {} MB. Save the sheet as CSV.",
                    stated.size >> 20, tableLimits::unpackedBytes >> 20);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> file(
        zip_fopen_index(m_archive.get(), stated.index, 0), zip_fclose);
    if (!file)
        return damagedWorkbook(zip_strerror(m_archive.get()));
    XmlStream stream(listener);
    std::string piece(1 << 18, '\0');
    for (std::size_t unpacked = 0;;) {
        const zip_int64_t length = zip_fread(file.get(), piece.data(), piece.size());
        if (length < 0)
            return damagedWorkbook(zip_file_strerror(file.get()));
        unpacked += length;
        if (unpacked > stated.size)
            return damagedWorkbook("it unpacks to more than it says");
        HUNCH_CHECK(stream.feed({piece.data(), std::size_t(length)}));
        if (length == 0)
            return {};
        m_task.report("Reading the workbook: kB", std::int64_t(unpacked >> 10),
                      std::int64_t(stated.size >> 10));
        HUNCH_CHECK(m_task.proceed());
    }
}

} // namespace hunch
