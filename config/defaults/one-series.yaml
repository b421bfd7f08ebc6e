# Studies of one series on temperature and pressure. Their models learn y itself, as in the papers.
# Under `claims`, each `printed` value is a quotation from the study's `paper`, in the units of the quantity's name.
kinds:
  one_series:
    models: [gpr_y, mlp_y, knn_y]
    protocols: {holdout: {repeats: {quick: 20, thorough: 50}}}
    tuning: {objective: mse}

# What the genetic and TPE searches spend, in any study.
tuning:
  population: {quick: 8, thorough: 20}
  generations: {quick: 4, thorough: 10}
  trials: {quick: 30, thorough: 300}

studies:
  oxaprozin-adaboost:
    kind: one_series
    title: Oxaprozin by AdaBoost
    series: oxaprozin@oxaprozin
    models: [adaboost_gpr_y, adaboost_tree_y]
    paper:
      citation: Scientific Reports, 2022
      doi: 10.1038/s41598-022-17440-4
      differences:
        - The 32 points are those that the other oxaprozin paper prints. Both papers take them from one source.
        - The paper prints AdaBoost's classification algorithm. Regression needs AdaBoost.R2, which runs here.
        - It gives neither its split, its grid nor the chosen settings, and does not say which rows its scores cover.
          They are read as held-out scores of an 80/20 split.
        - It prints MAPE as a fraction. That is AARD, shown here in percent.
    claims:
      - {source: Conclusion, model: adaboost_tree_y, printed: {r2: "0.980", mae: "6.806e-5", aard_percent: "45.11"}}
      - {source: Conclusion, model: adaboost_gpr_y, printed: {r2: "0.998", mae: "5.024e-6", aard_percent: "3.929"}}
      - {source: Conclusion, model: adaboost_gpr_y, among: [adaboost_tree_y], printed: {rank: "1"}}
      - source: Conclusion
        model: adaboost_gpr_y
        printed: {optimum_temperature_k: "338", optimum_pressure_bar: "400", optimum_mole_fraction: "1.241e-3"}
      - {source: Results, model: adaboost_gpr_y, between_bar: [110, 410], printed: {pressure_ratio: "8"}}
      - {source: Results, model: adaboost_gpr_y, rows: {pressure_bar: 120}, along: temperature_k, printed: {end_ratio: "< 1"}}
      - {source: Results, model: adaboost_gpr_y, rows: {pressure_bar: 400}, along: temperature_k, printed: {end_ratio: "> 1"}}

  oxaprozin-regressors:
    kind: one_series
    title: Oxaprozin by MLP, GPR and KNN
    series: oxaprozin@oxaprozin
    paper:
      citation: >-
        Application of CO₂ Supercritical Fluid to Optimize the Solubility of Oxaprozin: Development of Novel Machine
        Learning Predictive Models
      differences:
        - The data is the paper's Table 1.
        - The paper gives neither its split nor its tuning method, and does not say which rows its scores cover. They
          are read as held-out scores of an 80/20 split. A grid tunes MLP and KNN, and the marginal likelihood GPR.
        - Its KNN scores cannot describe the same rows. An MSE of 1.372×10⁻⁸ with an R² of 0.999 needs a standard
          deviation of 3.7×10⁻³, three times the largest measured value.
    claims:
      - {source: Table 2, model: mlp_y, printed: {r2: "0.868", mse: "2.079e-8"}}
      - {source: Table 2, model: gpr_y, printed: {r2: "0.997", mse: "2.173e-9"}}
      - {source: Table 2, model: knn_y, printed: {r2: "0.999", mse: "1.372e-8"}}
      - {source: Section 4, model: gpr_y, among: [mlp_y, knn_y], printed: {rank: "1"}}
      - source: Table 3
        model: gpr_y
        printed: {optimum_temperature_k: "338", optimum_pressure_bar: "400", optimum_mole_fraction: "1.26e-3"}
      - {source: Section 4, model: gpr_y, between_bar: [120, 410], printed: {pressure_ratio: "5"}}
      - {source: Section 4, model: gpr_y, rows: {pressure_bar: 120}, along: temperature_k, printed: {end_ratio: "< 1"}}
      - {source: Section 4, model: gpr_y, rows: {pressure_bar: 400}, along: temperature_k, printed: {end_ratio: "> 1"}}

  loxoprofen-genetic:
    kind: one_series
    title: Loxoprofen by genetic search
    series: loxoprofen@loxoprofen
    models: [nu_svr_ga, gpr_ga, knn_ga, nu_svr_ga_cv, gpr_ga_cv, knn_ga_cv]
    tuning: {method: genetic, objective: max_error}
    paper:
      citation: >-
        Solubility Optimization of Loxoprofen as a Nonsteroidal Anti-Inflammatory Drug: Statistical Modeling and
        Optimization
      doi: 10.3390/molecules27144357
      differences:
        - The data is the paper's Table 2, with pressures converted from MPa to bar.
        - The paper's search minimises the largest training error, which rewards memorising. The claims are judged under
          that objective, so they depend on how narrow a kernel the search may try. The same search on cross-validated
          error stands beside it.
        - It gives neither its split, its search space nor its population, and does not say which rows its scores cover.
          They are read as held-out scores of an 80/20 split.
        - It prints two values each for the greatest solubility, its pressure, and the RMSE of KNN and of GPR. All are judged.
    claims:
      - {source: Table 3, along: pressure_bar, printed: {pearson: "0.862"}}
      - {source: Table 3, along: temperature_k, printed: {pearson: "0.336"}}
      - {source: Table 4, model: knn_ga, printed: {r2: "0.917", mae: "1.116e-4", rmse: "1.879e-4"}}
      - {source: Table 4, model: nu_svr_ga, printed: {r2: "0.971", mae: "6.197e-5", rmse: "7.814e-5"}}
      - {source: Table 4, model: gpr_ga, printed: {r2: "0.968", mae: "8.777e-5", rmse: "1.664e-4"}}
      - {source: Section 5, model: knn_ga, printed: {rmse: "1.978e-4"}}
      - {source: Section 5, model: gpr_ga, printed: {rmse: "1.660e-4"}}
      - {source: Section 4, model: nu_svr_ga, among: [knn_ga, gpr_ga], printed: {rank: "1"}}
      - {source: Abstract, model: nu_svr_ga, printed: {optimum_mole_fraction: "1.27e-3"}}
      - source: Table 5
        model: nu_svr_ga
        printed: {optimum_temperature_k: "338", optimum_pressure_bar: "400", optimum_mole_fraction: "1.268e-4"}
      - {source: Section 4, model: nu_svr_ga, printed: {crossover_bar: "2.7e2", optimum_pressure_bar: "2.7e2"}}
      - {source: Section 4, printed: {isotherms_cross_bar: "2.7e2"}}
      - {source: Section 4, model: nu_svr_ga, along: pressure_bar, printed: {rising_percent: "100"}}

