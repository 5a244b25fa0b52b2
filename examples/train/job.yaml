# Trains one network for each learning rate. Stop it whenever you like: the same command goes on from there.
#   spotbatch run job.yaml --tasks tasks.ts
#   spotbatch checkpoints download spirals 1 --output model
id: spirals
task: train
items:
  - rate: 0.003
  - rate: 0.03
width: 2
params:
  steps: 15000
