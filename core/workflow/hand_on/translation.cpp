#include "core/workflow/hand_on/translation.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/measure.h"
#include "core/cases/shaping/lineage.h"
#include "core/table/conversion.h"
#include "core/table/formulas/value_names.h"
#include "core/table/sequence.h"
#include "core/table/written_values.h"

#include <array>

namespace hunch {
namespace {

std::vector<std::string> recodedValues(std::vector<std::string> values, const Recoding &recoding)
{
    const std::vector<std::string> olds = transformed(recoding, &Recoding::value_type::first);
    const std::vector<int> matches = matchValues(values, olds);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (matches[i] >= 0)
            values[i] = recoding.at(olds[matches[i]]);
    }
    return values;
}

/// What each text is to a feature: its number or its code, or NaN.
std::vector<double> readAs(const std::vector<std::string> &texts, const Feature &wanted)
{
    const MissingCodes missing(wanted.missingCodes);
    const std::vector<int> matches = matchValues(texts, wanted.values);
    return transformed(indicesBelow(texts.size()), [&](int i) -> double {
        if (texts[i].empty() || missing.has(texts[i]))
            return undefined;
        if (!wanted.isCategory())
            return parseNumber(texts[i]).value_or(undefined);
        return matches[i] >= 0 ? matches[i] : wanted.pooledValue >= 0 ? wanted.pooledValue : undefined;
    });
}

std::optional<double> numberNamed(const std::string &word)
{
    const std::optional<bool> truth = truthNamed(word);
    return truth ? double(*truth) : parseNumber(word);
}

} // namespace

Translation::Translation(const Schema &schema, TargetLanguage language)
    : m_schema(schema),
      m_language(std::move(language)),
      m_featureNames(schema.featureNames()),
      m_columnNames(transformed(schema.lineage.operands, &Feature::name))
{
}

Result<std::string> Translation::ofFormula(const std::string &text)
{
    HUNCH_TRY(const Formula formula, parseFormula(text));
    return number(formula, Scope::Features);
}

std::string Translation::sumOf(const std::vector<std::string> &terms)
{
    std::string sum;
    for (const std::string &term : terms)
        sum = sum.empty() ? term : fmt::format("{}+{}", shortened(std::move(sum)), term);
    return sum.empty() ? "0" : "(" + sum + ")";
}

std::string Translation::addStep(std::string title, std::string code)
{
    m_steps.push_back({std::move(title), std::move(code)});
    return m_language.step(int(m_steps.size()) - 1);
}

std::map<int, std::string> Translation::featuresRead() const
{
    std::map<int, std::string> codes;
    for (const auto &[index, read] : m_features)
        codes[index] = read.code;
    return codes;
}

Result<Translation::Value> Translation::feature(int index)
{
    if (const auto known = m_features.find(index); known != m_features.end())
        return known->second;
    const Feature &wanted = m_schema.features[index];
    Value result{{}, wanted.values, wanted.ordered, wanted.isCategory()};
    if (wanted.place) {
        const auto isPosition = [&](const Feature &f) {
            return f.place && f.place->column == wanted.place->column;
        };
        const std::string &name = wanted.place->column;
        if (!m_columns.contains(name)) {
            m_columns[name].code = m_language.field(int(m_fields.size()));
            m_fields.push_back({name, name, {}, int(std::ranges::count_if(m_schema.features, isPosition))});
        }
        const auto first = std::ranges::find_if(m_schema.features, isPosition) - m_schema.features.begin();
        result.code = fmt::format(fmt::runtime(m_language.letter), m_columns[name].code, index - first + 1,
                                  lettersOf(wanted.place->alphabet));
    } else {
        const bool isCompanion = !wanted.blanksOf.empty() && index > 0;
        const Feature &source = m_schema.features[index - isCompanion];
        const std::optional<int> operand = find(source.name, Scope::Columns);
        HUNCH_TRY(const Value given, column(operand ? m_schema.lineage.operands[*operand] : source));
        result.code = operand ? converted(given, {}, source).code : given.code;
        if (isCompanion)
            result.code = fmt::format("IF(ISERROR({}),1,0)", result.code);
        else if (wanted.blankIsValue)
            result.code = fmt::format("IFERROR({},{})", result.code, wanted.values.size() - 1);
    }
    if (result.code.find('(') != std::string::npos)
        result.code = addStep(wanted.name, result.code);
    return m_features[index] = result;
}

Result<Translation::Value> Translation::column(const Feature &wanted)
{
    if (const auto known = m_columns.find(wanted.name); known != m_columns.end()) {
        if (known->second.code.empty())
            return fail("The model is damaged: the formula for {} reads itself.", quotedCell(wanted.name));
        return known->second;
    }
    m_columns[wanted.name] = {};
    const DerivedColumn *derived = findDerived(m_schema.lineage, wanted.name);
    if (!derived)
        return m_columns[wanted.name] = asked(wanted);
    HUNCH_TRY(const Formula formula, parseFormula(derived->formula));
    HUNCH_TRY(Value result, value(formula, Scope::Columns));
    result.code = addStep(wanted.name + " = " + derived->formula, result.code);
    const auto recoding = m_schema.lineage.recodings.find(wanted.name);
    result = converted(result, recoding == m_schema.lineage.recodings.end() ? Recoding() : recoding->second,
                       wanted);
    return m_columns[wanted.name] = result;
}

