#include "core/base/settings.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace hunch {
namespace {

Result<std::string> checkNumber(const Parameter &parameter, std::string_view value, bool whole)
{
    const bool isPercentage = parameter.maximum == 1 && value.ends_with('%');
    auto number = parseNumber(isPercentage ? trimmed(value.substr(0, value.size() - 1)) : value);
    if (number && isPercentage)
        *number /= 100;
    if (!number || *number < parameter.minimum || *number > parameter.maximum ||
        (whole && *number != std::floor(*number)))
        return failUsage("{} must be a {}number from {} to {}{}, not \"{}\".", parameter.key,
                         whole ? "whole " : "", parameter.minimum, parameter.maximum,
                         parameter.defaultValue == automatic ? ", or auto" : "", value);
    return fmt::format("{}", *number);
}

Parameter parameterOf(ParameterKind kind, std::string_view key, std::string_view title,
                      std::string_view defaultValue, Parameter::Range range, std::string_view help)
{
    using std::string;
    return {string(key),          string(title), string(help), kind,
            string(defaultValue), range.minimum, range.maximum};
}

} // namespace

Parameter Parameter::number(Text key, Text title, Text defaultValue, Range range, Text help)
{
    return parameterOf(ParameterKind::Number, key, title, defaultValue, range, help);
}

Parameter Parameter::integer(Text key, Text title, Text defaultValue, Range range, Text help)
{
    return parameterOf(ParameterKind::Integer, key, title, defaultValue, range, help);
}

Parameter Parameter::flag(Text key, Text title, bool defaultValue, Text help)
{
    return parameterOf(ParameterKind::Flag, key, title, defaultValue ? "true" : "false", {}, help);
}

Parameter Parameter::choice(Text key, Text title, std::vector<std::string> choices, Text help)
{
    Parameter parameter = parameterOf(ParameterKind::Choice, key, title, choices.front(), {}, help);
    parameter.choices = std::move(choices);
    return parameter;
}

Parameter Parameter::forExperts() &&
{
    expert = true;
    return std::move(*this);
}

Result<std::string> checkValue(const Parameter &parameter, std::string_view value)
{
    value = trimmed(value);
    if (parameter.defaultValue == automatic && foldCase(value) == automatic)
        return std::string(automatic);
    switch (parameter.kind) {
    case ParameterKind::Flag:
        if (const auto word = findName({"false", "true", "no", "yes", "off", "on", "0", "1"}, value))
            return *word % 2 ? "true" : "false";
        return failUsage("{} must be true or false, not \"{}\".", parameter.key, value);
    case ParameterKind::Integer:
    case ParameterKind::Number:
        return checkNumber(parameter, value, parameter.kind == ParameterKind::Integer);
    case ParameterKind::IntegerList: {
        std::vector<std::string> numbers = splitList(value);
        if (numbers.empty())
            return failUsage("{} needs a whole number, or several with commas between them.", parameter.key);
        for (std::string &number : numbers) {
            HUNCH_TRY(number, checkNumber(parameter, number, true));
        }
        return joinList(numbers, ",");
    }
    case ParameterKind::Choice:
        if (const auto choice = findName(parameter.choices, value))
            return parameter.choices[*choice];
        return failUsage("{} must be one of {}, not \"{}\".", parameter.key, joinList(parameter.choices),
                         value);
    case ParameterKind::Text:
        break;
    }
    return std::string(value);
}

Result<Settings> Settings::resolve(const Parameters &parameters, const SettingValues &values)
{
    Settings settings;
    std::vector<std::string> keys;
    for (const Parameter &parameter : parameters) {
        settings.m_values[parameter.key] = parameter.defaultValue;
        keys.push_back(parameter.key);
    }
    for (const auto &[key, value] : values) {
        const auto index = findName(keys, key);
        if (!index)
            return failUsage("There is no setting \"{}\". {}", key,
                             keys.empty() ? "It has no settings."
                                          : "The settings are " + joinList(keys) + ".");
        HUNCH_TRY(settings.m_values[keys[*index]], checkValue(parameters[*index], value));
    }
    return settings;
}

double Settings::number(const std::string &key) const
{
    return parseNumber(text(key)).value();
}

std::optional<double> Settings::numberIfSet(const std::string &key) const
{
    return parseNumber(text(key));
}

std::vector<int> Settings::integers(const std::string &key) const
{
    return transformed(splitList(text(key)),
                       [&](const std::string &part) { return int(parseNumber(part).value()); });
}

Fingerprint Settings::fingerprint() const
{
    Fingerprint print;
    for (const auto &[key, value] : m_values)
        print.add(key).add(value);
    return print;
}

} // namespace hunch
