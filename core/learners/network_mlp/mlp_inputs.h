#pragma once

#include "core/cases/encoding.h"
#include "core/prior/network_inputs.h"

namespace hunch {

/// What a perceptron reads of a case: the network's inputs, then any other features.
struct MlpInputs {
    std::optional<NetworkInputs> network;
    /// Otherwise blanks are filled as for every learner: a network without its numbers cannot tell.
    bool networkFillsBlanks = false;
    Encoding others;

    int networkWidth() const { return network ? network->width() : 0; }
    int width() const { return networkWidth() + others.width(); }
    std::vector<int> featureOfInput() const;

    bool drawsBlanks(const Cases &cases) const;
    /// Without targets.
    Batch encode(const Cases &cases, const NetworkInputs::Quantile &quantile) const;
    /// With the outcomes as targets, and blanks drawn at random.
    Batch encodeForTraining(const Cases &cases, Seed seed) const;

    Json toJson() const;
    static Result<MlpInputs> fromJson(const Json &json, const Schema &schema);
};

} // namespace hunch
