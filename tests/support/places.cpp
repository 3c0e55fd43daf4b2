#include "tests/support/places.h"

#include "core/base/files.h"

#include <random>
#include <stdexcept>

namespace hunch::test {

Path sourceFolder()
{
    return HUNCH_SOURCE_DIR;
}

Path programFile()
{
    return HUNCH_PROGRAM;
}

Path corpusFolder()
{
    return HUNCH_CORPUS_DIR;
}

ScratchFolder::ScratchFolder()
{
    do
        m_path = std::filesystem::temp_directory_path() / fmt::format("hunch-{:08x}", std::random_device()());
    while (!std::filesystem::create_directory(m_path));
}

ScratchFolder::~ScratchFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

Path ScratchFolder::write(const std::string &name, std::string_view bytes) const
{
    if (const Result<> written = writeFile(m_path / name, bytes); !written)
        throw std::runtime_error(written.error().message);
    return m_path / name;
}

std::string contentsOf(const Path &file)
{
    return readBytes(file).value_or(std::string());
}

} // namespace hunch::test
