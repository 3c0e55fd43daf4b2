#pragma once

#include "core/base/path.h"
#include "core/bayesnet/network.h"

namespace hunch {

enum class NetworkFormat { Bif, XmlBif, Net, Xdsl, Dne, Dot };

inline constexpr std::size_t largestNetworkBytes = std::size_t(64) << 20;

struct NetworkFileType {
    NetworkFormat format = NetworkFormat::Bif;
    /// "Hugin NET".
    std::string title;
    /// Without the dot; the first is the usual one.
    std::vector<std::string> endings;
    bool readable = true;
};

const std::vector<NetworkFileType> &networkFileTypes();

/// A valid network from the text of a file. The text itself shows which format it has. With
/// `chanceOnly`, decision and utility nodes are left out where they would be refused.
Result<Network> parseNetwork(std::string_view text, Notices &notices, bool chanceOnly = false);

/// Errors name the file. `encoding` overrides the one that the format declares or implies.
Result<Network> readNetwork(const Path &file, Notices &notices, const std::string &encoding = {},
                            bool chanceOnly = false);

/// Numbers are not rounded. The notices say what the format cannot hold.
Result<std::string> networkText(Network network, NetworkFormat format, Notices &notices);

/// In the format that the file's ending names.
Result<> writeNetwork(const Network &network, const Path &file, Notices &notices);

} // namespace hunch
