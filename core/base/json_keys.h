#pragma once

#include "core/base/json.h"

#include <algorithm>
#include <array>
#include <climits>
#include <optional>

// nlohmann's conversions of a type, from one list of its keys or words. The library's own macros cannot
// rename a key, leave out a default or refuse an unknown word, and do not take ordered_json.

namespace hunch {

/// For a conversion that meets a wrong value. readingJson() makes the error of it.
[[noreturn]] inline void throwDamaged(const std::string &fault)
{
    throw Json::other_error::create(501, fault, nullptr);
}

/// How a member is saved unless its key names another form.
struct PlainForm {
    static Json write(const auto &value) { return value; }
    static Json write(char letter) { return std::string(1, letter); }
    template <typename T>
    static Json write(const std::optional<T> &value)
    {
        return value ? write(*value) : Json();
    }

    static void read(const Json &json, auto &value) { json.get_to(value); }
    static void read(const Json &json, char &letter) { letter = json.get<std::string>()[0]; }
    static void read(const Json &json, int &number)
    {
        number = int(std::clamp<double>(json, -INT_MAX, INT_MAX));
    }
    template <typename T>
    static void read(const Json &json, std::optional<T> &value)
    {
        read(json, value.emplace());
    }
};

/// A Sparse key is left out at its default, which keeps files short. Only a Needed one may not be absent.
enum class KeyUse { Sparse, Written, Needed };

template <typename Object, typename Member, typename Form = PlainForm>
struct JsonKey {
    JsonKey(const char *key, Member Object::*pointer, KeyUse keyUse = KeyUse::Sparse, Form ownForm = {})
        : name(key), member(pointer), use(keyUse), form(std::move(ownForm))
    {
    }

    void write(Json &json, const Object &object) const
    {
        static const Object defaults{};
        if (use != KeyUse::Sparse || object.*member != defaults.*member)
            json[name] = form.write(object.*member);
    }

    void read(const Json &json, Object &object) const
    {
        if (use == KeyUse::Needed || !json.is_object() || json.contains(name))
            form.read(json.at(name), object.*member);
    }

    const char *name;
    Member Object::*member;
    KeyUse use;
    Form form;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type
/// HUNCH_JSON_KEYS(LetterRun, JsonKey("first", &T::first, Needed), …), in the type's namespace.
#define HUNCH_JSON_KEYS(Type, ...)                                                                           \
    inline void visitJsonKeys(const Type &, const auto &visit)                                               \
    {                                                                                                        \
        using T = Type;                                                                                      \
        using enum KeyUse;                                                                                   \
        [&](const auto &...keys) { (visit(keys), ...); }(__VA_ARGS__);                                       \
    }                                                                                                        \
    inline void to_json(Json &json, const Type &object)                                                      \
    {                                                                                                        \
        json = Json::object();                                                                               \
        visitJsonKeys(object, [&](const auto &key) { key.write(json, object); });                            \
    }                                                                                                        \
    inline void from_json(const Json &json, Type &object)                                                    \
    {                                                                                                        \
        visitJsonKeys(object, [&](const auto &key) { key.read(json, object); });                             \
    }

/// The words of an enum, in its order.
#define HUNCH_JSON_WORDS(Enum, ...)                                                                          \
    inline void to_json(Json &json, Enum value)                                                              \
    {                                                                                                        \
        json = (__VA_ARGS__)[int(value)];                                                                    \
    }                                                                                                        \
    inline void from_json(const Json &json, Enum &value)                                                     \
    {                                                                                                        \
        value = Enum(indexOfWord(json, __VA_ARGS__));                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

int indexOfWord(const Json &json, const auto &words)
{
    const auto found = std::ranges::find(words, json.get<std::string>());
    if (found == words.end())
        throwDamaged(fmt::format("{} stands where a word such as \"{}\" should", json.dump(), words[0]));
    return int(found - words.begin());
}

} // namespace hunch

/// For a struct whose keys are its members' names, all needed. The library's own takes ordered_json only
/// from 3.12.
#define HUNCH_SAVED_FIELDS(Type, ...)                                                                        \
    static void to_json(Json &nlohmann_json_j, const Type &nlohmann_json_t)                                  \
    {                                                                                                        \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))                             \
    }                                                                                                        \
    static void from_json(const Json &nlohmann_json_j, Type &nlohmann_json_t)                                \
    {                                                                                                        \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__))                           \
    } // NOLINT(bugprone-macro-parentheses)
