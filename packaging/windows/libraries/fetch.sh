#!/usr/bin/env bash
# fetch.sh CACHE PACKAGE: unpacks Debian's source of a package, patched, as CACHE/source/PACKAGE.
# The list of sources is private, so the machine's own is left alone.
set -euo pipefail
cache=$1 package=$2
apt=(apt-get -qq -o "Dir::Etc::SourceList=$(dirname "$0")/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt" -o Acquire::Retries=3)
mkdir -p "$cache"/{apt/lists/partial,source} "$cache/archives/$package"
flock "$cache/apt/update.lock" "${apt[@]}" update
cd "$cache/archives/$package"
rm -rf ./*.dsc "$cache/source/$package"
"${apt[@]}" source --download-only --only-source "$package"
dpkg-source --no-copy --extract ./*.dsc "$cache/source/$package"
