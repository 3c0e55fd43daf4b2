"""Makes the sample breast-biopsy, with its data.

    python3 sample_projects/sources/breast_biopsy.py build/hunch

Needs Debian's r-cran-mass. The rule file is not generated.
"""

import tempfile
from pathlib import Path

from importance_samples import SAMPLES, Experiment, Rows, make_sample, rows_from_r

# In the order of the data's columns: importance, and the reason for it.
FEATURES = {
    "Clump thickness": ("Medium", "Cancer cells lie in several layers"),
    "Cell size variation": ("High", "A main sign of malignancy"),
    "Cell shape variation": ("High", "A main sign of malignancy"),
    "Marginal adhesion": ("Medium", "A high grade means that cells come loose"),
    "Epithelial cell size": ("Low", "Benign cells can be enlarged too"),
    "Bare nuclei": ("High", "Graded by how abnormal they look"),
    "Chromatin": ("Medium", "Coarse in cancer cells"),
    "Nucleoli": ("Medium", "Prominent in cancer cells"),
    "Mitoses": ("Low", "Telling when seen but seldom seen"),
}

ABOUT = (
    "Is a breast lump malignant? Nine features of a needle biopsy, each graded from 1 to 10. These cases are "
    "easy: Audit shows that twenty do without knowledge. Turn a direction round on Importance, and it objects.\n"
    "Data: 699 biopsies assessed by William H. Wolberg, University of Wisconsin Hospitals (Wolberg and "
    "Mangasarian 1990; UCI), by way of the R package MASS (GPL-2 or GPL-3). The importances, directions and "
    "rules are model-written and not for clinical use."
)

FEW_CASES: Experiment = {
    "title": "Blend with few cases",
    "kind": "curve",
    "settings": {
        "curve": {
            "measure": "accuracy",
            "learners": "blend,blend-plain,boosted-trees-plain",
            "sizes": "4,8,16,32,64,128",
        }
    },
}


def biopsy_rows() -> Rows:
    cases = [["" if cell == "NA" else cell for cell in row] for row in rows_from_r("biopsy", "MASS")]
    return [["Sample id", *FEATURES, "Diagnosis"], *cases]


def main() -> None:
    lines = [f"{name},{importance},raises,{note}\n" for name, (importance, note) in FEATURES.items()]
    with tempfile.TemporaryDirectory() as folder:
        importances = Path(folder) / "importances.csv"
        importances.write_text("feature,importance,direction,note\n" + "".join(lines))
        options = ["--target", "Diagnosis", "--positive", "malignant", "--importance", str(importances)]
        options += ["--rules", str(SAMPLES / "breast-biopsy.rules")]
        make_sample("breast-biopsy", biopsy_rows(), options, "Breast biopsies", ABOUT, [FEW_CASES])


if __name__ == "__main__":
    main()
