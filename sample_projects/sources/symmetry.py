"""Prints symmetry.csv: cases drawn from symmetry.net, with X even over its intervals."""

import random

CASES = 200


def main() -> None:
    draws = random.Random(1)
    print("X,Y")
    for _ in range(CASES):
        x = round(draws.uniform(-5, 5), 2)
        chance = 0.9 if x < 0 else 0.1
        print(f"{x},{int(draws.random() < chance)}")


if __name__ == "__main__":
    main()
