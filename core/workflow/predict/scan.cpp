#include "core/workflow/predict/scan.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/sequence_encoding.h"
#include "core/table/formats/readers.h"
#include "core/table/written_values.h"

#include <atomic>
#include <mutex>
#include <numeric>

namespace hunch {
namespace {

constexpr int windowsAtOnce = 2048;

std::string reverseComplement(std::string_view letters)
{
    constexpr std::string_view from = "ACGTURYKMBVDH";
    constexpr std::string_view to = "TGCAAYRMKVBHD";
    std::string other(letters.rbegin(), letters.rend());
    for (char &letter : other) {
        if (const std::size_t at = from.find(letter); at != std::string_view::npos)
            letter = to[at];
    }
    return other;
}

/// One direction of one sequence, as a model's values.
struct Strand {
    int sequence = 0;
    bool isReverse = false;
    /// Of the sequence, when all stand end to end.
    std::int64_t offset = 0;
    std::vector<float> values;
};

/// Each window is a pointer to its first letter.
using Windows = std::vector<const float *>;

/// By class, what its probability is multiplied by so that each kind of site has the prevalence.
Result<std::vector<double>> weightsForPrevalence(const Model &model, std::vector<int> sites,
                                                 double prevalence)
{
    if (model.schema->classCount() == 2)
        sites = {model.schema->positive};
    const double rest = 1 - prevalence * double(sites.size());
    int others = model.trainingCases;
    for (const int site : sites)
        others -= model.classCounts[site];
    if (rest <= 0 || others == 0)
        return failUsage(
            "A prevalence is that of each class sought, and must leave a share for another class.");
    std::vector<double> weights(model.schema->classCount(), rest / others);
    for (const int site : sites)
        weights[site] = prevalence / std::max(model.classCounts[site], 1);
    return weights;
}

/// No weights leave the probabilities as they are.
Predictions scoreWindows(const Model &model, const Windows &windows, const std::vector<double> &weights)
{
    std::vector<Cases::Values> columns(model.schema->featureCount(), Cases::Values(windows.size()));
    for (std::size_t f = 0; f < columns.size(); ++f) {
        for (std::size_t i = 0; i < windows.size(); ++i)
            columns[f][i] = windows[i][f];
    }
    Predictions answers =
        model.predict(Cases(model.schema, std::move(columns), {std::vector<int>(windows.size(), -1)}));
    for (int i = 0; !weights.empty() && i < answers.size(); ++i) {
        const std::span row = std::span(answers.values).subspan(i * weights.size(), weights.size());
        const double sum = std::inner_product(row.begin(), row.end(), weights.begin(), 0.0);
        std::ranges::transform(row, weights, row.begin(),
                               [&](double chance, double weight) { return chance * weight / sum; });
    }
    return answers;
}

Result<std::vector<int>> soughtClasses(const Model &model, const std::vector<std::string> &names)
{
    const Schema &schema = *model.schema;
    std::set<int> named;
    for (const std::string &name : names) {
        const std::optional<int> found = findName(schema.classes, name);
        if (!found)
            return failUsage("The model has no class {}. It has {}.", quotedCell(name),
                             listInWords(schema.classes));
        named.insert(*found);
    }
    if (!named.empty())
        return std::vector<int>(named.begin(), named.end());
    if (schema.classCount() == 2)
        return std::vector{schema.positive};
    constexpr int trials = 256;
    Random random(Seed{});
    std::vector<float> letters(trials + schema.features.size());
    for (float &letter : letters)
        letter = float(random.below(int(schema.features[0].values.size())));
    const Predictions answers = scoreWindows(
        model, transformed<const float *>(indicesBelow(trials), [&](int i) { return &letters[i]; }), {});
    const std::vector<int> wins = countsOfCodes(
        transformed(indicesBelow(trials), [&](int i) { return answers.likeliest(i); }), schema.classCount());
    std::vector<int> classes = indicesBelow(schema.classCount());
    classes.erase(classes.begin() + (std::ranges::max_element(wins) - wins.begin()));
    return classes;
}

std::vector<ScanHit> distinctSites(std::vector<ScanHit> hits, int width)
{
    std::ranges::stable_sort(hits, std::greater(), &ScanHit::probability);
    std::set<std::tuple<int, bool, int, int>> taken;
    std::vector<ScanHit> sites;
    for (const ScanHit &hit : hits) {
        const auto moved = [&](int by) {
            return std::tuple(hit.sequence, hit.isReverse, hit.outcomeClass, hit.start + by);
        };
        if (const auto near = taken.lower_bound(moved(-width / 2));
            near == taken.end() || *near > moved(width / 2)) {
            taken.insert(moved(0));
            sites.push_back(hit);
        }
    }
    return sites;
}

class Scanner
{
public:
    Scanner(const Model &model, const ScanOptions &options, std::vector<int> classes, SequenceScan &scan)
        : m_model(model),
          m_options(options),
          m_classes(std::move(classes)),
          m_scan(scan),
          m_width(model.schema->featureCount())
    {
        const Alphabet alphabet = model.schema->features[0].place.value_or(SequencePlace()).alphabet;
        for (int s = 0; s < std::ssize(scan.sequences); ++s) {
            const std::string &letters = scan.sequences[s].letters;
            m_strands.push_back({s, false, m_letters, encodeLetters(letters, alphabet)});
            if (alphabet == Alphabet::Dna)
                m_strands.push_back(
                    {s, true, m_letters, encodeLetters(reverseComplement(letters), alphabet)});
            m_letters += std::ssize(letters);
        }
        for (const Strand &strand : m_strands)
            m_windows += windowsOf(strand);
        constexpr std::int64_t mostBins = 2000;
        const auto lastStart = std::max<std::int64_t>(m_letters - m_width, 0);
        m_binWidth = lastStart / mostBins + 1;
        m_peaks.assign(m_classes.size(), std::vector<double>(lastStart / m_binWidth + 1));
    }

