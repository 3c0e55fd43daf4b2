#pragma once

#include "core/bayesnet/formats/draft.h"

namespace hunch {

/// The nodes whose tables were not taken quite as written.
struct TableRemarks {
    std::vector<std::string> rescaled;
    std::vector<std::string> unfilled;
    std::vector<std::string> transposed;

    void addTo(Notices &notices) const;
};

/// Gives a node of a valid structure its probabilities and confidence.
Result<> fillTable(Network &network, int node, const TableDraft &table, TableRemarks &remarks);

} // namespace hunch
