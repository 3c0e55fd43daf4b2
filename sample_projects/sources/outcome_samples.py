"""Makes the samples liver-survival and body-fat, with their data.

    python3 sample_projects/sources/outcome_samples.py build/hunch

Needs Debian's r-cran-survival and r-cran-th.data.
"""

import tempfile
from pathlib import Path

from importance_samples import Experiment, Rows, make_sample, rows_from_r

# By column: importance, direction, and the reason for them.
Knowledge = dict[str, tuple[str, str, str]]

LIVER: Knowledge = {
    "Age": ("High", "raises", "Older patients have less reserve"),
    "Sex": ("Low", "", "Nine in ten patients are women"),
    "Ascites": ("Medium", "raises", "A sign of a failing liver"),
    "Enlarged liver": ("Low", "raises", "Common and not specific"),
    "Spider angiomas": ("Low", "raises", "A sign of chronic liver disease"),
    "Oedema": ("Medium", "raises", "0.5 if it yields to diuretics and 1 if not"),
    "Bilirubin (mg/dl)": ("High", "raises", "It rises as bile ducts are lost"),
    "Albumin (g/dl)": ("High", "lowers", "A healthy liver makes it"),
    "Alkaline phosphatase (U/l)": ("Low", "raises", "High in nearly all these patients"),
    "Platelets": ("Low", "lowers", "They fall with portal hypertension"),
    "Prothrombin time (s)": ("Medium", "raises", "The liver makes the clotting factors"),
    "Stage": ("Medium", "raises", "From the biopsy; 4 is cirrhosis"),
}

LIVER_ABOUT = (
    "How long do patients with primary biliary cholangitis live? Most were alive when follow-up ended, so this is "
    "a time to an event. See Outcome on Data, Risk groups on Compare, and one patient's curve on Predict. A "
    "transplant counts as censored.\n"
    "Data: 418 patients of the Mayo Clinic, 1974 to 1984 (Therneau and Grambsch 2000), by way of the R package "
    "survival (LGPL-2 or later). The importances and directions are model-written, by a model that may have read "
    "about these patients, and not for clinical use."
)

FAT: Knowledge = {
    "Age": ("Low", "raises", "Fat replaces muscle slowly"),
    "Waist (cm)": ("High", "raises", "Fat of the trunk"),
    "Hip (cm)": ("High", "raises", "Where women store most fat"),
    "Elbow breadth (cm)": ("Low", "", "Mostly bone"),
    "Knee breadth (cm)": ("Low", "raises", "Bone with some fat over it"),
    "Composite": ("High", "raises", "The sum of the logarithms of three body measurements"),
}

FAT_ABOUT = (
    "How many kilograms of fat does a woman carry, going by tape and callipers? The outcome is a number, measured "
    "by X-ray absorptiometry. See Errors on Compare, and the interval on Predict.\n"
    "Data: 71 healthy German women (Garcia et al. 2005), by way of the R package TH.data (GPL-3). The importances "
    "and directions are model-written and not for clinical use."
)


def few_cases(regression: str, sizes: str) -> Experiment:
    learners = f"blend,blend-plain,{regression}"
    settings = {"curve": {"learners": learners, "sizes": sizes}}
    return {"title": "Blend with few cases", "kind": "curve", "settings": settings}


def liver_rows() -> Rows:
    rows = [[*LIVER, "Years", "Status"]]
    for row in rows_from_r("pbc", "survival"):
        cells = ["" if cell == "NA" else cell for cell in row]
        signs = [{"0": "no", "1": "yes", "": ""}[cell] for cell in cells[6:9]]
        measured = [cells[column] for column in (9, 10, 12, 14, 17, 18, 19)]
        ending = [f"{int(cells[1]) / 365.25:.2f}", ["alive", "transplant", "death"][int(cells[2])]]
        rows.append([f"{float(cells[4]):.0f}", cells[5], *signs, *measured, *ending])
    return rows


def fat_rows() -> Rows:
    return [[*FAT, "Body fat (kg)"], *([row[0], *row[2:7], row[1]] for row in rows_from_r("bodyfat", "TH.data"))]


def with_knowledge(folder: str, knowledge: Knowledge, options: list[str]) -> list[str]:
    file = Path(folder) / "importances.csv"
    lines = [",".join([name, *stated]) + "\n" for name, stated in knowledge.items()]
    file.write_text("feature,importance,direction,note\n" + "".join(lines))
    return [*options, "--importance", str(file)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--target", "Status", "--positive", "death", "--time", "Years", "--horizon", "5"]
        options = with_knowledge(folder, LIVER, options)
        curve = few_cases("cox-plain", "20,40,80,160")
        make_sample("liver-survival", liver_rows(), options, "Liver disease", LIVER_ABOUT, [curve])
        options = with_knowledge(folder, FAT, ["--target", "Body fat (kg)", "--outcome", "number"])
        make_sample("body-fat", fat_rows(), options, "Body fat", FAT_ABOUT, [few_cases("linear-plain", "6,12,24,48")])


if __name__ == "__main__":
    main()
