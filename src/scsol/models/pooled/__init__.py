"""The default model: a Gaussian process on ln y whose prior is learned across compounds."""
