export { bestInterval, type Costs, type Loss, lossAt, type Plan, plan, smoothCurve } from './best-interval.ts';
export { decayed, LOSS_DECAY_MS, type LossHistory, meanBetweenLosses, PRIOR_MEAN_MS } from './loss-rate.ts';
export { checkIntervalOptions, type IntervalOptions, SaveTimer } from './save-timer.ts';
export { type Pace, paceWarnings } from './warnings.ts';
