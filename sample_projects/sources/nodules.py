"""Makes the sample nodules, with its generated patients.

    python3 sample_projects/sources/nodules.py build/hunch
"""

import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent

# Both lists are model-written. The two differ on emphysema and on cough.
AUTHORS = {
    "Radiologist": "diameter,High,raises\nspiculated,High,raises\nemphysema,Medium,raises\n"
    "age,Medium,raises\ncough,Irrelevant,\n",
    "Chest physician": "age,High,raises\ndiameter,High,raises\nearlier cancer,Medium,raises\n"
    "cough,Medium,raises\nemphysema,Low,\n",
}

ABOUT = (
    "Is a lung nodule malignant? Start from a published equation and two authors. On Equations, see that the "
    "Mayo Clinic model ranks these patients well but expects too few cancers; change 0.1274 to 12.74 and watch "
    "that term stand out. Then compare it as stated, recalibrated and as the start of a regression.\n"
    "The 300 patients are generated, and both authors' importances are model-written. Not for clinical use."
)


def patients() -> str:
    """Risks follow the equation roughly, but are higher, and emphysema adds to them."""
    draw = random.Random(1)
    lines = ["age,smoking,earlier cancer,diameter,spiculated,lobe,emphysema,cough,nodule"]
    for _ in range(300):
        age = round(min(88, max(35, draw.gauss(62, 11))))
        smoking = draw.choices(["never", "former", "current"], [3, 4, 3])[0]
        diameter = round(min(30, max(4, draw.lognormvariate(2.45, 0.45))))
        lobe = draw.choices(["upper", "middle", "lower"], [5, 1, 4])[0]
        cancer = draw.random() < 0.12
        spiculated = draw.random() < 0.08 + 0.012 * diameter
        emphysema = draw.random() < (0.08 if smoking == "never" else 0.35)
        cough = draw.random() < 0.3
        log_odds = -6.3 + 0.04 * age + 0.6 * (smoking != "never") + 1.1 * cancer + 0.13 * diameter
        log_odds += 1.2 * spiculated + 0.6 * (lobe == "upper") + 0.9 * emphysema
        nodule = "malignant" if draw.random() < 1 / (1 + math.exp(-log_odds)) else "benign"
        cells = [age, smoking, cancer, diameter, spiculated, lobe, emphysema, cough, nodule]
        lines.append(",".join(("yes" if c else "no") if isinstance(c, bool) else str(c) for c in cells))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    data = SAMPLES / "nodules.csv"
    data.write_text(patients())
    command = [sys.argv[1], "new", str(SAMPLES / "nodules.hunch"), "--force", "--data", str(data)]
    command += ["--target", "nodule", "--positive", "malignant", "--show-small-groups"]
    command += ["--title", "Lung nodules", "--about", ABOUT]
    command += ["--equation", f"Mayo Clinic={SAMPLES / 'nodules.equation'}"]
    with tempfile.TemporaryDirectory() as folder:
        for number, (author, rows) in enumerate(AUTHORS.items()):
            file = Path(folder) / f"{number}.csv"
            file.write_text("feature,importance,direction\n" + rows)
            command += ["--importance", f"{author}={file}"]
        subprocess.run(command, check=True)