    Result<> run(const Task &task)
    {
        if (m_windows == 0)
            return fail("No sequence is as long as the model's {}.", counted(m_width, "letter"));
        if (const auto prevalence = m_options.usage.prevalence) {
            HUNCH_TRY(m_classWeights, weightsForPrevalence(m_model, m_classes, *prevalence));
        }
        std::vector<std::pair<const Strand *, int>> pieces;
        for (const Strand &strand : m_strands) {
            for (int first = 0; first < windowsOf(strand); first += windowsAtOnce)
                pieces.emplace_back(&strand, first);
        }
        std::atomic<std::int64_t> done = 0;
        HUNCH_CHECK(parallelTry(int(pieces.size()), [&](int piece) -> Result<> {
            HUNCH_CHECK(task.proceed());
            task.report("Scanning: window", done += scanPiece(*pieces[piece].first, pieces[piece].second),
                        m_windows);
            return {};
        }));
        std::ranges::sort(m_scan.hits, {}, [](const ScanHit &hit) {
            return std::tuple(hit.sequence, hit.start, hit.isReverse, hit.outcomeClass);
        });
        m_scan.sites = distinctSites(m_scan.hits, m_width);
        describe();
        return {};
    }

private:
    int windowsOf(const Strand &strand) const { return std::max(0, int(strand.values.size()) - m_width + 1); }
    int blanksIn(const float *window) const { return int(std::count_if(window, window + m_width, isBlank)); }

    /// Gives the number of its windows.
    int scanPiece(const Strand &strand, int first)
    {
        const int end = std::min(first + windowsAtOnce, windowsOf(strand));
        Windows windows;
        int unknown = 0;
        int blanks = blanksIn(&strand.values[first]);
        for (int at = first; at < end; ++at) {
            const float *window = &strand.values[at];
            if (at > first)
                blanks += int(isBlank(window[m_width - 1])) - int(isBlank(window[-1]));
            if (10 * blanks > m_width)
                ++unknown;
            else
                windows.push_back(window);
        }
        const Predictions answers = scoreWindows(m_model, windows, m_classWeights);
        const std::lock_guard lock(m_mutex);
        m_unknown += unknown;
        for (int i = 0; i < answers.size(); ++i) {
            const int at = int(windows[i] - strand.values.data());
            const int start = strand.isReverse ? windowsOf(strand) - 1 - at : at;
            for (std::size_t k = 0; k < m_classes.size(); ++k) {
                const double probability = answers.row(i)[m_classes[k]];
                double &peak = m_peaks[k][(strand.offset + start) / m_binWidth];
                peak = std::max(peak, probability);
                if (probability >= m_threshold)
                    m_scan.hits.push_back(
                        {strand.sequence, start, strand.isReverse, m_classes[k], probability});
            }
        }
        return end - first;
    }

    void describe()
    {
        const std::vector<std::string> labels =
            transformed(m_classes, [&](int k) { return m_model.schema->classLabels[k]; });
        const bool hasTwoStrands = m_strands.back().isReverse;
        m_scan.summary =
            fmt::format("{} at {} for {} in {}{}, at a probability of {} or more.",
                        counted(std::ssize(m_scan.hits), "hit"), counted(std::ssize(m_scan.sites), "site"),
                        listInWords(labels), counted(m_letters, "letter"),
                        hasTwoStrands ? " on both strands" : "", formatNumber(m_threshold));
        if (!m_options.usage.prevalence && !m_scan.hits.empty())
            m_scan.notices.emplace_back(
                "The probabilities assume sites as common as among the training cases. "
                "Where they are rarer, many hits are false: state a prevalence, such as 0.001 for one window "
                "in 1,000.");
        if (m_unknown > 0)
            m_scan.notices.push_back(
                fmt::format("Passed over for unknown letters: {}.", counted(m_unknown, "window")));
        Figure &track = m_scan.track;
        track.title = "Along " + (m_scan.sequences.size() == 1 ? m_scan.sequences[0].name : "the sequences");
        track.caption = fmt::format(
            "The highest probability of the windows that start {}{}. The dashed line is the threshold.",
            m_binWidth == 1 ? "at each letter" : "in each " + counted(m_binWidth, "letter"),
            hasTwoStrands ? ", on either strand" : "");
        track.x = {.label =
                       m_scan.sequences.size() == 1 ? "Position" : "Position, with the sequences end to end"};
        track.y = {.label = labels.size() == 1 ? "P(" + labels[0] + ")" : "Probability",
                   .percent = true,
                   .minimum = 0,
                   .maximum = 1};
        const std::vector<double> places = transformed(indicesBelow(m_peaks[0].size()),
                                                       [&](int bin) { return double(bin * m_binWidth + 1); });
        for (int k = 0; k < std::ssize(m_classes); ++k)
            track.series.push_back(
                {.name = labels.size() == 1 ? "" : labels[k], .hue = hueAt(k), .x = places, .y = m_peaks[k]});
        track.series.push_back(
            {.hue = Hue::Grey, .dashed = true, .x = {1, places.back()}, .y = {m_threshold, m_threshold}});
    }

