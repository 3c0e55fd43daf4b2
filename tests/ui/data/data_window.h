#pragma once

#include "core/project/project_file.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/shell/main_window.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTableView>
#include <QTest>

namespace hunch::test {

class DataWindow : public testing::Test
{
protected:
    /// Patients with an id, two measurements (one with a code for missing), a category and a coded outcome.
    static std::string patients(int count)
    {
        std::string text = "patient_id,age,CA125,smoker,TYPE\n";
        for (int i = 0; i < count; ++i)
            text += fmt::format("P{},{},{},{},{}\n", i, 30 + i * 7 % 45, i % 10 == 0 ? 9999 : 5 + i * i % 311,
                                i % 3 ? "no" : "yes", int(i % 5 < 2));
        return text;
    }

    void openOnDataPage(const Project &project)
    {
        valueOf(writeProject(driver.scratch() / "study.hunch", loadStudy(project).project));
        reopen();
    }

    void reopen()
    {
        driver.open(driver.scratch() / "study.hunch");
        driver.goTo("data");
        driver.settle();
    }

    /// Opens the list and walks to the entry that starts with `text`.
    void choose(const QString &box, const QString &text)
    {
        auto *list = driver.find<QComboBox>(box);
        const int index = list->findText(text, Qt::MatchStartsWith);
        ASSERT_GE(index, 0) << text.toStdString();
        QTest::keyClick(list, Qt::Key_Space);
        QTest::keyClick(list->view(), Qt::Key_Home);
        for (int i = 0; i < index; ++i)
            QTest::keyClick(list->view(), Qt::Key_Down);
        QTest::keyClick(list->view(), Qt::Key_Return);
        driver.settle();
    }

    void type(const QString &field, const QString &text)
    {
        driver.typeInto(driver.find<QWidget>(field), text);
        driver.settle();
    }

    void click(const QString &button)
    {
        driver.click(button);
        driver.settle();
    }

    bool shows(std::string_view text)
    {
        return driver.waitUntil([&] { return driver.visibleText().find(text) != std::string::npos; });
    }

    std::string cellText(const QString &table, int row, int column) const
    {
        return driver.find<QTableView>(table)->model()->index(row, column).data().toString().toStdString();
    }

    const Project &project() const { return driver.document().project(); }
    const StudyData &studyData() const { return *driver.document().study().data; }

    WindowDriver driver;
};

} // namespace hunch::test
