#pragma once

#include "core/base/task.h"

#include <cstdint>
#include <memory>

struct zip;

namespace hunch {

Failure damagedWorkbook(std::string_view reason);

/// An element's attributes, by their names without a prefix.
class XmlAttributes
{
public:
    explicit XmlAttributes(const char **pairs) : m_pairs(pairs) {}

    /// Empty when absent.
    std::string_view operator[](std::string_view name) const;
    /// A whole number from 0 to 2,000 million, or `otherwise`.
    int count(std::string_view name, int otherwise) const;

private:
    const char **m_pairs;
};

/// Hears the XML of a part as it is unpacked. Names come without their prefixes.
struct XmlListener {
    std::function<Result<>(std::string_view name, const XmlAttributes &)> open;
    std::function<Result<>(std::string_view name)> close;
    std::function<void(std::string_view text)> text;
};

/// The zip archive of XML parts that a workbook is. No part is ever held whole, so a large sheet costs only
/// its cells.
class XmlPackage
{
public:
    /// `bytes` must outlive the package.
    static Result<XmlPackage> open(std::string_view bytes, Task task);

    bool has(const std::string &part) const { return indexOf(part) >= 0; }
    Result<> read(const std::string &part, const XmlListener &listener) const;

private:
    std::int64_t indexOf(std::string part) const;

    std::shared_ptr<zip> m_archive;
    Task m_task;
};

} // namespace hunch
