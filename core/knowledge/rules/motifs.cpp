#include "core/knowledge/rules/motifs.h"

#include "core/base/text.h"
#include "core/table/sequence.h"
#include "core/table/written_values.h"

#include <algorithm>
#include <map>

namespace hunch {

namespace {

char wildcardOf(Alphabet alphabet)
{
    return alphabet == Alphabet::Dna ? 'N' : 'X';
}

/// How many letters lie from one position to another.
int lettersBetween(int from, int to)
{
    return (to > 0 ? to - 1 : to) - (from > 0 ? from - 1 : from);
}

Result<MotifPart> bindMotifPart(const MotifSyntax::Part &syntax, const Feature &position)
{
    MotifPart part{.leastGap = syntax.leastGap, .mostGap = syntax.mostGap};
    for (const char letter : syntax.letters) {
        HUNCH_TRY(std::vector<bool> allowed, valuesOfLetter(position, letter));
        if (asciiUpper(letter) == wildcardOf(position.place->alphabet))
            allowed.clear();
        part.letters.push_back(std::move(allowed));
    }
    return part;
}

Condition lettersAtFixedPlaces(const Condition &motif, const MotifSyntax &syntax, const Schema &schema)
{
    Condition group;
    int feature = motif.feature;
    for (std::size_t p = 0; p < motif.motif.size(); ++p) {
        const MotifSyntax::Part &written = syntax.parts[p];
        feature += motif.motif[p].leastGap;
        for (int i = 0; i < std::ssize(written.letters); ++i, ++feature) {
            if (motif.motif[p].letters[i].empty())
                continue;
            const Feature &position = schema.features[feature];
            group.parts.push_back(
                {.kind = Condition::Kind::Value,
                 .text = fmt::format("{} = {}", position.name, written.letters[i]),
                 .span = {written.span.begin + i, written.span.begin + i + 1, written.span.line},
                 .feature = feature,
                 .allowed = motif.motif[p].letters[i],
                 .wildcard = wildcardOf(position.place->alphabet)});
        }
    }
    group.needed = int(group.parts.size());
    return group;
}

} // namespace

std::optional<SequenceFeatures> findSequence(const Schema &schema, const std::string &column)
{
    const auto first = std::ranges::find_if(schema.features, [&](const Feature &feature) {
        return feature.place && (column.empty() || foldCase(feature.place->column) == foldCase(column));
    });
    if (first == schema.features.end())
        return std::nullopt;
    const auto end = std::find_if(first, schema.features.end(), [&](const Feature &feature) {
        return !feature.place || feature.place->column != first->place->column ||
               feature.values != first->values;
    });
    return SequenceFeatures{int(first - schema.features.begin()), int(end - schema.features.begin()) - 1};
}

Failure outsideSequence(const Schema &schema, SequenceFeatures sequence, std::string_view what)
{
    return fail("{} lies outside the sequence, which runs from {:+} to {:+}. If its letters are numbered "
                "differently, set the first position on the Data page (--first-position).",
                what, schema.features[sequence.first].place->position,
                schema.features[sequence.last].place->position);
}

int movedPosition(int position, int letters)
{
    const int fromZero = lettersBetween(1, position) + letters;
    return fromZero >= 0 ? fromZero + 1 : fromZero;
}

std::optional<PositionName> splitPositionName(std::string_view name)
{
    std::size_t start = name.find_last_not_of("0123456789") + 1;
    if (start > 0 && (name[start - 1] == '-' || name[start - 1] == '+'))
        --start;
    const auto position = parseNumber(name.substr(start));
    if (!position || std::abs(*position) > 1e6 || !name.substr(0, start).ends_with('p'))
        return std::nullopt;
    return PositionName{std::string(name.substr(0, start)), int(*position)};
}

Result<std::vector<bool>> valuesOfLetter(const Feature &position, char letter)
{
    const Alphabet alphabet = position.place->alphabet;
    const bool isWildcard = asciiUpper(letter) == wildcardOf(alphabet);
    const std::string meant = lettersMeantBy(asciiUpper(letter), alphabet);
    std::vector<bool> allowed;
    allowed.reserve(position.values.size());
    for (const std::string &value : position.values)
        allowed.push_back(isWildcard || meant.find(value) != std::string::npos);
    if (std::ranges::find(allowed, true) != allowed.end())
        return allowed;
    const bool printable = letter > ' ' && letter <= '~';
    return fail("{} is not a letter of {}.",
                printable ? fmt::format("\"{}\"", letter) : "A space or sign in the motif",
                alphabet == Alphabet::Dna ? "DNA. Use A, C, G, T or an IUPAC code such as R, Y or N"
                                          : "a protein");
}

Result<Condition> bindMotif(const MotifSyntax &syntax, const Schema &schema)
{
    const auto sequence = findSequence(schema, syntax.column);
    if (!sequence && !syntax.column.empty())
        return fail("There is no sequence column \"{}\" among the inputs.", syntax.column);
    if (!sequence)
        return fail("A motif needs a sequence column, and the inputs have none.");
    if (std::ranges::count(syntax.start, 0, &MotifSyntax::Position::value))
        return fail("There is no position 0: -1 is followed by +1.");

    const Feature &first = schema.features[sequence->first];
    Condition motif{
        .kind = Condition::Kind::Motif, .feature = sequence->first, .lastFeature = sequence->last};
    for (const MotifSyntax::Part &part : syntax.parts) {
        HUNCH_TRY(motif.motif.emplace_back(), bindMotifPart(part, first));
    }
    if (motif.weight() == 0)
        return fail("The motif has no letter that must match.");
    MotifPart &leading = motif.motif.front();
    leading.mostGap = sequence->length();
    if (!syntax.start.empty()) {
        const auto [low, high] = std::minmax(syntax.start.front().value, syntax.start.back().value);
        leading.leastGap = std::max(0, lettersBetween(first.place->position, low));
        leading.mostGap = lettersBetween(first.place->position, high);
    }

    const std::vector<StartRange> starts = motifStarts(motif);
    if (starts.front().latest < starts.front().earliest)
        return outsideSequence(schema, *sequence, "The motif");
    const bool floats =
        std::ranges::any_of(motif.motif, [](const MotifPart &part) { return part.leastGap != part.mostGap; });
    return floats ? motif : lettersAtFixedPlaces(motif, syntax, schema);
}

std::vector<StartRange> motifStarts(const Condition &motif)
{
    const long length = motif.lastFeature - motif.feature + 1;
    long room = 0;
    for (const MotifPart &part : motif.motif)
        room += part.leastGap + std::ssize(part.letters);
    // Whatever the shortest placement leaves over is the most that any part can move.
    const long slack = std::max(length - room, -1L);

    std::vector<StartRange> starts;
    long earliest = 0;
    long freedom = 0;
    for (const MotifPart &part : motif.motif) {
        earliest = std::min(earliest + part.leastGap, length);
        freedom += part.mostGap - part.leastGap;
        starts.push_back({int(earliest), int(earliest + std::min(freedom, slack))});
        earliest += std::ssize(part.letters);
    }
    return starts;
}

} // namespace hunch
