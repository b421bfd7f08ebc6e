"""What the captions above a table have said so far. Each statement holds until a later caption replaces it."""

import re
from dataclasses import dataclass, field

from scsol import compounds
from scsol.reading.text import captions
from scsol.reading.text.fluids import Fluid, fluid_in, sign_in
from scsol.reading.text.headers import STATE_ROLES
from scsol.reading.text.prose import folded
from scsol.reading.text.solubility_units import SolubilityUnit

_KEPT = 20  # captions, so that a sheet with thousands of them takes no more time for each


@dataclass
class Setting:
    conditions: dict[str, tuple[str, int]] = field(default_factory=dict)  # with the line they stand above
    properties: dict[str, str] = field(default_factory=dict)
    unit_captions: list[str] = field(default_factory=list)
    subject: str = ""
    prose: list[str] = field(default_factory=list)  # since the solute last changed
    fluids: list[Fluid] = field(default_factory=list)  # nearest first

    def update(self, texts: list[str], line: int) -> None:
        self._update_solute(texts)
        self._update_fluids(texts)
        if any(re.search(r"\bisotherm\b", text, re.IGNORECASE) for text in texts):
            self.conditions.pop("temperature", None)  # a new one, whether or not the caption says which
        for text in texts:
            for role, values in captions.conditions_in(text).items():
                self.conditions[role] = (values[0] if len(set(values)) == 1 else "", line)
        self.unit_captions = [*self.unit_captions, *filter(gives_a_unit, texts)][-_KEPT:]

    def _update_solute(self, texts: list[str]) -> None:
        stated = dict(filter(None, map(captions.stated_property, texts)))
        subjects = [found for text in texts if not captions.stated_property(text) and (found := _solute_in(text))]
        subject = next(filter(compounds.lookup, reversed(subjects)), subjects[-1] if subjects else "")
        if "compound" in stated:
            self.prose = [] if "compound" in self.properties else self.prose
            self.properties = {}
        elif subject and subject != self.subject:
            self.prose = [] if compounds.lookup(subject) and compounds.lookup(self.subject) else self.prose
            self.properties = {role: text for role, text in self.properties.items() if role == "compound"}
        self.properties |= stated
        self.subject = subject or self.subject
        self.prose = [*self.prose[:_KEPT], *texts]

    def _update_fluids(self, texts: list[str]) -> None:
        for text in texts:
            # What the title of one table or isotherm says may not hold for the next. One that names CO2 settles that.
            if kind := _kind_of(text):
                earlier = [fluid for fluid in self.fluids if _kind_of(fluid.text) == kind]
                doubts = [Fluid(one.text, one.names, suspected=one.suspected) for one in earlier[:1] if not one.is_pure]
                is_settled = fluid_in(text) or "co2" in folded(text)
                self.fluids = [*doubts * (not is_settled), *(fluid for fluid in self.fluids if fluid not in earlier)]
            if not captions.is_marked(text) and (fluid := sign_in(text)):
                self.fluids = [fluid, *self.fluids[:_KEPT]]


def _kind_of(caption: str) -> str:
    if re.match(r"(?!.*\bcont)tab(?:le|elle|la|\.) ?s?\d", caption, re.IGNORECASE):
        return "table"
    return " ".join(role for role, values in captions.conditions_in(caption).items() if len(values) == 1)


def gives_a_unit(text: str) -> bool:
    is_of_states = any(captions.state_unit(role, [text]) for role in STATE_ROLES)
    return is_of_states or captions.solubility_unit([text]) != SolubilityUnit()


def is_understood(text: str, *, is_caption: bool) -> bool:
    """Whether anything is taken from a caption or a footnote. Only a caption gives states and properties."""
    sets_rows = is_caption and (captions.stated_property(text) or captions.conditions_in(text))
    said = sets_rows or fluid_in(text) or gives_a_unit(text)
    return bool(said or not captions.subject(text) or compounds.lookup(captions.subject(text)))


def _solute_in(text: str) -> str:
    """Beside a cosolvent, leftover words are more often prose than a name."""
    name = "" if captions.is_marked(text) else captions.subject(text)
    is_named = compounds.lookup(name) or re.search(rf"solubility of {re.escape(name)}\b", text, re.IGNORECASE)
    return name if is_named or not fluid_in(text) else ""