Translation::Value Translation::asked(const Feature &wanted)
{
    const auto found = m_schema.lineage.recodings.find(wanted.name);
    const Recoding recoding = found == m_schema.lineage.recodings.end() ? Recoding() : found->second;
    Value given{m_language.field(int(m_fields.size())), wanted.values, wanted.ordered, wanted.isCategory()};
    AskedColumn &field = m_fields.emplace_back(AskedColumn{wanted.name, titleOf(wanted)});
    if (!wanted.isCategory()) {
        given = converted(given, recoding, wanted);
        if (wanted.rescaling == Rescaling::FractionsToPercent)
            given.code =
                fmt::format("IF({0},100*{1},{1})", test(given.code, Relation::AtMost, "1"), given.code);
        return given;
    }
    // The model's own values, then those that a file would have before recoding.
    std::vector<std::string> texts(wanted.values.begin(), wanted.values.end() - wanted.blankIsValue);
    for (const auto &entry : recoding) {
        if (std::ranges::count(texts, entry.first) == 0)
            texts.push_back(entry.first);
    }
    const std::vector<double> codes = readAs(recodedValues(texts, recoding), wanted);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (std::isnan(codes[i]))
            continue;
        const std::string &meant = wanted.values[int(codes[i])];
        field.choices.push_back({texts[i], meant == texts[i] ? "" : meant, int(codes[i])});
    }
    return given;
}

Translation::Value Translation::converted(const Value &value, const Recoding &recoding,
                                          const Feature &wanted) const
{
    Value result{value.code, wanted.values, wanted.ordered, wanted.isCategory()};
    if (value.isCategory) {
        result.code = lookedUp(value.code, readAs(recodedValues(value.values, recoding), wanted));
        return result;
    }
    std::vector<std::string> special = transformed(recoding, &Recoding::value_type::first);
    for (const auto *texts : {&wanted.missingCodes, &wanted.values})
        special.insert(special.end(), texts->begin(), texts->end());
    const std::vector<double> meanings = readAs(recodedValues(special, recoding), wanted);
    std::map<double, double> exceptions;
    for (std::size_t i = 0; i < special.size(); ++i) {
        if (const std::optional<double> number = parseNumber(special[i]))
            exceptions.emplace(*number, meanings[i]);
    }
    if (wanted.isCategory())
        result.code = literal(wanted.pooledValue < 0 ? undefined : wanted.pooledValue);
    for (const auto &[from, to] : exceptions)
        result.code = fmt::format("IF({},{},{})", test(value.code, Relation::Equal, literal(from)),
                                  literal(to), result.code);
    return result;
}

std::optional<int> Translation::find(const std::string &name, Scope scope) const
{
    return (scope == Scope::Features ? m_featureNames : m_columnNames).find(name);
}

bool Translation::isFreeWord(const Formula &node, Scope scope) const
{
    return node.kind == Formula::Kind::Name && !find(node.text, scope);
}

Result<Translation::Value> Translation::value(const Formula &node, Scope scope)
{
    if (node.kind == Formula::Kind::Name) {
        // A word that names no column stands for itself.
        const std::optional<int> index = find(node.text, scope);
        if (!index)
            return Value{node.text.empty() ? literal(undefined) : "0", {node.text}, false, true};
        return scope == Scope::Features ? feature(*index) : column(m_schema.lineage.operands[*index]);
    }
    if (node.kind == Formula::Kind::Call && node.text == "if")
        return choice(node, scope);
    HUNCH_TRY(std::string code, calculated(node, scope));
    return Value{shortened(std::move(code))};
}

Result<std::string> Translation::number(const Formula &node, Scope scope)
{
    if (isFreeWord(node, scope))
        return fail("The model's formula reads {}, which is none of its columns.", quotedCell(node.text));
    return value(node, scope).map([&](const Value &found) { return numberIn(found); });
}

