"""Fits the judge's weights: `python -m scsol.reading.notes.rebuild`, in a checkout."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import logit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from scsol.reading.notes.examples import Example, read_examples
from scsol.reading.notes.judge import CONCERNS, OFFSET, WEIGHTS, features
from scsol.resources import HOME

EXAMPLES = HOME / "data" / "notes"

# A missed note costs more than a needless question, so one is asked before it is more likely than not.
_ASK_ABOVE = 0.35
_INVERSE_PENALTY = 100
_LEAST_WEIGHT = 0.05


def fit(concern: str, examples: list[Example]) -> dict[str, float]:
    """Of a note that raises the concern, only the most suspect sentence need do so. Of any other, none does."""
    by_example = [_sentences(concern, example) for example in examples]
    owner = np.repeat(np.arange(len(examples)), list(map(len, by_example)))
    is_harmful = np.array([example.label == concern for example in examples])[owner]
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(row for rows in by_example for row in rows)

    is_certain = ~is_harmful | (np.bincount(owner)[owner] == 1)
    scores = matrix @ _regression(matrix[is_certain], is_harmful[is_certain])[0]
    highest = np.full(len(examples), -np.inf)
    np.maximum.at(highest, owner, scores)
    chosen = is_certain | (scores == highest[owner])
    weights, intercept = _regression(matrix[chosen], is_harmful[chosen])

    named = zip(vectorizer.feature_names_, weights.tolist(), strict=True)
    kept = {name: round(weight, 2) for name, weight in named if abs(weight) >= _LEAST_WEIGHT}
    return {OFFSET: round(intercept - float(logit(_ASK_ABOVE)), 2), **kept}


def _sentences(concern: str, example: Example) -> list[dict[str, float]]:
    known = example.known
    return [sentence for note in example.notes for sentence in features(concern, note, known)]


def _regression(matrix: csr_matrix, is_harmful: NDArray[np.bool_]) -> tuple[NDArray[np.float64], float]:
    """A feature that one class has far more often is penalised less (Wang and Manning, ACL 2012)."""
    harmful, innocent = (1 + matrix[rows].getnnz(axis=0) for rows in (is_harmful, ~is_harmful))
    scale = np.sqrt(np.abs(np.log(harmful / harmful.sum() / (innocent / innocent.sum()))))
    scale[matrix.getnnz(axis=0) < 2] = 0
    model = LogisticRegression(C=_INVERSE_PENALTY, solver="newton-cg").fit(matrix.multiply(scale).tocsr(), is_harmful)
    return model.coef_[0] * scale, float(model.intercept_[0])


def training_examples(folder: Path = EXAMPLES) -> list[Example]:
    """Those of checked.tsv count several times, because each of them must come out right."""
    examples = [example for path in sorted(folder.glob("*.tsv")) for example in read_examples(path)]
    return examples + 3 * read_examples(folder / "checked.tsv")


if __name__ == "__main__":
    examples = training_examples()
    fitted = {concern: fit(concern, examples) for concern in CONCERNS}
    WEIGHTS.write_text(json.dumps(fitted, ensure_ascii=False, indent=0) + "\n", encoding="utf-8", newline="\n")
