# Your settings, over scsol's defaults. The manual's config page lists them all. For example:
#
# budget: thorough
# window: {temperature_k: [308, 333], pressure_bar: [100, 300], target_g_per_l: 1.5}
# files:
#   my-drug.csv: {units: {pressure: MPa}, molar_mass_g_mol: 246.3}
