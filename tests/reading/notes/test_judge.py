"""The judge of prose: it weighs a note against its table, and its weights are those that its examples give."""

import json
import math
import re

import pytest

from scsol.reading.notes import rebuild
from scsol.reading.notes.examples import read_examples
from scsol.reading.notes.judge import CONCERNS, WEIGHTS, suspects
from scsol.reading.notes.words import Known
from scsol.reading.text.solubility_units import SolubilityUnit
from scsol.resources import HOME


@pytest.mark.parametrize(
    ("concern", "note", "agreeing"),
    [
        ("scale", "The solubilities are given in mg/L", Known(amounts=(SolubilityUnit("g/L", 0.001),))),
        ("state", "All pressures are given in psi", Known(states=("K", "psi"))),
        ("fluid", "The cell was loaded with nicotinamide", Known(frozenset({"nicotinamide"}))),
    ],
)
def test_a_note_is_harmless_beside_a_table_that_it_agrees_with(concern, note, agreeing):
    assert suspects(concern, note, Known(frozenset({"naproxen"})))
    assert not suspects(concern, note, agreeing)


@pytest.mark.parametrize("text", ["", "t", "y", "P = 12 MPa", "T (K), P (bar), y", "Solubility in CO2 at 308 K"])
def test_what_is_understood_is_not_judged(text):
    assert not any(suspects(concern, text) for concern in CONCERNS)


def test_innocent_sentences_do_not_outweigh_a_harmful_one():
    innocent = "Samples were collected in methanol and assayed by HPLC. " * 20
    assert not suspects("fluid", innocent)
    assert suspects("fluid", f"{innocent}The CO2 was saturated with water. {innocent}")


def test_no_held_out_note_of_several_words_is_an_example():
    def texts(examples):
        return {example.text.casefold() for example in examples if len(re.findall(r"\w+", example.text)) > 8}

    assert texts(read_examples(HOME / "benchmarks" / "held-out-notes.tsv")).isdisjoint(
        texts(rebuild.training_examples())
    )


@pytest.mark.slow
@pytest.mark.parametrize("concern", CONCERNS)
def test_the_weights_are_those_of_the_examples(concern):
    shipped, fitted = json.loads(WEIGHTS.read_text("utf-8"))[concern], rebuild.fit(concern, rebuild.training_examples())
    # Not each weight: on another machine, two sentences of a note that are about as suspect may change places.
    names = list(shipped | fitted)
    ours, theirs = ([weights.get(name, 0) for name in names] for weights in (shipped, fitted))
    assert math.dist(ours, theirs) < 0.03 * math.hypot(*ours)
