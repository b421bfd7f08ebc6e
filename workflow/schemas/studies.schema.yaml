# Checks one study block, after its kind's defaults are merged in and the budget is chosen.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
required: [kind, models, protocols]
properties:
  kind: {enum: [comparison, one_series, many_compounds, particle_size]}
  enabled: {type: boolean}
  title: {$ref: "#/$defs/text"}
  models: {$ref: "#/$defs/names"}
  protocols:
    type: object
    additionalProperties: false
    properties:
      holdout:
        type: [object, "null"]
        additionalProperties: false
        properties:
          repeats: {type: integer, minimum: 1, maximum: 1000}
          test_fraction: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      kfold: {$ref: "#/$defs/folds"}
      hottest: {type: [object, "null"], additionalProperties: false}
      by_compound: {$ref: "#/$defs/folds"}
  tuning:
    type: object
    additionalProperties: false
    properties:
      method: {enum: [grid, genetic, tpe]}
      objective: {enum: [aard_percent, mae, rae_percent, mse, rmse, max_error, rmse_log10]}
      scored_on: {enum: [training, folds]}
      folds: {type: integer, minimum: 2}
      population: {type: integer, minimum: 2}
      generations: {type: integer, minimum: 1}
      trials: {type: integer, minimum: 1}
  paper:
    type: object
    additionalProperties: false
    required: [citation]
    properties:
      citation: {$ref: "#/$defs/text"}
      doi: {type: string, pattern: '^10\.\S+$'}
      differences: {type: array, items: {$ref: "#/$defs/text"}}
  claims: {type: array, items: {$ref: "#/$defs/claim"}}

  # one_series
  series: {$ref: "#/$defs/text"}
  # many_compounds
  compounds: {$ref: "#/$defs/names"}
  trends:
    type: object
    additionalProperties: false
    properties: {pressure: {$ref: "#/$defs/text"}, temperature: {$ref: "#/$defs/text"}}
  # particle_size
  table: {$ref: "#/$defs/text"}
  response: {$ref: "#/$defs/text"}
  factors: {$ref: "#/$defs/names"}
  where: {$ref: "#/$defs/filter"}
  target_size: {type: number, exclusiveMinimum: 0}
  size_unit: {$ref: "#/$defs/text"}
  simulated: {type: boolean}

allOf:
  - if: {required: [kind], properties: {kind: {const: comparison}}}
    then: {propertyNames: {enum: [kind, enabled, title, models, protocols, tuning]}}
    else: {properties: {protocols: {required: [holdout], properties: {holdout: {type: object}}}}}
  - if: {required: [kind], properties: {kind: {const: one_series}}}
    then:
      required: [series]
      propertyNames: {enum: [kind, enabled, title, models, protocols, tuning, paper, claims, series]}
  - if: {required: [kind], properties: {kind: {const: many_compounds}}}
    then:
      required: [compounds]
      propertyNames: {enum: [kind, enabled, title, models, protocols, tuning, paper, claims, compounds, trends]}
  - if: {required: [kind], properties: {kind: {const: particle_size}}}
    then:
      required: [table]
      propertyNames:
        enum: [kind, enabled, title, models, protocols, tuning, paper, claims,
               table, response, factors, where, target_size, size_unit, simulated]
  # A claim is cited, and is judged on measured data.
  - if: {required: [claims], properties: {claims: {minItems: 1}}}
    then:
      required: [paper]
      properties:
        simulated: {const: false}

$defs:
  text: {type: string, minLength: 1}
  names: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/text"}}
  filter: {type: object, additionalProperties: {type: [string, number]}}
  folds:
    type: [object, "null"]
    additionalProperties: false
    properties:
      folds: {type: integer, minimum: 2}
  claim:
    type: object
    additionalProperties: false
    required: [source, printed]
    properties:
      source: {$ref: "#/$defs/text"}
      model: {$ref: "#/$defs/text"}
      part: {enum: [train, validation, test, all]}
      rows: {$ref: "#/$defs/filter"}
      needs: {$ref: "#/$defs/names"}
      along: {$ref: "#/$defs/text"}
      among: {$ref: "#/$defs/names"}
      between_bar: {type: array, minItems: 2, maxItems: 2, items: {type: number, exclusiveMinimum: 0}}
      # Quoted, so that the printed digits survive.
      printed:
        type: object
        minProperties: 1
        additionalProperties: {type: string, pattern: '^([<>] )?-?\d+(\.\d+)?(e-?\d{1,2})?$'}
        propertyNames:
          enum: [aard_percent, mae, rae_percent, mse, rmse, r2, max_error, rmse_log10, error_mean, error_sd, lower_limit,
                 upper_limit, beyond_limits_percent, rank, pearson, end_ratio, rising_percent, place_from_top,
                 place_from_bottom, optimum_temperature_k, optimum_pressure_bar, optimum_mole_fraction, crossover_bar,
                 isotherms_cross_bar, pressure_ratio]
    allOf:
      - if: {properties: {printed: {propertyNames: {enum: [pearson, isotherms_cross_bar]}}}}
        else: {required: [model]}
      - if: {properties: {printed: {propertyNames: {not: {enum: [pearson, end_ratio, rising_percent]}}}}}
        else: {required: [along]}
      - if: {properties: {printed: {propertyNames: {not: {enum: [place_from_top, place_from_bottom]}}}}}
        else: {required: [rows], properties: {rows: {minProperties: 1}}}
      - if: {properties: {printed: {required: [rank]}}}
        then: {required: [among]}
      - if: {properties: {printed: {required: [pressure_ratio]}}}
        then: {required: [between_bar]}