Result<std::string> Translation::calculated(const Formula &node, Scope scope)
{
    using Kind = Formula::Kind;
    if (node.kind == Kind::Number)
        return literal(parseNumber(node.text).value_or(undefined));
    if (node.kind == Kind::Comparison)
        return comparison(node, scope);
    if (node.kind == Kind::Call && node.text == "missing")
        return value(node.parts[0], scope).map([](const Value &operand) {
            return fmt::format("IF(ISERROR({}),1,0)", operand.code);
        });
    std::vector<std::string> parts;
    for (const Formula &part : node.parts) {
        HUNCH_TRY(const std::string code, number(part, scope));
        parts.push_back(part.inverted && node.kind == Kind::Sum ? "(-" + code + ")" : code);
    }
    const auto finite = [&](const std::string &code) {
        return fmt::format(fmt::runtime(m_language.finite), code);
    };
    switch (node.kind) {
    case Kind::Sum:
        return sumOf(parts);
    case Kind::Product:
        for (std::size_t i = 1; i < parts.size(); ++i)
            parts[0] = shortened(parts[0]) + (node.parts[i].inverted ? "/" : "*") + parts[i];
        return finite("(" + parts[0] + ")");
    case Kind::Power:
        return finite(fmt::format("POWER({},{})", parts[0], parts[1]));
    case Kind::Not:
        return test(parts[0], Relation::Equal, "0");
    case Kind::And:
    case Kind::Or:
        return joinedTests(std::move(parts), node.kind == Kind::Or);
    default:
        std::string name = node.text == "floor" ? "int" : node.text;
        std::ranges::transform(name, name.begin(), asciiUpper);
        return finite(fmt::format("{}({}{})", name, joinList(parts, ","), node.text == "round" ? ",0" : ""));
    }
}

/// One true test settles an `or`, and one false test an `and`, whatever is blank.
std::string Translation::joinedTests(std::vector<std::string> tests, bool isOr)
{
    for (std::string &each : tests)
        each = addStep({}, test(each, isOr ? Relation::Unequal : Relation::Equal, "0"));
    const std::string settled =
        sumOf(transformed(tests, [](const std::string &each) { return "IFERROR(" + each + ",0)"; }));
    return fmt::format("IF({},{},{}+{})", settled, int(isOr), int(!isOr), sumOf(tests));
}

Result<std::string> Translation::comparison(const Formula &node, Scope scope)
{
    const Formula &other = node.parts[1];
    HUNCH_TRY(const Value left, value(node.parts[0], scope));
    const bool isEquality = node.relation == Relation::Equal || node.relation == Relation::Unequal;
    const bool byCode = left.isCategory && (isEquality || left.ordered);
    if (byCode && (other.kind == Formula::Kind::Name || other.kind == Formula::Kind::Number)) {
        if (const std::optional<int> code = findCategoryValue(left.values, other.text))
            return test(left.code, node.relation, literal(*code));
    }
    if (const std::optional<double> named = isFreeWord(other, scope) ? numberNamed(other.text) : std::nullopt)
        return test(numberIn(left), node.relation, literal(*named));
    HUNCH_TRY(const Value right, value(other, scope));
    if (byCode && right.isCategory && (isEquality || left.values == right.values)) {
        const std::vector<int> matches = matchValues(right.values, left.values);
        return test(left.code, node.relation, lookedUp(right.code, {matches.begin(), matches.end()}));
    }
    return test(numberIn(left), node.relation, numberIn(right));
}

Result<Translation::Value> Translation::choice(const Formula &node, Scope scope)
{
    HUNCH_TRY(const std::string condition, number(node.parts[0], scope));
    HUNCH_TRY(const Value yes, value(node.parts[1], scope));
    HUNCH_TRY(const Value no, value(node.parts[2], scope));
    if (!yes.isCategory || !no.isCategory)
        return Value{shortened(fmt::format("IF({},{},{})", condition, numberIn(yes), numberIn(no)))};
    Value result{.values = yes.values, .isCategory = true};
    std::vector<int> codes = matchValues(no.values, yes.values);
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (codes[i] < 0) {
            codes[i] = int(result.values.size());
            result.values.push_back(no.values[i]);
        }
    }
    result.code = shortened(
        fmt::format("IF({},{},{})", condition, yes.code, lookedUp(no.code, {codes.begin(), codes.end()})));
    return result;
}

std::string Translation::numberIn(const Value &value) const
{
    if (!value.isCategory)
        return value.code;
    return lookedUp(value.code, transformed(value.values, [](const std::string &word) {
                        return numberNamed(word).value_or(undefined);
                    }));
}

std::string Translation::literal(double number) const
{
    if (!std::isfinite(number))
        return std::string(m_language.blank);
    return std::signbit(number) ? fmt::format("({})", number) : fmt::format("{}", number);
}

std::string Translation::lookedUp(const std::string &code, const std::vector<double> &numbers) const
{
    if (std::ranges::equal(numbers, indicesBelow(numbers.size())))
        return code;
    // A spreadsheet's list takes neither brackets nor functions.
    const std::vector<std::string> items = transformed(numbers, [&](double number) {
        return std::isnan(number) ? std::string(m_language.blank) : fmt::format("{}", number);
    });
    return fmt::format(fmt::runtime(m_language.lookup), joinList(items, ","), code);
}

std::string Translation::test(const std::string &left, Relation relation, const std::string &right) const
{
    // In the order of Relation.
    static constexpr std::array signs{"=", "<>", "<", "<=", ">", ">="};
    return fmt::format(fmt::runtime(m_language.test), left, signs[int(relation)], right);
}

std::string Translation::shortened(std::string code)
{
    // Excel takes 8,192 characters and 64 levels of functions.
    constexpr std::size_t longest = 400;
    return code.size() > longest ? addStep({}, std::move(code)) : code;
}

} // namespace hunch
