#include "core/prior/prior_settings.h"

#include "core/base/text.h"

#include <algorithm>

namespace hunch {

namespace {

std::vector<std::string> alignmentChoices()
{
    return {alignmentNames.begin(), alignmentNames.end()};
}

} // namespace

PriorSettings PriorSettings::from(const Settings &settings)
{
    const auto alignment = Alignment(*findName(alignmentChoices(), settings.text("alignment")));
    const bool sharedStart = settings.text("starts") == "shared";
    // Mirror images that no alignment has folded together each need a Gaussian of their own.
    const bool keepsImages =
        !sharedStart && (alignment == Alignment::Naive || alignment == Alignment::Canonical);
    return {.networks = settings.integer("networks"),
            .block = settings.integer("block"),
            .hidden = settings.integers("hidden"),
            .alignment = alignment,
            .iterations = settings.integer("iterations"),
            .sharedStart = sharedStart,
            .decay = settings.numberIfSet("decay"),
            .mostClusters = int(settings.numberIfSet("clusters").value_or(keepsImages ? 10 : 3)),
            .calibrate = settings.flag("calibrate")};
}

double PriorSettings::firstLayerDecay() const
{
    // Independent starts follow the paper, and copy the network as closely as they can. But its steps come
    // from cutting numbers into states, and nobody believes in them, so a shared start smooths them over.
    return decay.value_or(sharedStart ? 1 : 0.001);
}

Fingerprint PriorSettings::fingerprint() const
{
    Fingerprint print = Fingerprint().add(networks).add(block).add(hidden).add(iterations).add(sharedStart);
    return print.add(decay.value_or(0)).add(alignment).add(mostClusters).add(calibrate);
}

Parameter hiddenUnitsParameter()
{
    return {.key = "hidden",
            .title = "Hidden units",
            .help =
                "The units of each hidden layer, such as 6 or 8,4. More can follow finer patterns, and take "
                "longer.",
            .kind = ParameterKind::IntegerList,
            .defaultValue = "6",
            .minimum = 1,
            .maximum = 256};
}

Parameters priorParameters()
{
    return {
        Parameter::integer("networks", "Networks", "1000", {2, 20'000},
                           "How many versions of your tables are drawn, each to train one neural network. "
                           "More describe your uncertainty more exactly."),
        Parameter::integer("block", "Cases each", "1000", {10, 100'000},
                           "The virtual cases that each neural network is trained on. With too few, chance "
                           "adds to the prior's spread."),
        hiddenUnitsParameter(),
        {.key = "alignment",
         .title = "Alignment",
         .help =
             "Hidden units can swap places or signs without changing what a network computes. This is how "
             "they are brought into line before averaging. Matching is exact and quick.",
         .kind = ParameterKind::Choice,
         .defaultValue = "matching",
         .choices = alignmentChoices()},
        Parameter::choice(
            "starts", "Starting weights", {"shared", "independent"},
            "Shared starts every neural network from one that was trained on your tables as stated, and "
            "holds it near: the prior is then more faithful. Independent starts each at random.")
            .forExperts(),
        Parameter::integer("iterations", "Iterations", "200", {1, 100'000},
                           "The most steps of the conjugate gradient for each neural network of the prior.")
            .forExperts(),
        Parameter::number("decay", "Weight decay", automatic, {1e-6, 100},
                          "The cost of large weights, for each 1,000 virtual cases. Less follows the steps "
                          "at your cut points more sharply; more smooths them. Auto is 1 for a shared start "
                          "and 0.001 for independent ones.")
            .forExperts(),
        Parameter::integer("clusters", "Most clusters", automatic, {1, 16},
                           "The most Gaussians in the prior. The number that fits best (by BIC) is used. "
                           "Auto is 3, or 10 where independent starts keep their mirror images.")
            .forExperts(),
        Parameter::flag(
            "calibrate", "Match the spread", true,
            "Widens or narrows the Gaussians until the prior is as unsure of the outcome as your network is.")
            .forExperts(),
    };
}

Result<std::vector<Alignment>> parseAlignments(std::string_view names, std::span<const int> hiddenUnits)
{
    const std::vector<std::string> choices = alignmentChoices();
    const bool all = splitList(names).empty() || trimmed(names) == automatic;
    std::vector<Alignment> alignments;
    for (const std::string &name : all ? choices : splitList(names)) {
        const std::optional<int> found = findName(choices, name);
        if (!found)
            return failUsage("There is no alignment \"{}\". They are {}.", name, listInWords(choices));
        const Result<> suits = checkAlignment(Alignment(*found), hiddenUnits);
        if (!suits && !all)
            return Failure(suits.error());
        if (suits && std::ranges::count(alignments, Alignment(*found)) == 0)
            alignments.push_back(Alignment(*found));
    }
    return alignments;
}

Result<MlpShape> checkedShape(int inputs, std::span<const int> hiddenUnits, int classes, int mostWeights)
{
    const double weights = MlpShape::countWeights(inputs, hiddenUnits, classes - 1);
    if (weights > mostWeights) {
        return fail(
            "With {} this neural network would have {}, and the limit is {}. Use fewer hidden units or "
            "fewer inputs.",
            counted(inputs, "input"), counted(long(weights), "weight"), counted(mostWeights, "weight"));
    }
    return MlpShape(inputs, hiddenUnits, classes - 1);
}

} // namespace hunch