    const Model &m_model;
    const ScanOptions &m_options;
    double m_threshold = m_options.usage.threshold.value_or(0.5);
    std::vector<int> m_classes;
    std::vector<double> m_classWeights;
    SequenceScan &m_scan;
    int m_width;
    std::vector<Strand> m_strands;
    std::int64_t m_letters = 0;
    std::int64_t m_windows = 0;
    std::int64_t m_binWidth = 1;
    std::mutex m_mutex;
    /// By class sought, the highest probability in each bin.
    std::vector<std::vector<double>> m_peaks;
    std::int64_t m_unknown = 0;
};

} // namespace

Result<std::vector<NamedSequence>> readSequences(const Path &file)
{
    HUNCH_TRY(std::string text, readText(file));
    if (text.find('>') == std::string::npos)
        text.insert(0, ">" + file.stem().string() + "\n");
    const Result<RawTable> table = readFasta(text, false);
    if (!table)
        return failAt(file.string(), table.error());
    std::vector<NamedSequence> sequences(table->rowCount());
    RawColumn::Cursor headers(table->columns[0]);
    RawColumn::Cursor letters(table->columns[1]);
    for (NamedSequence &sequence : sequences) {
        const std::string_view header = headers.next();
        sequence = {std::string(header.substr(0, header.find_first_of(" \t"))), std::string(letters.next())};
        std::ranges::transform(sequence.letters, sequence.letters.begin(), asciiUpper);
    }
    return sequences;
}

Result<> checkScans(const Model &model)
{
    const std::vector<Feature> &features = model.schema->features;
    const auto isOther = [&](const Feature &feature) {
        return !feature.place || !features[0].place || feature.place->column != features[0].place->column;
    };
    if (const auto other = std::ranges::find_if(features, isOther); other != features.end())
        return fail("Only a model whose one input is a sequence can scan, and this one reads {}.",
                    quotedCell(other->name));
    if (features.empty() || !model.schema->kind->givesProbabilities)
        return fail("Only a model that tells classes of sequences apart can scan.");
    return {};
}

Result<SequenceScan> scanSequences(const Model &model, std::vector<NamedSequence> sequences,
                                   const ScanOptions &options, const Task &task)
{
    HUNCH_CHECK(checkScans(model));
    const bool readsDna = model.schema->features[0].place.value_or(SequencePlace()).alphabet == Alphabet::Dna;
    for (const NamedSequence &sequence : sequences) {
        if (readsDna && sequence.letters.find_first_of("EFILPQ") != std::string::npos)
            return fail("The sequence {} is not DNA, which the model was trained on.",
                        quotedCell(sequence.name));
    }
    HUNCH_TRY(std::vector<int> classes, soughtClasses(model, options.classes));
    SequenceScan scan{std::move(sequences), model.schema};
    HUNCH_CHECK(Scanner(model, options, std::move(classes), scan).run(task));
    return scan;
}

OutputTable hitsAsTable(const SequenceScan &scan, const std::vector<ScanHit> &hits)
{
    const auto cell = [&scan, &hits](int row, int column) -> OutputCell {
        const ScanHit &hit = hits[row];
        const int width = scan.schema->featureCount();
        const std::string_view letters =
            std::string_view(scan.sequences[hit.sequence].letters).substr(hit.start, width);
        switch (column) {
        case 0:
            return scan.sequences[hit.sequence].name;
        case 1:
            return double(hit.start + 1);
        case 2:
            return double(hit.start + width);
        case 3:
            return hit.isReverse ? "-" : "+";
        case 4:
            return scan.schema->classes[hit.outcomeClass];
        case 5:
            return hit.probability;
        case 6:
            return hit.isReverse ? reverseComplement(letters) : std::string(letters);
        default:
            return scan.schema->classLabels[hit.outcomeClass];
        }
    };
    OutputTable table{
        {"sequence", "start", "end", "strand", "class", "probability", "letters"}, int(hits.size()), cell};
    if (scan.schema->classLabels != scan.schema->classes)
        table.header.emplace_back("label");
    return table;
}

} // namespace hunch
