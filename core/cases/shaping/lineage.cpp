#include "core/cases/shaping/lineage.h"

#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/shaping/shaping.h"
#include "core/table/written_values.h"

#include <unordered_map>

namespace hunch {

std::set<std::string> outcomeColumnsOf(const Schema &schema)
{
    if (const auto *survival = schema.kind.as<SurvivalOutcome>())
        return {schema.outcome, survival->time, survival->start};
    return {schema.outcome};
}

const DerivedColumn *findDerived(const Lineage &lineage, const std::string &name)
{
    const auto found = std::ranges::find(lineage.derived, name, &DerivedColumn::name);
    return found == lineage.derived.end() ? nullptr : &*found;
}

Feature operandOf(const Column &column)
{
    Feature operand{.name = column.name,
                    .kind = column.values.empty() ? FeatureKind::Number : FeatureKind::Category,
                    .values = column.order.empty() ? column.values : column.order,
                    .missingCodes = column.missingCodes,
                    .label = column.label,
                    .unit = column.unit,
                    .rescaling = column.rescaling,
                    .isAsWritten = column.isAsWritten,
                    .partOf = column.partOf};
    operand.ordered = !column.order.empty();
    return operand;
}

Column derivedColumn(const std::string &name, Column result)
{
    result.name = name;
    result.label.clear();
    result.spellings.clear();
    result.missingCodes.clear();
    result.rescaling = Rescaling::None;
    result.partOf.reset();
    result.isHidden = false;
    return result;
}

std::set<std::string> withSources(const Lineage &lineage, std::set<std::string> columns)
{
    for (auto derived = lineage.derived.rbegin(); derived != lineage.derived.rend(); ++derived) {
        if (columns.contains(derived->name))
            columns.insert(derived->reads.begin(), derived->reads.end());
    }
    return columns;
}

std::set<std::string> tiedToOutcome(const Dataset &table, const std::string &outcome)
{
    if (!table.shaped)
        return {};
    std::set<std::string> tied = withSources(table.shaped->lineage, {outcome});
    for (const Column &column : table.columns) {
        if (column.partOf && tied.contains(column.partOf->column))
            tied.insert(column.name);
    }
    for (const DerivedColumn &derived : table.shaped->lineage.derived) {
        if (std::ranges::any_of(derived.reads, [&](const std::string &name) { return tied.contains(name); }))
            tied.insert(derived.name);
    }
    tied.erase(outcome);
    return tied;
}

Result<> checkNotTiedToOutcome(const Dataset &table, const std::string &outcome, const std::string &column)
{
    if (!tiedToOutcome(table, outcome).contains(column))
        return {};
    if (withSources(table.shaped->lineage, {outcome}).contains(column))
        return fail("{} cannot be an input: the outcome {} is derived from it.", quotedCell(column),
                    quotedCell(outcome));
    return fail("{} cannot be an input: its formula reads the outcome {}, or what that is derived from.",
                quotedCell(column), quotedCell(outcome));
}

void inheritShaping(Schema &schema, const Dataset &table, Notices &notices)
{
    std::unordered_map<std::string_view, const Column *> labelled;
    for (const Column &column : table.columns) {
        if (!column.label.empty() || !column.unit.empty())
            labelled.emplace(column.name, &column);
    }
    for (Feature &feature : schema.features) {
        if (const auto column = labelled.find(feature.name); column != labelled.end()) {
            feature.label = column->second->label;
            feature.unit = column->second->unit;
        }
    }
    if (!table.shaped)
        return;
    Lineage &lineage = schema.lineage = table.shaped->lineage;
    std::set<std::string> needed = outcomeColumnsOf(schema);
    for (const Feature &feature : schema.features)
        needed.insert(feature.place ? feature.place->column : feature.name);
    needed = withSources(lineage, std::move(needed));
    std::erase_if(lineage.recodings, [&](const auto &entry) { return !needed.contains(entry.first); });
    std::erase_if(lineage.derived,
                  [&](const DerivedColumn &column) { return !needed.contains(column.name); });
    std::erase_if(lineage.operands, [&](const Feature &operand) { return !needed.contains(operand.name); });
    if (const std::set<std::string> tied = tiedToOutcome(table, schema.outcome); !tied.empty())
        notices.push_back(fmt::format("A formula ties {} to the outcome, so {}.",
                                      listInWords({tied.begin(), tied.end()}),
                                      tied.size() == 1 ? "it is no input" : "they are no inputs"));
}

std::vector<Feature> furtherSources(const Schema &schema)
{
    const std::vector<std::string> names = schema.featureNames();
    const std::set<std::string> inputs(names.begin(), names.end());
    const std::set<std::string> needed = withSources(schema.lineage, inputs);
    std::vector<Feature> sources = schema.lineage.operands;
    std::erase_if(sources, [&](const Feature &operand) {
        return !needed.contains(operand.name) || inputs.contains(operand.name) ||
               findDerived(schema.lineage, operand.name);
    });
    return sources;
}

} // namespace hunch
