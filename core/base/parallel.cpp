#include "core/base/parallel.h"

#include "core/base/system.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <memory>
#include <mutex>

namespace hunch {

void parallelFor(int count, const std::function<void(int)> &body)
{
#ifdef HUNCH_SERIAL_LOOPS
    // ThreadSanitizer cannot see the synchronisation inside an uninstrumented oneTBB.
    const bool serial = true;
#else
    const bool serial = count <= 1 || threadCount() == 1;
#endif
    if (serial) {
        for (int i = 0; i < count; ++i)
            body(i);
        return;
    }
    // Indices are handed out in order, so that live results fill in from the start.
    std::atomic<int> next = 0;
    const auto runNext = [&](int) {
        useFullPrecision();
        body(next++);
    };
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, runNext, tbb::simple_partitioner()); });
}

Result<> parallelTry(int count, const std::function<Result<>(int)> &body)
{
    std::mutex mutex;
    std::atomic<int> firstFailure = count;
    Result<> outcome;
    parallelFor(count, [&](int i) {
        if (i > firstFailure)
            return;
        Result<> result = body(i);
        if (result)
            return;
        const std::scoped_lock lock(mutex);
        if (i < firstFailure) {
            firstFailure = i;
            outcome = std::move(result);
        }
    });
    return outcome;
}

void setThreadLimit(int threads)
{
    static std::unique_ptr<tbb::global_control> limit;
    limit.reset();
    if (threads > 0)
        limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

int threadCount()
{
    return int(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

} // namespace hunch
