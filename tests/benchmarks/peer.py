"""scikit-learn at its best. Run as a module on a CSV file, it prints its ten-fold accuracy."""

import sys

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import CategoricalNB, GaussianNB


def read(path):
    names = pd.read_csv(path, nrows=0).columns
    return pd.read_csv(path, dtype={name: "category" for name in names if not name.startswith("测量")})


def arrays(frame):
    codes = np.column_stack([frame[name].cat.codes for name in frame.select_dtypes("category")])
    return codes[:, :-1], frame.select_dtypes(float).to_numpy(), codes[:, -1]


def fit(codes, numbers, y):
    return CategoricalNB().fit(codes, y), GaussianNB().fit(numbers, y)


def posteriors(models, codes, numbers):
    logs = (
        models[0].predict_joint_log_proba(codes)
        + models[1].predict_joint_log_proba(numbers)
        - models[0].class_log_prior_
    )
    shares = np.exp(logs - logs.max(1, keepdims=True))
    return shares / shares.sum(1, keepdims=True)


def fit_texts(path):
    import jieba
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB

    frame = pd.read_csv(path)
    return MultinomialNB().fit(
        CountVectorizer(analyzer=jieba.lcut).fit_transform(frame["text"]), frame["class"]
    )


if __name__ == "__main__":
    codes, numbers, y = arrays(read(sys.argv[1]))
    right = sum(
        (
            posteriors(fit(codes[train], numbers[train], y[train]), codes[test], numbers[test]).argmax(1)
            == y[test]
        ).sum()
        for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(codes, y)
    )
    print(right / len(y))
