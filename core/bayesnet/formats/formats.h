#pragma once

#include "core/bayesnet/network.h"

namespace hunch {

Result<Network> parseBif(std::string_view text, Notices &notices);
Result<Network> parseXmlBif(std::string_view text, Notices &notices, bool chanceOnly);
Result<Network> parseNet(std::string_view text, Notices &notices, bool chanceOnly);
Result<Network> parseXdsl(std::string_view text, Notices &notices, bool chanceOnly);
Result<Network> parseDne(std::string_view text, Notices &notices, bool chanceOnly);

std::string bifText(const Network &network, Notices &notices);
std::string xmlBifText(const Network &network);
std::string netText(const Network &network, Notices &notices);
std::string xdslText(const Network &network, Notices &notices);
std::string dneText(const Network &network, Notices &notices);
std::string dotText(const Network &network);

} // namespace hunch
