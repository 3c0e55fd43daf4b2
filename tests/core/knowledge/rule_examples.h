#pragma once

#include "core/cases/cases.h"

#include <fmt/core.h>

#include <array>

namespace hunch::test {

/// CA125, Body mass and grade are numbers; menopause (no, yes) and colour (blue, green, red) categories.
inline std::shared_ptr<const Schema> patientSchema()
{
    return std::make_shared<Schema>(Schema{{{"CA125"},
                                            {"Body mass"},
                                            {"grade"},
                                            {"menopause", FeatureKind::Category, {"no", "yes"}},
                                            {"colour", FeatureKind::Category, {"blue", "green", "red"}}},
                                           "diagnosis",
                                           {"benign", "malignant"},
                                           {"benign", "malignant"},
                                           1});
}

/// Each row holds the five features, then the outcome.
inline Cases patientCases(const std::vector<std::array<float, 6>> &rows)
{
    std::vector<Cases::Values> columns(5);
    std::vector<int> outcomes;
    for (const auto &row : rows) {
        for (int feature = 0; feature < 5; ++feature)
            columns[feature].push_back(row[feature]);
        outcomes.push_back(int(row[5]));
    }
    return {patientSchema(), columns, {outcomes}};
}

/// R is a blank that is A or G.
inline Cases dnaCases(const std::vector<std::string> &sequences, int firstPosition,
                      std::vector<int> outcomes = {})
{
    Schema schema{{}, "class", {"other", "site"}, {"other", "site"}, 1};
    std::vector<Cases::Values> columns;
    for (int position = firstPosition; columns.size() < sequences.front().size();
         position += position == -1 ? 2 : 1) {
        schema.features.push_back({fmt::format("p{:+}", position),
                                   FeatureKind::Category,
                                   {"A", "C", "G", "T"},
                                   SequencePlace{"dna", position}});
        Cases::Values column;
        for (const std::string &sequence : sequences) {
            const char letter = sequence[columns.size()];
            column.push_back(letter == 'R' ? blankAmong(0b101)
                                           : float(std::string_view("ACGT").find(letter)));
        }
        columns.push_back(column);
    }
    outcomes.resize(sequences.size());
    return {std::make_shared<Schema>(schema), columns, {outcomes}};
}

} // namespace hunch::test
