executor: slurm
jobs: 100
local-cores: 1
retries: 2
latency-wait: 60
show-failed-logs: true
# Splitting and scoring take seconds, so up to 16 of them share a submission.
groups: [split=splitting, metrics=scoring]
group-components: [splitting=16, scoring=16]
cores: 4
# Add your site's account and partition:
# default-resources: {slurm_account: my-account, slurm_partition: my-partition}
