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
    return {.networks = settings.integer("networks"),
            .block = settings.integer("block"),
            .hidden = settings.integers("hidden"),
            .alignment = Alignment(*findName(alignmentChoices(), settings.text("alignment"))),
            .iterations = settings.integer("iterations"),
            .sharedStart = settings.text("starts") == "shared",
            .decay = settings.isAutomatic("decay") ? std::nullopt : std::optional(settings.number("decay")),
            .mostClusters = settings.integer("clusters"),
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
        {.key = "networks",
         .title = "Networks",
         .help =
             "How many versions of your tables are drawn, each to train one neural network. More describe "
             "your uncertainty more exactly.",
         .kind = ParameterKind::Integer,
         .defaultValue = "1000",
         .minimum = 2,
         .maximum = 20'000},
        {.key = "block",
         .title = "Cases each",
         .help = "The virtual cases that each neural network is trained on. With too few, chance adds to the "
                 "prior's spread.",
         .kind = ParameterKind::Integer,
         .defaultValue = "1000",
         .minimum = 10,
         .maximum = 100'000},
        hiddenUnitsParameter(),
        {.key = "alignment",
         .title = "Alignment",
         .help =
             "Hidden units can swap places or signs without changing what a network computes. This is how "
             "they are brought into line before averaging. Matching is exact and quick.",
         .kind = ParameterKind::Choice,
         .defaultValue = "matching",
         .choices = alignmentChoices()},
        {.key = "starts",
         .title = "Starting weights",
         .help = "Shared starts every neural network from one that was trained on your tables as stated, and "
                 "holds it near: the prior is then more faithful. Independent starts each at random.",
         .kind = ParameterKind::Choice,
         .defaultValue = "shared",
         .choices = {"shared", "independent"},
         .expert = true},
        {.key = "iterations",
         .title = "Iterations",
         .help = "The most steps of the conjugate gradient for each neural network of the prior.",
         .kind = ParameterKind::Integer,
         .defaultValue = "200",
         .minimum = 1,
         .maximum = 100'000,
         .expert = true},
        {.key = "decay",
         .title = "Weight decay",
         .help =
             "The cost of large weights, for each 1,000 virtual cases. Less follows the steps at your cut "
             "points more sharply; more smooths them. Auto is 1 for a shared start and 0.001 for independent "
             "ones.",
         .defaultValue = std::string(automatic),
         .minimum = 1e-6,
         .maximum = 100,
         .expert = true},
        {.key = "clusters",
         .title = "Most clusters",
         .help = "The most Gaussians in the prior. The number that fits best (by BIC) is used.",
         .kind = ParameterKind::Integer,
         .defaultValue = "3",
         .minimum = 1,
         .maximum = 8,
         .expert = true},
        {.key = "calibrate",
         .title = "Match the spread",
         .help = "Widens or narrows the Gaussians until the prior is as unsure of the outcome as your "
                 "network is.",
         .kind = ParameterKind::Flag,
         .defaultValue = "true",
         .expert = true},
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
