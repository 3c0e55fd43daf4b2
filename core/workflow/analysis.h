#pragma once

#include "core/workflow/result_store.h"
#include "core/workflow/study.h"

namespace hunch {

template <typename Value>
struct AnalysisRun {
    const Study &study;
    ResultStore &results;
    Task task;
    /// Gets the result so far, on a worker thread. Empty when nobody watches.
    std::function<void(std::shared_ptr<const Value>)> live;
    Shelf shelf = Shelf::Own;
    /// Computes even what is stored.
    bool afresh = false;

    void show(Value soFar) const
    {
        if (live)
            live(std::make_shared<const Value>(std::move(soFar)));
    }
};

/// A computation whose results are stored. No two have the same Value. Its Options have two quick members:
/// `static Result<Options> of(const Study &)` parses the project's settings, and
/// `Fingerprint inputs(const Study &) const` covers all that the result depends on.
template <typename Options, typename Value>
struct Analysis {
    using Pointer = std::shared_ptr<const Value>;

    /// Why the study allows no run, whatever the options.
    Result<> (*check)(const Study &);
    Result<Value> (*compute)(const AnalysisRun<Value> &, const Options &);
    /// Optional: puts the aggregates of the project's own result into the record that is saved with it.
    void (*summarise)(ResultStore &, const Stored<Value> &) = nullptr;

    Result<Options> options(const Study &study) const
    {
        return check(study).and_then([&] { return Options::of(study); });
    }

    Result<Fingerprint> inputs(const Study &study) const
    {
        return options(study).map([&](const Options &parsed) { return parsed.inputs(study); });
    }

    /// The stored result for the study as it is, or null.
    Pointer current(const Study &study, const ResultStore &results) const
    {
        const Result<Fingerprint> print = inputs(study);
        return print ? find(*print, results) : nullptr;
    }

    /// The current result, computed if there is none.
    Result<Pointer> run(const AnalysisRun<Value> &request) const
    {
        return options(request.study).and_then([&](const Options &parsed) {
            return obtain(request, parsed);
        });
    }

    /// With other options than the project's.
    Result<Pointer> run(const AnalysisRun<Value> &request, const Options &own) const
    {
        return check(request.study).and_then([&] { return obtain(request, own); });
    }

private:
    static Pointer find(Fingerprint print, const ResultStore &results)
    {
        const Pointer own = results.find<Value>(print);
        return own ? own : results.find<Value>(print, Shelf::Aside);
    }

    Result<Pointer> obtain(AnalysisRun<Value> request, const Options &parsed) const
    {
        const Fingerprint print = parsed.inputs(request.study);
        Stored<Value> stored{print, request.afresh ? nullptr : find(print, request.results)};
        if (!stored.result) {
            request.task = request.results.sharing(request.task);
            HUNCH_TRY(Value value, compute(request, parsed));
            stored.result = std::make_shared<const Value>(std::move(value));
        }
        request.results.put(stored, request.shelf);
        if (summarise && request.shelf == Shelf::Own)
            summarise(request.results, stored);
        return stored.result;
    }
};

struct NoOptions {
    static Result<NoOptions> of(const Study &) { return {}; }
    static Fingerprint inputs(const Study &study) { return study.fingerprint(); }
};

/// The check of an analysis that trains nothing.
inline Result<> checkCases(const Study &study)
{
    return study.hasCases();
}

} // namespace hunch
