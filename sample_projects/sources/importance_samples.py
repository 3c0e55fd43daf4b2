"""Makes the samples splice, promoters and playing, with their data.

    python3 sample_projects/sources/importance_samples.py build/hunch

Needs Debian's r-cran-mlbench and r-cran-kernlab. The rule files are not generated.
"""

import csv
import json
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent

Rows = list[list[str]]
Experiment = dict[str, object]

# Table 1 of Iqbal (2010), with two directions that the paper does not have.
PLAYING_IMPORTANCES = """feature,importance,direction
Sky,Medium,
Temperature,High,
Humidity,High,lowers
Wind,Medium,lowers
Date,Irrelevant,
Road traffic,Irrelevant,
Season,Low,
"""


def rows_from_r(name: str, package: str) -> Rows:
    script = f'data({name}, package="{package}"); write.csv({name}, row.names=FALSE)'
    text = subprocess.run(["Rscript", "-e", script], check=True, capture_output=True, text=True).stdout
    return list(csv.reader(text.splitlines()))[1:]


def splice_rows() -> Rows:
    letters = {"100": "A", "010": "C", "001": "G", "000": "T"}
    classes = {"ei": "EI", "ie": "IE", "n": "neither"}
    rows = [["junction", "sequence"]]
    for *bits, junction in rows_from_r("DNA", "mlbench"):
        sequence = "".join(letters["".join(bits[i:i + 3])] for i in range(0, len(bits), 3))
        rows.append([classes[junction], sequence])
    return rows


def promoter_rows() -> Rows:
    rows = [["class", "sequence"]]
    for sign, *letters in rows_from_r("promotergene", "kernlab"):
        rows.append(["promoter" if sign == "+" else "other", "".join(letters).upper()])
    return rows


def playing_rows() -> Rows:
    """Invented days on which each feature matters about as much as Table 1 says."""
    draw = random.Random(1)
    skies = {"sunny": 1.2, "cloudy": 0.2, "rainy": -1.6}
    seasons = {"spring": 0.3, "summer": 0.4, "autumn": -0.2, "winter": -0.5}
    rows = [["Sky", "Temperature", "Humidity", "Wind", "Date", "Road traffic", "Season", "Play"]]
    for _ in range(400):
        sky = draw.choice(list(skies))
        season = draw.choice(list(seasons))
        temperature = draw.gauss(16 + 6 * seasons[season], 6)
        humidity = min(100.0, max(15.0, draw.gauss(60, 16)))
        wind = draw.gammavariate(4, 4)
        log_odds = skies[sky] + seasons[season] + 0.36 * (temperature - 16)
        log_odds -= 0.14 * (humidity - 60) + 0.16 * (wind - 16)
        play = "yes" if draw.random() < 1 / (1 + math.exp(-log_odds)) else "no"
        weather = [sky, f"{temperature:.1f}", f"{humidity:.0f}", f"{wind:.0f}"]
        rows.append(
            [*weather, str(draw.randint(1, 28)), draw.choice(["light", "busy", "jammed"]), season, play]
        )
    return rows


def experiment(title: str, kind: str, own: dict[str, str], hidden: int) -> Experiment:
    settings = {kind: {**own, "measure": "accuracy"}, "iann": {"hidden": str(hidden)}}
    return {"title": title, "kind": kind, "settings": settings}


def table_3(neighbours: int, hidden: int, **protocol: str) -> Experiment:
    learners = f"iann,backprop,svm-plain:kernel=linear,c45-plain,knn-plain:k={neighbours},kbann"
    return experiment(
        "IANN paper, Table 3", "compare", {"learners": learners, "folds": "10", **protocol}, hidden
    )


def make_sample(
    name: str, rows: Rows, options: list[str], title: str, about: str, ready: list[Experiment]
) -> None:
    data = SAMPLES / f"{name}.csv"
    project = SAMPLES / f"{name}.hunch"
    data.write_text("".join(",".join(row) + "\n" for row in rows))
    subprocess.run([sys.argv[1], "new", str(project), "--force", "--data", str(data), *options], check=True)
    content = json.loads(project.read_text())
    content.update(title=title, about=about, experiments=ready)
    project.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n")


def make_splice() -> None:
    rules = str(SAMPLES / "splice.rules")
    curve = {"learners": "iann,backprop,kbann", "sizes": "10,20,50,100,200,500,1000,2000", "repeats": "10"}
    make_sample(
        "splice",
        splice_rows(),
        ["--target", "junction", "--positive", "EI", "--first-position", "-30", "--rules", rules],
        "Splice junctions",
        "Where in 60 letters of DNA is an intron cut out? On Importance, paint the bars near the middle up to "
        "High and the rest down, and watch the curve. Compare has the IANN paper's Table 3 and Figure 1 ready.\n"
        "Data: 3,186 primate sequences from GenBank 64.1 (Towell, Noordewier and Shavlik; UCI and StatLog), by "
        "way of the R package mlbench (GPL-2). The rules are model-written from the published consensus.",
        [table_3(20, 24, cases="1007", repeats="5"), experiment("IANN paper, Figure 1", "curve", curve, 24)],
    )


def make_promoters() -> None:
    rules = str(SAMPLES / "promoters.rules")
    make_sample(
        "promoters",
        promoter_rows(),
        ["--target", "class", "--positive", "promoter", "--first-position", "-50", "--rules", rules],
        "E. coli promoters",
        "Only 106 sequences, but two well-known motifs. On Rules, narrow the gap between them or move a box, "
        "and watch the counts. Then compare Blend and KBANN with learners that know nothing.\n"
        "Data: Harley and Reynolds, with Noordewier and Shavlik (UCI), by way of the R package kernlab (GPL-2). "
        "The rules are model-written from the published consensus.",
        [table_3(3, 23, repeats="5")],
    )


def make_playing() -> None:
    with tempfile.TemporaryDirectory() as folder:
        importances = Path(folder) / "importances.csv"
        importances.write_text(PLAYING_IMPORTANCES)
        make_sample(
            "playing",
            playing_rows(),
            ["--target", "Play", "--positive", "yes", "--importance", str(importances)],
            "Playing conditions",
            "Is it a good day to play outside? The smallest example: seven sliders, set as in Table 1 of the IANN "
            "paper. On Importance, drag Humidity down to Irrelevant and watch the curve fall; then undo.\n"
            "The 400 days are generated, so that each feature matters about as much as the paper says.",
            [],
        )


if __name__ == "__main__":
    make_splice()
    make_promoters()
    make_playing()
