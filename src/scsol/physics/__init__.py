"""Units and the properties of CO2."""
