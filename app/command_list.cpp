#include "app/command.h"

namespace hunch {

// Declares the function that a command's file defines, and calls it.
#define HUNCH_COMMAND(declaration)                                                                           \
    extern Command declaration();                                                                            \
    all.push_back(declaration())

static std::vector<Command> declareCommands()
{
    std::vector<Command> all;
    HUNCH_COMMAND(describeCommand);

    HUNCH_COMMAND(newCommand);

    HUNCH_COMMAND(importanceCommand);

    HUNCH_COMMAND(rulesCommand);

    HUNCH_COMMAND(equationsCommand);

    HUNCH_COMMAND(trainCommand);

    HUNCH_COMMAND(predictCommand);

    HUNCH_COMMAND(scanCommand);

    HUNCH_COMMAND(exportCommand);

    HUNCH_COMMAND(compareCommand);

    HUNCH_COMMAND(curveCommand);

    HUNCH_COMMAND(modelCommand);

    HUNCH_COMMAND(validateCommand);

    HUNCH_COMMAND(sampleSizeCommand);

    HUNCH_COMMAND(priorCommand);

    HUNCH_COMMAND(auditCommand);

    HUNCH_COMMAND(queryCommand);

    HUNCH_COMMAND(convertCommand);

    HUNCH_COMMAND(learnNetworkCommand);

    HUNCH_COMMAND(sampleCommand);

    HUNCH_COMMAND(figureCommand);

    HUNCH_COMMAND(reportCommand);

    HUNCH_COMMAND(learnersCommand);
    return all;
}

const std::vector<Command> &commands()
{
    static const std::vector<Command> all = declareCommands();
    return all;
}

} // namespace hunch
