#include "core/base/json.h"

#include "core/base/version.h"

#include <algorithm>

namespace hunch {
namespace {

constexpr int deepestJson = 200;

std::string compactJson(const Json &json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool nestsTooDeeply(std::string_view text)
{
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size() && depth <= deepestJson; ++i) {
        const char c = text[i];
        if (quoted && c == '\\')
            ++i;
        else if (c == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += int(c == '[' || c == '{') - int(c == ']' || c == '}');
    }
    return depth > deepestJson;
}

void appendReadable(std::string &text, const Json &json, int depth)
{
    const bool flat = std::ranges::none_of(json, [](const Json &item) { return item.is_structured(); });
    if (!json.is_structured() || json.empty() || (json.is_array() && flat)) {
        text += compactJson(json);
        return;
    }
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        text += item == json.begin() ? "\n" : ",\n";
        text.append(2 * (depth + 1), ' ');
        if (json.is_object())
            text += compactJson(item.key()) + ": ";
        appendReadable(text, *item, depth + 1);
    }
    text += '\n';
    text.append(2 * depth, ' ');
    text += json.is_array() ? ']' : '}';
}

} // namespace

Result<Json> parseJson(std::string_view text)
{
    if (nestsTooDeeply(text))
        return fail("The file is damaged: it nests more than {} levels deep.", deepestJson);
    return readingJson([&]() -> Result<Json> { return Json::parse(text); });
}

std::string readableJson(const Json &json)
{
    std::string text;
    appendReadable(text, json, 0);
    return text + '\n';
}

Result<int> checkFormat(const Json &json, std::string_view format, int newestVersion)
{
    const auto named = json.find("format");
    if (named == json.end() || !named->is_string())
        return fail("This is not a {} file.", format);
    if (named->get<std::string>() != format)
        return fail("This is a {} file, not a {} file.", named->get<std::string>(), format);
    const auto stated = json.find("version");
    if (stated == json.end() || !stated->is_number_unsigned() || *stated < 1)
        return fail("The file is damaged: it has no format version.");
    if (*stated > newestVersion)
        return fail("A newer Hunch saved this file in format version {}. Hunch {} reads up to version {}; "
                    "please update it.",
                    stated->dump(), programVersion(), newestVersion);
    return stated->get<int>();
}

} // namespace hunch
