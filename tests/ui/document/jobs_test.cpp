#include "tests/support/results.h"
#include "ui/document/jobs.h"

#include <QTest>

#include <thread>

namespace hunch {
namespace {

Result<int> waitForStop(const Job &job)
{
    while (!job.task.stopRequested())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return 7;
}

bool becomesIdle(const Jobs &jobs)
{
    return QTest::qWaitFor([&] { return jobs.isIdle(); }, 60000);
}

TEST(Jobs, ResultsAndTheNewestPostArriveOnTheOwnersThread)
{
    Jobs jobs;
    QObject owner;
    std::vector<int> heard;
    const auto hear = [&heard, home = std::this_thread::get_id()](int number) {
        EXPECT_EQ(std::this_thread::get_id(), home);
        heard.push_back(number);
    };
    jobs.start(
        {"count"}, &owner,
        [hear](const Job &job) -> Result<int> {
            for (int i = 1; i <= 1000; ++i)
                job.post([hear, i] { hear(i); });
            return -1;
        },
        [hear](const Result<int> &result) { hear(*result); });
    ASSERT_TRUE(becomesIdle(jobs));
    ASSERT_GE(heard.size(), 2U);
    EXPECT_EQ(heard[heard.size() - 2], 1000);
    EXPECT_EQ(heard.back(), -1);
}

TEST(Jobs, AStoppedJobStillHandsOverWhatItHas)
{
    Jobs jobs;
    QObject owner;
    int kept = 0;
    jobs.start(
        {"train", "Training"}, &owner,
        [](const Job &job) {
            job.task.report("Epoch", 3, 10);
            return waitForStop(job);
        },
        [&](const Result<int> &result) { kept = *result; });
    ASSERT_TRUE(QTest::qWaitFor([&] { return jobs.status()->progress.done == 3; }, 60000));
    jobs.stopShown();
    ASSERT_TRUE(becomesIdle(jobs));
    EXPECT_EQ(kept, 7);
    EXPECT_FALSE(jobs.status());
}

TEST(Jobs, TheNewestRequestWins)
{
    Jobs jobs;
    QObject owner;
    std::vector<int> finished;
    for (int request = 0; request < 50; ++request)
        jobs.start(
            {"preview"}, &owner,
            [request](const Job &job) { return request < 49 ? waitForStop(job) : request; },
            [&](const Result<int> &result) { finished.push_back(*result); });
    ASSERT_TRUE(becomesIdle(jobs));
    EXPECT_EQ(finished, std::vector{49});
}

TEST(Jobs, AJobDiesWithItsOwner)
{
    Jobs jobs;
    bool called = false;
    {
        QObject owner;
        jobs.start({"orphan"}, &owner, waitForStop, [&](const Result<int> &) { called = true; });
    }
    ASSERT_TRUE(becomesIdle(jobs));
    EXPECT_FALSE(called);
}

TEST(Jobs, AnExceptionBecomesAnError)
{
    Jobs jobs;
    QObject owner;
    Result<int> outcome;
    jobs.start(
        {"throw"}, &owner, [](const Job &) -> Result<int> { throw std::runtime_error("broken"); },
        [&](Result<int> result) { outcome = std::move(result); });
    ASSERT_TRUE(becomesIdle(jobs));
    EXPECT_TRUE(test::failsWith(outcome, {"broken"}));
}

} // namespace
} // namespace hunch
