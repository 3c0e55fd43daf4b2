#pragma once

#include "core/base/path.h"

#include <string>

namespace hunch::test {

Path sourceFolder();
Path programFile();
/// Empty unless CMake was given HUNCH_CORPUS_DIR.
Path corpusFolder();

/// A fresh folder that is removed with all in it.
class ScratchFolder
{
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder &) = delete;
    ScratchFolder &operator=(const ScratchFolder &) = delete;

    const Path &path() const { return m_path; }
    Path operator/(const std::string &name) const { return m_path / name; }
    Path write(const std::string &name, std::string_view bytes) const;

private:
    Path m_path;
};

std::string contentsOf(const Path &file);

} // namespace hunch::test

#define SKIP_WITHOUT_CORPUS()                                                                                \
    if (::hunch::test::corpusFolder().empty())                                                               \
    GTEST_SKIP() << "HUNCH_CORPUS_DIR is not set"
