"""Rebuild the two derived data files: python -m tools.make_datasets NIFTY_DAILY_HISTORY.csv"""

import sys

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import rocviz as rv


def nifty_counts(history: str) -> pd.DataFrame:
    up = rv.up_down(rv.read_prices(history))
    yesterday = up.shift(fill_value=False)
    years = {year: rv.Confusion.from_labels(up.loc[str(year)], yesterday.loc[str(year)]) for year in range(2016, 2026)}
    return pd.DataFrame([vars(counts) for counts in years.values()], index=pd.Index(years, name="year"))


def bank_scores() -> pd.DataFrame:
    calls = rv.datasets.bank()
    train, test = train_test_split(calls, test_size=4000, stratify=calls["y"], random_state=0)
    table = pd.DataFrame({"call": test.index + 1, "subscribed": test["y"]})
    simple = ["age", "balance", "housing", "loan"]
    for name, columns in {"new_model": [*simple, "poutcome"], "old_model": simple}.items():
        inputs = pd.get_dummies(calls[columns], drop_first=True)
        model = make_pipeline(StandardScaler(), LogisticRegression()).fit(inputs.loc[train.index], train["y"])
        table[name] = model.predict_proba(inputs.loc[test.index])[:, 1].round(4)
    return table.sort_index()


if __name__ == "__main__":
    nifty_counts(sys.argv[1]).to_csv(rv.datasets.FOLDER / "nifty_counts.csv", lineterminator="\n")
    bank_scores().to_csv(rv.datasets.example_file(), index=False, lineterminator="\n")
