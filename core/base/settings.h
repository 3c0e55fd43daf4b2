#pragma once

#include "core/base/fingerprint.h"
#include "core/base/result.h"

#include <limits>
#include <map>
#include <optional>

namespace hunch {

enum class ParameterKind {
    Flag,
    Integer,
    Number,
    /// Such as the units of each hidden layer: "24,8".
    IntegerList,
    Choice,
    Text
};

/// One setting, declared once. Forms, --set, validation, files and the report all follow from it.
struct Parameter {
    std::string key;
    std::string title;
    /// A sentence or two for a tooltip: what it does and what it trades.
    std::string help;
    ParameterKind kind = ParameterKind::Number;
    /// As it would be typed. "auto" makes "auto" a legal value: the learner then tunes or derives it.
    std::string defaultValue;
    double minimum = 0;
    double maximum = std::numeric_limits<int>::max();
    std::vector<std::string> choices;
    /// Shown only under "More settings".
    bool expert = false;

    struct Range {
        double minimum = 0;
        double maximum = std::numeric_limits<int>::max();
    };
    using Text = std::string_view;

    static Parameter number(Text key, Text title, Text defaultValue, Range range, Text help);
    static Parameter integer(Text key, Text title, Text defaultValue, Range range, Text help);
    static Parameter flag(Text key, Text title, bool defaultValue, Text help);
    /// The first choice is the default.
    static Parameter choice(Text key, Text title, std::vector<std::string> choices, Text help);
    Parameter forExperts() &&;
};

using Parameters = std::vector<Parameter>;

/// The values that a user has set, by key and as typed. Defaults are absent.
using SettingValues = std::map<std::string, std::string>;

inline constexpr std::string_view automatic = "auto";

/// The value in its standard spelling, or an error that gives the legal range.
Result<std::string> checkValue(const Parameter &parameter, std::string_view value);

/// A checked value for every parameter. Asking for a key that was not declared is a programming error.
class Settings
{
public:
    static Result<Settings> resolve(const Parameters &parameters, const SettingValues &values = {});

    bool has(const std::string &key) const { return m_values.contains(key); }
    bool isAutomatic(const std::string &key) const { return text(key) == automatic; }
    bool flag(const std::string &key) const { return text(key) == "true"; }
    int integer(const std::string &key) const { return int(number(key)); }
    double number(const std::string &key) const;
    /// Nothing for "auto".
    std::optional<double> numberIfSet(const std::string &key) const;
    std::vector<int> integers(const std::string &key) const;
    const std::string &text(const std::string &key) const { return m_values.at(key); }

    const SettingValues &values() const { return m_values; }
    Fingerprint fingerprint() const;
    bool operator==(const Settings &) const = default;

private:
    SettingValues m_values;
};

} // namespace hunch
