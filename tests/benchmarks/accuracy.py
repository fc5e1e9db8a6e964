"""Prints the accuracy tables of docs/tuning.md, for a folder with the public data that it lists."""

import argparse
import csv
from pathlib import Path

import numpy as np
import pandas as pd
import rjieba
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from nbdesk.model import train

FOLDS = 5
MISSING = ["", "?", "NA"]
CLASS_NAMES = ["class", "Class", "Survived", "income", "species", "label"]
PASSENGER_IDS = ["PassengerId", "Name", "Ticket", "Cabin"]


def read(path):
    """The inputs and the classes, all as text."""
    layout = {}
    if path.suffix != ".csv":
        layout = {"sep": "\t", "names": ["label", "message"], "quoting": csv.QUOTE_NONE}
    table = pd.read_csv(path, dtype=str, na_filter=False, **layout)
    classes = table.pop(next(name for name in CLASS_NAMES if name in table))
    return table.drop(columns=PASSENGER_IDS, errors="ignore"), classes


# Each of the next four gives the new rows' posteriors, as a frame with a column per class.


def plain(known, classes, new, tune=False):
    model = train(known.assign(**{classes.name: classes}), classes.name, tune=tune)
    return pd.DataFrame(model.classify(new).posteriors, columns=model.classes)


def tuned(known, classes, new):
    return plain(known, classes, new, tune=True)


def logistic_regression(known, classes, new):
    if known.shape[1] == 1:
        counter = TfidfVectorizer(tokenizer=words, token_pattern=None, sublinear_tf=True)
        matrix = counter.fit_transform(known.squeeze())
        return fitted(
            LogisticRegression(C=10, max_iter=1000), matrix, classes, counter.transform(new.squeeze())
        )
    numbers, categories = split_columns(pd.concat([known, new]))
    trained = numbers[: len(known)]
    standardised = ((numbers - trained.mean()) / trained.std().replace(0, np.nan)).fillna(0)
    indicators = (pd.get_dummies(categories[name]) for name in categories)
    matrix = np.hstack([standardised, *indicators], dtype=float)
    return fitted(LogisticRegression(max_iter=2000), matrix[: len(known)], classes, matrix[len(known) :])


def random_forest(known, classes, new):
    numbers, categories = split_columns(pd.concat([known, new]))
    matrix = np.column_stack([numbers, *(pd.factorize(categories[name])[0] for name in categories)])
    forest = RandomForestClassifier(200, random_state=0)
    return fitted(forest, matrix[: len(known)], classes, matrix[len(known) :])


def words(text):
    return [word for word in rjieba.cut(text) if any(map(str.isalnum, word))]


def split_columns(table):
    numbers = table.apply(pd.to_numeric, errors="coerce")
    is_numeric = (numbers.notna() | table.isin(MISSING)).all()
    return numbers.loc[:, is_numeric].astype(float), table.loc[:, ~is_numeric]


def fitted(estimator, known, classes, new):
    estimator.fit(known, classes.to_numpy(str))
    return pd.DataFrame(estimator.predict_proba(new), columns=estimator.classes_)


def scores(method, inputs, classes):
    """Accuracy in percent, and log loss. A tie, or no possible class, counts as wrong."""
    fold_of_row = classes.groupby(classes).cumcount() % FOLDS
    folds = []
    for fold in range(FOLDS):
        is_new = fold_of_row == fold
        posteriors = method(inputs[~is_new], classes[~is_new], inputs[is_new])
        folds.append(posteriors.set_axis(inputs.index[is_new]))
    posteriors = pd.concat(folds).reindex(index=inputs.index, columns=sorted(set(classes))).fillna(0)
    of_truth = posteriors.to_numpy()[inputs.index, posteriors.columns.get_indexer(classes)]
    is_right = posteriors.ge(of_truth, axis=0).sum(axis=1) == 1
    return 100 * is_right.mean(), -np.log(np.maximum(of_truth, 1e-15)).mean()


def print_row(name, figures):
    print(f"| {name} |", " | ".join(f"{right:.2f} / {loss:.3f}" for right, loss in figures), "|", flush=True)


def print_table(folder, methods):
    print(f"| {folder.name} |", " | ".join(each.__name__.replace("_", " ") for each in methods), "|")
    print("|---" * (len(methods) + 1) + "|")
    rows = []
    for path in sorted(folder.iterdir()):
        rows.append([scores(method, *read(path)) for method in methods])
        print_row(path.stem, rows[-1])
    print_row("**Mean**", np.mean(rows, axis=0))
    print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="one named texts holds the text collections")
    # On matrices this small, the peers too are faster with one thread.
    threadpool_limits(1)
    for folder in parser.parse_args().folders:
        peers = [logistic_regression] if folder.name == "texts" else [logistic_regression, random_forest]
        print_table(folder, [plain, tuned, *peers])
