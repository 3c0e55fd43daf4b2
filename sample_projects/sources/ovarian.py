"""Writes ovarian.csv: simulated patients with an ovarian mass, for the sample of that name.

Every number here is model-written. Nothing is fitted to patients, and nothing is for clinical use.

The patients do not follow the sample's network. Their measurements are continuous, a tumour's
complexity is a matter of degree, and benign masses before the menopause raise CA125 far more often
than the network says. Three columns have no node; one of them, BMI, tells nothing.

Usage: python3 ovarian.py
"""

import csv
import math
import random
from pathlib import Path

PATIENTS = 400
SEED = 2000
SHARE_NOT_MEASURED = 0.03


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def yes_or_no(holds: bool) -> str:
    return "yes" if holds else "no"


class Simulator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def normal(self, mean: float, deviation: float) -> float:
        return self.random.normalvariate(mean, deviation)

    def around(self, median: float, log_deviation: float) -> float:
        return median * math.exp(self.normal(0, log_deviation))

    def perhaps(self, measurement: str) -> str:
        return "" if self.chance(SHARE_NOT_MEASURED) else measurement

    def ca125(self, *, malignant: bool, advanced: bool, menopause: bool) -> float:
        if malignant:
            return self.around(420, 1.0) if advanced else self.around(55, 1.0)
        if not menopause and self.chance(0.45):  # endometriosis
            return self.around(75, 0.6)
        return self.around(15 if menopause else 20, 0.75)

    def patient(self, number: int) -> dict[str, str]:
        age = clamp(self.normal(50, 14), 18, 88)
        menopause = age > self.normal(51, 4)
        family_history = self.chance(0.1)
        malignant = self.chance(logistic(-0.65 + 0.045 * (age - 50) + 0.8 * family_history))
        advanced = malignant and self.chance(logistic(0.1 + 0.025 * (age - 55)))
        complexity = self.normal(2.0 if malignant else 0, 1)
        diameter = clamp(self.around(58 * math.exp(0.22 * complexity), 0.38), 15, 290)
        solid_part = min(max(self.normal(16 * complexity - 1, 11), 0), 0.9 * diameter)
        resistance = clamp(self.normal(0.48 if malignant else 0.61, 0.12), 0.2, 0.95)
        ca125 = self.ca125(malignant=malignant, advanced=advanced, menopause=menopause)
        return {
            "Patient id": f"SIM-{number:03}",
            "Age": f"{age:.0f}",
            "Menopause": yes_or_no(menopause),
            "Family history": yes_or_no(family_history),
            "BMI": f"{self.around(25.5, 0.16):.1f}",
            "Diameter": f"{diameter:.0f}",
            "Solid part": f"{solid_part:.0f}",
            "Papillations": yes_or_no(self.chance(logistic(-2 + complexity))),
            "Resistance": self.perhaps(f"{resistance:.2f}"),
            "Ascites": yes_or_no(self.chance(0.55 if advanced else 0.1 if malignant else 0.04)),
            "Bilateral": yes_or_no(self.chance(0.45 if advanced else 0.15)),
            "CA125": self.perhaps(f"{ca125:.0f}"),
            "Platelets": f"{self.around(330 if advanced else 260, 0.24):.0f}",
            "Pathology": "malignant" if malignant else "benign",
        }


def main() -> None:
    simulator = Simulator(SEED)
    patients = [simulator.patient(number + 1) for number in range(PATIENTS)]
    table = Path(__file__).resolve().parent.parent / "ovarian.csv"
    with table.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, fieldnames=list(patients[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(patients)


if __name__ == "__main__":
    main()