models:
  adaboost_tree_y:
    estimator: adaboost_tree
    space:
      n_estimators: {quick: [10, 20, 35, 50], thorough: [10, 25, 50, 100]}
      max_depth: {quick: [3, 6], thorough: [2, 3, 5, 8]}
      loss: {quick: [linear], thorough: [linear, square, exponential]}
  adaboost_gpr_y:
    estimator: adaboost_gpr
    space:
      n_estimators: {quick: [10, 20], thorough: [10, 20, 50]}
      length_scale: {quick: [2, 4], thorough: [1, 2, 4, 8]}
      noise: {quick: [1.0e-4, 1.0e-2], thorough: [1.0e-5, 1.0e-4, 1.0e-3, 1.0e-2]}
  gpr_y: {estimator: gpr}
  mlp_y:
    estimator: mlp
    space:
      hidden_layer_sizes: {quick: [[8]], thorough: [[4], [12], [8, 4]]}
      activation: [tanh, relu]
      alpha: {quick: [0.01, 0.3], thorough: [0.001, 0.01, 0.1, 1.0]}
      solver: {quick: [lbfgs], thorough: [lbfgs, adam]}
  knn_y:
    estimator: knn
    space: {n_neighbors: [1, 2, 3, 4], weights: [distance, uniform]}

  nu_svr_ga_cv: &nu_svr_ga
    estimator: nu_svr
    label: Nu-SVR (cross-validated)
    space:
      C: {low: 0.1, high: 100.0, log: true}
      gamma: {low: 0.01, high: 10.0, log: true}
      nu: {low: 0.1, high: 1.0}
  gpr_ga_cv: &gpr_ga
    estimator: gpr
    label: GPR (cross-validated)
    parameters: {fit_kernel: false}
    space:
      length_scale: {low: 0.3, high: 10.0, log: true}
      noise: {low: 1.0e-6, high: 0.1, log: true}
      smoothness: [1.5, 2.5]
  knn_ga_cv: &knn_ga
    estimator: knn
    label: KNN (cross-validated)
    space:
      n_neighbors: {low: 1, high: 8}
      weights: [distance, uniform]
      p: [1, 2]
  nu_svr_ga: {<<: *nu_svr_ga, label: Nu-SVR (paper's tuning), tuning: {scored_on: training}}
  gpr_ga: {<<: *gpr_ga, label: GPR (paper's tuning), tuning: {scored_on: training}}
  knn_ga: {<<: *knn_ga, label: KNN (paper's tuning), tuning: {scored_on: training}}
