#!/usr/bin/env bash
# Proves the zip and the installer under Wine, beside the Linux program. `./dev test windows` runs it.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
linux=${1:-$root/build/hunch}
packages=("$root"/build-windows/hunch-*-windows.zip)
zip=${packages[-1]}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folder="$scratch/Zoë Müller 年龄"
mkdir "$folder"
cd "$folder"
export HUNCH_CACHE=

windows() {
    wine "$folder/Hunch/hunch.com" "$@"
}

# agree CSV CSV TOLERANCE: the same words, and numbers that differ by no more.
agree() {
    paste -d, "$1" "$2" | awk -F, -v most="$3" '
        { for (i = 1; i <= NF / 2; ++i) {
              a = $i; b = $(i + NF / 2); gap = a > b ? a - b : b - a
              if (a + 0 != a && a != b) gap = 1
              if (gap > worst) worst = gap } }
        END { print NR - 1, "cases; the largest difference is", worst + 0; exit NR < 2 || worst > most }'
}

echo "== The zip"
unzip -q "$zip"
for file in hunch.exe share/hunch/docs/installing.md licences/qt6-base.txt; do
    [[ -s Hunch/$file ]] || { echo "The zip lacks $file." >&2 && exit 1; }
done
mkdir données
cp Hunch/share/hunch/samples/ovarian.csv données/größe.csv

echo "== Projects and models pass both ways"
windows new 'étude 1.hunch' --data 'données\größe.csv' --target Pathology
"$linux" train 'étude 1.hunch' --out linux.hunch-model
windows train 'étude 1.hunch' --out windows.hunch-model
for model in linux windows; do
    "$linux" predict $model.hunch-model données/größe.csv >$model-on-linux.csv
    windows predict $model.hunch-model données/größe.csv >$model-on-windows.csv
    agree $model-on-linux.csv $model-on-windows.csv 0.0001
done

echo "== Figures, reports and workbooks"
sample=Hunch/share/hunch/samples/playing.hunch
for type in svg png tiff; do
    windows compare $sample --learners logistic --figure "é.$type" >/dev/null
    [[ -s é.$type ]]
done
windows report $sample --out résumé.pdf
pdftotext résumé.pdf - | grep -c Hunch >/dev/null
windows predict windows.hunch-model données/größe.csv --out größe.xlsx
windows describe größe.xlsx | grep -w 400

echo "== The installer"
wine "${zip%.zip}-setup.exe" /S
installed=$(winepath "$(wine cmd /c 'echo %LOCALAPPDATA%' | tr -d '\r')")/Programs/Hunch
wine reg query 'HKCU\Software\Classes\.hunch' | grep Hunch.Project
wine "$installed/hunch.com" --version
touch "$installed/share/hunch/samples/mine.hunch"
wine "$installed/uninstall.exe" /S
wineserver --wait
[[ $(find "$installed" -type f) == "$installed/share/hunch/samples/mine.hunch" ]]
rm -r "$installed"
echo "The Windows packages work."
