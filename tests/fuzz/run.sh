#!/usr/bin/env bash
# run.sh FUZZER PROGRAM SECONDS [TARGET]...: fuzzes each target, starting from small files of its format.
set -euo pipefail
fuzzer=$1 hunch=$2 seconds=$3
shift 3
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
samples=$here/../../sample_projects
work=$(dirname "$fuzzer")/fuzz
targets=("$@")
((${#targets[@]})) || targets=(table arff fasta workbook c45 bif net dne xmlbif xdsl rules formulas project model)

seed() {
    local folder=$work/$1 learner
    mkdir -p "$folder"
    case $1 in
    bif | net | xdsl) "$hunch" convert "$here/seeds/small.dne" "$folder/seed.$1" ;;
    xmlbif) "$hunch" convert "$here/seeds/small.dne" "$folder/seed.xml" ;;
    rules) cp "$samples"/*.rules "$folder" ;;
    project) cp "$work/small.hunch" "$samples/playing.hunch" "$folder" ;;
    workbook) "$hunch" predict "$work/small.model" "$here/seeds/small.table" --out "$folder/seed.xlsx" ;;
    model)
        for learner in blend iann kbann c45 knn svm logistic naive-bayes boosted-trees network pooled-mlp; do
            "$hunch" train "$work/small.hunch" --learner "$learner" --out "$folder/$learner"
        done
        ;;
    esac
    find "$here/seeds" -name "*.$1" -exec cp {} "$folder" \;
}

mkdir -p "$work"
{
    "$hunch" new "$work/small.hunch" --force --data "$here/seeds/small.table" --target outcome \
        --rules "$here/seeds/small.rules" --network "$here/seeds/small.dne"
    "$hunch" train "$work/small.hunch" --learner logistic --out "$work/small.model"
    for target in "${targets[@]}"; do seed "$target"; done
} >"$work/seeding.log" 2>&1

# shellcheck disable=SC2016 # the inner shell expands these
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I {} bash -c '
    if HUNCH_FUZZ=$1 "$2" "$3/$1" -max_total_time="$4" -timeout=20 -artifact_prefix="$3/$1-" >"$3/$1.log" 2>&1; then
        echo "$1: $(tail -n 1 "$3/$1.log")"
    else
        echo "$1: FAILED, see $3/$1.log"
        exit 1
    fi' fuzz {} "$fuzzer" "$work" "$seconds"
