// A small neural network that learns to tell three interleaved spirals apart. Nothing here knows of spotbatch.
const [INPUTS, HIDDEN, CLASSES] = [2, 48, 3];
const BATCH = 16;
const MOMENTUM = 0.9;
/** Each neuron's weights end with its bias. Those of the output layer follow those of the hidden one. */
const OUTPUT_LAYER = HIDDEN * (INPUTS + 1);
const WEIGHTS = OUTPUT_LAYER + CLASSES * (HIDDEN + 1);

/** All that the next step depends on. Leave out the velocity or the seed, and a resumed run goes another way. */
export interface Training {
  step: number;
  seed: number;
  weights: Float64Array;
  velocity: Float64Array;
}

/** From 0 to 1, by xorshift. `Math.random` has no state that could be saved. */
function random(source: { seed: number }): number {
  source.seed ^= source.seed << 13;
  source.seed ^= source.seed >>> 17;
  source.seed ^= source.seed << 5;
  return (source.seed >>> 0) / 2 ** 32;
}

function drawPoint(source: { seed: number }) {
  const [label, radius] = [Math.floor(random(source) * CLASSES), 0.2 + 2 * random(source)];
  const angle = (2 * Math.PI * label) / CLASSES + 2 * radius + random(source) - 0.5;
  return { label, inputs: [radius * Math.cos(angle), radius * Math.sin(angle), 1] };
}

function layer(weights: Float64Array, offset: number, neurons: number, inputs: number[]): number[] {
  const sums: number[] = [];
  for (let at = offset; sums.length < neurons; ) {
    let sum = 0;
    for (const input of inputs) sum += input * (weights[at++] as number);
    sums.push(sum);
  }
  return sums;
}

function predict(weights: Float64Array, inputs: number[]) {
  const hidden = [...layer(weights, 0, HIDDEN, inputs).map(Math.tanh), 1];
  const scores = layer(weights, OUTPUT_LAYER, CLASSES, hidden);
  const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
  const total = odds.reduce((sum, odd) => sum + odd);
  return { hidden, chances: odds.map((odd) => odd / total) };
}

export function beginTraining(seed: number): Training {
  const source = { seed: Math.imul(seed + 1, 0x9e3779b1) };
  const weights = Float64Array.from({ length: WEIGHTS }, () => random(source) - 0.5);
  return { step: 0, seed: source.seed, weights, velocity: new Float64Array(WEIGHTS) };
}

/** One step of gradient descent with momentum, on the cross-entropy of a batch of fresh points. */
export function learn(training: Training, rate: number): void {
  const { weights, velocity } = training;
  const push = (at: number, slope: number) => {
    velocity[at] = (velocity[at] as number) - (rate * slope) / BATCH;
  };
  for (let drawn = 0; drawn < BATCH; drawn++) {
    const { label, inputs } = drawPoint(training);
    const { hidden, chances } = predict(weights, inputs);
    const errors = chances.map((chance, kind) => chance - Number(kind === label));
    hidden.forEach((activity, neuron) => {
      let blame = 0;
      errors.forEach((error, kind) => {
        const at = OUTPUT_LAYER + kind * (HIDDEN + 1) + neuron;
        push(at, error * activity);
        blame += error * (weights[at] as number) * (1 - activity * activity);
      });
      if (neuron === HIDDEN) return;
      for (const [place, input] of inputs.entries()) push(neuron * (INPUTS + 1) + place, blame * input);
    });
  }
  velocity.forEach((speed, at) => {
    weights[at] = (weights[at] as number) + speed;
    velocity[at] = MOMENTUM * speed;
  });
  training.step++;
}

/** The share of 1,000 points, from a seed of their own, that the network gets right. */
export function accuracyOf(weights: Float64Array): number {
  const source = { seed: 20_270_102 };
  const points = Array.from({ length: 1000 }, () => drawPoint(source));
  const right = points.filter(({ label, inputs }) => {
    const { chances } = predict(weights, inputs);
    return chances[label] === Math.max(...chances);
  });
  return right.length / points.length;
}
