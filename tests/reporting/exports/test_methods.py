import re


def test_every_reference_is_cited_in_order(loxoprofen_page):
    text, _, references = loxoprofen_page.file("methods.txt").decode("utf-8-sig").partition("\n\n")
    assert re.findall(r"\[\d\]", text) == re.findall(r"^\[\d\]", references, re.MULTILINE) != []
    assert "5-fold cross-validation, 5 random hold-out splits and holding out the hottest isotherm" in text


def test_what_was_not_done_is_not_described(hostile_page, hostile_name):
    text = hostile_page.file("methods.txt").decode("utf-8-sig")
    assert hostile_name in text
    assert not re.search("crossover|enthalpy|hottest|Chrastil", text)
