/**
 * A number with commas between thousands. `Intl` would do this, but takes longer to load than the rest of a short
 * command.
 */
export const count = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
