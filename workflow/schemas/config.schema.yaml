# Checks the config after the defaults are merged in and the budget is chosen.
# `study` is studies.schema.yaml.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  seed: {type: integer, minimum: 0, maximum: 2147483647}
  budget: {enum: [quick, thorough]}
  shards: {type: integer, minimum: 1, maximum: 256}
  run_studies:
    anyOf: [{const: all}, {type: array, items: {type: string}}]
  exports: {enum: [own, all, none]}
  protocols: {$ref: "study#/properties/protocols", additionalProperties: {type: object}}
  tuning: {$ref: "study#/properties/tuning"}
  models:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        estimator: {type: string}
        label: {type: string}
        parameters: {type: object}
        space: {type: object, additionalProperties: {type: [array, object], minItems: 1}}
        tuning: {$ref: "study#/properties/tuning"}
  # Each block is checked against studies.schema.yaml.
  studies:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
  files:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        compound: {type: string, minLength: 1}
        smiles: {type: string}
        molar_mass_g_mol: {$ref: "#/$defs/positive"}
        melting_point_k: {$ref: "#/$defs/positive"}
        columns: {type: object, additionalProperties: {type: string}}
        units: {type: object, additionalProperties: {type: string}}
  window:
    type: object
    additionalProperties: false
    properties:
      temperature_k: {$ref: "#/$defs/range"}
      pressure_bar: {$ref: "#/$defs/range"}
      target_mole_fraction: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      target_g_per_l: {$ref: "#/$defs/positive"}

$defs:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"}
  positive: {type: number, exclusiveMinimum: 0}
  range: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/$defs/positive"}}
