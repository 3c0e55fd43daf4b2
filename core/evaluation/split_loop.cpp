#include "core/evaluation/split_loop.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

namespace hunch {
namespace {

int splitsAtOnce(const Cases &cases)
{
    constexpr double bytesForCopies = 64e6;
    const double bytes = 1 + double(cases.size()) * cases.featureCount() * sizeof(float);
    return std::min(threadCount(), std::max(2, int(bytesForCopies / bytes)));
}

} // namespace

Result<> runSplits(const SplitLoop &loop, const Cases &cases, const Task &task)
{
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds frame(30);
    constexpr int workPerShowing = 10;

    std::mutex mutex;
    std::atomic<int> next = 0;
    int done = 0;
    Clock::time_point nextShowing;
    task.report(loop.activity, 0, loop.splitCount);
    parallelFor(splitsAtOnce(cases), [&](int) {
        for (int split = next++; split < loop.splitCount && !task.stopRequested(); split = next++) {
            const std::function<void()> record = loop.work(split);
            if (task.stopRequested())
                return;
            const std::scoped_lock lock(mutex);
            record();
            task.report(loop.activity, ++done, loop.splitCount);
            if (const auto start = Clock::now();
                loop.show && start >= nextShowing && done < loop.splitCount) {
                loop.show();
                nextShowing = start + frame + workPerShowing * (Clock::now() - start);
            }
        }
    });
    if (done == loop.splitCount)
        return {};
    if (loop.show && done > 0)
        loop.show();
    return stopped();
}

} // namespace hunch
