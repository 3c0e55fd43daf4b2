#pragma once

#include "core/base/path.h"

#include <QStringList>

#include <string_view>
#include <vector>

namespace hunch {

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

inline QStringList toQtList(const std::vector<std::string> &texts)
{
    QStringList list;
    for (const std::string &text : texts)
        list << toQt(text);
    return list;
}

inline QString pathToQt(const Path &path)
{
    return toQt(path.string());
}

inline Path toPath(const QString &path)
{
    return path.toStdString();
}

/// Text for a place that reads markup, such as a tooltip, so that it shows as typed.
inline QString asTyped(const QString &text)
{
    return "<span>" + text.toHtmlEscaped().replace('\n', "<br>") + "</span>";
}

/// Text for a button, menu or tab, where "&" would mark a shortcut.
inline QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

} // namespace hunch
