"""The processor time that the calculator takes over its costliest inputs.

python benchmarks/calculator_refusals.py
"""

import time

from utils.tools import calculator

CASES = {
    "9**9**9": "9**9**9",
    "a tower of 200 powers": "9^" * 200 + "9",
    "a huge exponent": "1e999999999",
    "200 brackets": "(" * 200 + "1" + ")" * 200,
    "499 minus signs": "-" * 499 + "1",
    "a million characters": "1+" * 500_000,
    "499 digits and a letter": "1" * 499 + "z",
    "Python that is not arithmetic": "[x for x in range(10**9)]",
    "99 roots (answered)": "+".join(["7^.3"] * 99),
    "long fractions (answered)": "*".join(["1.001^190"] * 49),
}


def main() -> None:
    calculator.invoke({"expression": "1"})  # LangChain's first call sets up its callbacks
    for name, expression in CASES.items():
        times = []
        for _ in range(5):
            start = time.process_time()
            result = calculator.invoke({"expression": expression})
            times.append(time.process_time() - start)
        print(f"{name:32}{max(times) * 1000:6.1f} ms, slowest of 5   {result[:40]}")


if __name__ == "__main__":
    main()
