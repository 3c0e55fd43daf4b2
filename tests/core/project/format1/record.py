"""Wrote the files beside it, given the program of Hunch 0.1.0: record.py PATH/TO/hunch. All cases are invented."""
import json
import random
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
random.seed(1)


def hunch(*arguments: str) -> str:
    return subprocess.run([sys.argv[1], *arguments], cwd=HERE, check=True, text=True, stdout=subprocess.PIPE).stdout


def write(name: str, *lines: str) -> None:
    (HERE / name).write_text("\n".join(lines) + "\n")


def patient(number: int, blanks: float) -> str:
    ill = random.random() < 0.4
    cells = [
        str(round(random.gauss(55 + 8 * ill, 9))),
        f"{random.lognormvariate(3 + ill, 0.6):.1f}",
        "abnormal" if random.random() < 0.25 + 0.45 * ill else "normal",
        "yes" if random.random() < 0.3 + 0.3 * ill else "no",
        "island" if number in (7, 102) else random.choice(["north", "south", "east"]),
    ]
    shown = ["" if random.random() < blanks else cell for cell in cells]
    return ",".join([f"P{number:03}", *shown, "ill" if ill else "well"])


HEADER = "Id,Age,Marker,ECG,Smoker,Site,Diagnosis"
write("clinic.csv", HEADER, *(patient(n, 0.05) for n in range(1, 61)))
write("new.csv", HEADER, *(patient(n, 0 if n < 105 else 0.35) for n in range(101, 111)))
write("importances.csv", "feature,importance,direction,note", "Age,0.5,raises,", "Marker,1,raises,The usual test",
      "ECG,0.7,lowers,", "Smoker,0.4,raises,", "Site,0.1,,")
write("clinic.rules", "ill :- Marker >= 40, at_risk.", "at_risk :- Smoker = yes.", "at_risk :- ECG = abnormal.")
write("clinic.bif", "network clinic {}",
      "variable Smoker { type discrete [ 2 ] { no, yes }; }",
      "variable Diagnosis { type discrete [ 2 ] { well, ill }; }",
      "variable ECG { type discrete [ 2 ] { normal, abnormal }; }",
      "probability ( Smoker ) { table 0.6, 0.4; }",
      "probability ( Diagnosis | Smoker ) { (no) 0.7, 0.3; (yes) 0.45, 0.55; }",
      "probability ( ECG | Diagnosis ) { (well) 0.75, 0.25; (ill) 0.3, 0.7; }")

hunch("new", "clinic.hunch", "--force", "--data", "clinic.csv", "--target", "Diagnosis", "--seal", "--title", "Clinic",
      "--importance", "importances.csv", "--rules", "clinic.rules", "--network", "clinic.bif", "--set", "iann.hidden=3")
for name in ("importances.csv", "clinic.rules", "clinic.bif"):
    (HERE / name).unlink()

# Only the window adds figures; the commands below save them again.
project = json.loads((HERE / "clinic.hunch").read_text())
project["report"] = {"leftOut": ["tripod"], "notes": "A note.", "figures": [{"id": "roc"}, {"id": "calibration"}]}
write("clinic.hunch", json.dumps(project))
hunch("compare", "clinic.hunch", "--learners", "logistic", "--repeats", "1", "--folds", "3", "--keep", "First run")
hunch("curve", "clinic.hunch", "--learners", "logistic", "--repeats", "2", "--sizes", "10,20", "--keep", "First curve")
hunch("compare", "clinic.hunch", "--learners", "logistic", "--sealed")

PRIOR = ["hidden=2", "networks=40", "block=100"]
SMALL = {"boosted-trees": ["rounds=8"], "pooled-mlp": ["hidden=2"], "prior-sample-mlp": ["hidden=2"],
         "prior-cost-mlp": PRIOR, "bayes-mlp": [*PRIOR, "samples=10", "chains=1", "clusters=1"]}
predictions = {}
for learner in ("blend iann kbann c45 knn svm logistic naive-bayes boosted-trees network pooled-mlp prior-sample-mlp "
                "prior-cost-mlp bayes-mlp").split():
    model = f"{learner}.hunch-model"
    hunch("train", "clinic.hunch", "--learner", learner, "--out", model,
          *(f"--set={learner}.{setting}" for setting in SMALL.get(learner, [])))
    rows = json.loads(hunch("predict", model, "new.csv", "--json"))["predictions"]
    predictions[learner] = [row["p(ill)"] for row in rows]
write("predictions.json", "{", ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in predictions.items()), "}")
