#pragma once

#include "core/base/random.h"
#include "core/base/task.h"
#include "core/cases/cases.h"
#include "core/cases/roles.h"
#include "core/figure/report.h"
#include "core/knowledge/knowledge.h"
#include "core/table/data_source.h"

#include <set>

namespace hunch {

struct ValueGatherer;

struct KnowledgeFile {
    const KnowledgeKind *kind = nullptr;
    Path path;
    /// A file that is no table heeds only the encoding.
    ReadOptions options;
    std::string author;
};

/// How a source fits the cases' columns.
struct SourceBinding {
    /// Learners would drop something or take it the wrong way round, so training refuses it.
    Result<> check;
    /// What it states but cannot be used.
    Notices unused;
    bool speaksOfPositive = false;
    /// For the report: "3 rules". Empty if it states nothing.
    std::string summary;
};

/// One thing that a source says, for setting authors side by side.
struct AuthorStatement {
    std::string topic;
    std::string words;
    /// Each within 0 … 1. How far they lie from another author's says how much the two differ.
    std::vector<double> position;
};

/// A column for each class, of each case's log-odds as one source states them.
using SourceScore = std::function<std::vector<Cases::Values>(const Cases &)>;

/// What a source's score means, to a regression that takes it as an input. With a number or a time to an
/// event, the score is the positive class's column less the other's.
struct ScoreMeaning {
    /// Where the score is already on the outcome's scale (log-odds, log relative hazard, or the number
    /// itself): the slope to expect of it. Otherwise 0, and only its order counts.
    double slope = 0;
    /// It also says how common, or how large, the outcome is.
    bool hasIntercept = false;
    /// How much likelier it is to be sound than a source of which nothing is known.
    double credit = 1;
    /// The score as one formula over the inputs, with no helper; empty if it cannot be written so.
    std::string formula;
};

/// Those columns, from a function of the case and the class.
template <typename LogOddsOf>
std::vector<Cases::Values> classColumns(const Cases &cases, const LogOddsOf &logOddsOf)
{
    std::vector columns(cases.classCount(), Cases::Values(cases.size()));
    for (int k = 0; k < cases.classCount(); ++k) {
        for (int i = 0; i < cases.size(); ++i)
            columns[k][i] = float(logOddsOf(i, k));
    }
    return columns;
}

/// Everything about one kind of knowledge. Each `source` below is of this kind, and results keep its author.
class KnowledgeKind
{
public:
    using Source = KnowledgeSource;

    struct Facts {
        /// Its key in project files.
        std::string id;
        /// What an author has who has stated nothing.
        Source blank;
        /// Of `hunch new`: "--rules", and its help.
        std::string option;
        std::string optionHelp;
        Aspects aspects{id};
        /// It is read before the data, and needs none.
        bool standsAlone = false;
        /// It can be sure of an outcome without any case.
        bool concludes = false;
        /// The mark of the importances that are read off it, if any are.
        std::optional<ImportanceSource> ranksAs;
        /// The learners to compare by default. Those of a later kind win.
        std::vector<std::string> learners;
        /// Compared in place of logistic regression.
        std::string rival;
    };

    explicit KnowledgeKind(Facts declared) : facts(std::move(declared)) {}
    virtual ~KnowledgeKind() = default;

    /// Errors name the file. A kind that stands alone gets an empty schema.
    virtual Result<Source> read(const KnowledgeFile &file, const Schema &schema, Notices &notices) const = 0;
    virtual Json save(const Source &source) const = 0;
    /// May throw Json::exception.
    virtual Result<Source> load(const Json &json) const = 0;
    /// It is also called with `blank`, for which a further kind must add nothing: projects keep fingerprints.
    virtual void addTo(Fingerprint &print, const Source &source) const = 0;
    virtual bool haveSameContent(const Source &one, const Source &other) const = 0;
    /// Two or more authors as one.
    virtual Source pool(std::span<const Source> sources) const { return sources.front(); }

    /// `columns` are all the table's, including those that are no input.
    virtual SourceBinding bind(const Source &source, const Schema &schema,
                               const std::vector<std::string> &columns) const = 0;
    /// What to tell whoever imports it, beyond what read() did.
    virtual Notices misfits(const Source &, const Cases &) const { return {}; }
    /// With their case folded. Screening trusts these columns.
    virtual void nameColumns(const Source &source, std::set<std::string> &names) const = 0;
    /// The same before there is a schema to read() with. A file that cannot be read names nothing.
    virtual void nameColumnsInFile(const KnowledgeFile &, std::set<std::string> &, const Task &) const {}
    virtual void nameValues(const Source &source, ValueGatherer &values) const = 0;
    /// Values that a reader would otherwise take for missing.
    virtual void declareStates(const Source &, DeclaredStates &) const {}
    virtual Result<Importances> importances(const Source &, const Schema &, const Task &) const { return {}; }

    /// In words, each part that was taken from the cases.
    virtual std::vector<std::string> partsFromCases(const Source &) const { return {}; }
    /// Without the changes that the cases suggested.
    virtual Source asStated(const Source &source) const { return source; }
    /// Derives again, from a fold's training cases, what `stated` took from all. `whole` is not yet
    /// asStated().
    virtual Source forFold(const Source &stated, const Knowledge & /*whole*/, const Cases &) const
    {
        return stated;
    }

    virtual bool states(const Source &, const std::string & /*aspect*/) const { return true; }
    virtual Source without(const Source &source, const std::string &aspect) const;
    /// The audit moves the columns under the knowledge. This spoils whatever would survive that.
    virtual Source shuffled(const Source &source, Seed) const { return source; }

    /// What a model keeps in order to score cases; null if the source gives no log-odds. It sees no outcome.
    virtual Json fitScore(const Source &source, const Cases &training) const;
    /// From what fitScore() gave, which may since have been in a file. May throw Json::exception.
    virtual Result<SourceScore> loadScore(const Json &, const Schema &) const
    {
        return fail("The file is damaged: {} give no score.", facts.id);
    }

    /// By default it is a log-odds that overstates a little, as overlapping rules and drawn networks do.
    virtual ScoreMeaning scoreMeaning(const Json &, const Schema &schema) const;

    /// By default, its summary.
    virtual std::vector<AuthorStatement> statements(const Source &source, const Schema &schema) const;

    /// For the report's section on the knowledge.
    virtual ReportBlocks describe(const Source &source, const Schema &schema) const = 0;

    const Facts facts;
};

/// The base of a kind whose sources hold a `Content`.
template <typename Content>
class KindOf : public KnowledgeKind
{
public:
    using KnowledgeKind::KnowledgeKind;
    static const Content &of(const Source &source) { return *source.content<Content>(); }
    bool haveSameContent(const Source &one, const Source &other) const override
    {
        return &of(one) == &of(other) || of(one) == of(other);
    }
};

const std::vector<const KnowledgeKind *> &knowledgeKinds();
/// Null if no kind has this id.
const KnowledgeKind *findKnowledgeKind(std::string_view id);

} // namespace hunch
