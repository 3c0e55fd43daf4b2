#!/usr/bin/env bash
# Proves a package: unpacked in an empty folder, it trains, compares and reports a sample with no display,
# and a program outside the source tree links Hunch::core and trains a model.
# Usage: tests/install/check.sh [PACKAGE.deb]. Without a package, it makes one.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

if (($# == 0)); then
    "$root/dev" package
    set -- "$root"/build/hunch_*.deb
fi
package=$(realpath "${!#}")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset DISPLAY WAYLAND_DISPLAY

echo "== Files"
dpkg-deb --extract "$package" .
for file in bin/hunch share/applications/hunch.desktop share/mime/packages/hunch.xml share/man/man1/hunch.1 \
    share/icons/hicolor/scalable/apps/hunch.svg share/hunch/docs/installing.md; do
    [[ -s usr/$file ]] || { echo "The package lacks $file." >&2 && exit 1; }
done

echo "== Dependencies"
apt-get install --simulate "$package" >/dev/null
depends=$(dpkg-deb --field "$package" Depends)
for library in $(objdump -p usr/bin/hunch | awk '$1 == "NEEDED" { print $2 }'); do
    owner=$(dpkg-query --search "*/$(gcc -print-multiarch)/$library" | cut -d: -f1 | head -n 1)
    grep -qwF -- "$owner" <<<"$depends" || { echo "$library comes from $owner, which is no dependency." >&2 && exit 1; }
done

echo "== Commands"
sample=usr/share/hunch/samples/playing.hunch
usr/bin/hunch train "$sample" --learner blend --out playing.model
usr/bin/hunch compare "$sample" --learners blend,logistic --figure comparison.svg
usr/bin/hunch report "$sample" --with comparison --out report.pdf
grep -q '</svg>' comparison.svg
pdftotext report.pdf
grep -q 'Comparison of learners' report.txt

echo "== An outside program"
cp -r "$root/tests/install/outside" .
cmake -S outside -B outside/build -DCMAKE_PREFIX_PATH="$folder/usr" --log-level=WARNING >/dev/null
cmake --build outside/build >/dev/null
outside/build/outside "$sample" | grep 'learned from'
echo "The package works."
