task: train
items: [0.003, 0.03] # learning rates
width: 2
params: { steps: 2000 }
