#!/usr/bin/env bash
# Parses each header alone, since batched builds hide a missing include.
# Usage: tests/architecture/headers.sh BUILD_FOLDER [HEADER]...
set -euo pipefail
mapfile -t libraries < <(grep -oE -- '-isystem [^ ]+' "$1/compile_commands.json" | sort -u | tr -d ' ')
shift
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
(($#)) || set -- app core ui tests
# Nearly all the time would go into the libraries' templates, so those are parsed only where they are used.
find "$@" -name '*.h' -print0 | xargs -0 -P "$(nproc)" -n 10 \
    clang++-19 -std=c++20 -fPIC -fsyntax-only -w -fdelayed-template-parsing -DQT_GUI_LIB -DQT_WIDGETS_LIB \
    -I. "${libraries[@]}" -x c++-header
