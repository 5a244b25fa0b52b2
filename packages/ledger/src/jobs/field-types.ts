// The kinds of value that a job's hash holds. job-fields.ts gives each field one of them.

export interface Field<Value> {
  /** What scripts see. An absent number is 0 to them; an absent optional number or text is false. */
  kind: 'number' | 'optional number' | 'text';
  /** What a new job starts with, if the field is stored from the start. */
  initial?: string | number | undefined;
  decode(stored: string | null): Value;
  encode(value: NonNullable<Value>): string | number;
}

export const number = (initial?: number): Field<number> => ({
  kind: 'number',
  initial,
  decode: Number,
  encode: Number,
});

/** A number whose absence means something other than 0 to the scripts, such as "no limit". A StoredJob has 0 for it. */
export const optionalNumber = (): Field<number> => ({ ...number(), kind: 'optional number' });

/** A StoredJob has `absent` for a text that is not stored. */
export const text = <Value extends string | null>({
  initial,
  absent,
}: {
  initial?: Value & string;
  absent?: Value;
} = {}): Field<Value> => ({
  kind: 'text',
  initial,
  decode: (stored) => (stored ?? absent ?? null) as Value,
  encode: String,
});

export const json = <Value>(): Field<Value> => ({
  kind: 'text',
  decode: (stored) => JSON.parse(stored ?? 'null'),
  encode: (value) => JSON.stringify(value),
});

/** Words with spaces between them. */
export const list = <Item>(parse: (word: string) => Item): Field<Item[]> => ({
  kind: 'text',
  decode: (stored) => (stored ? stored.split(' ').map((word) => parse(word)) : []),
  encode: (items) => items.join(' '),
});
