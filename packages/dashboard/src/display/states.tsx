import { Badge, Box, Group, Text } from '@mantine/core';

/** One colour for one meaning, whether the word is a job's, a unit's, an attempt's, a trigger's or a worker's. */
const COLORS = {
  pending: 'gray',
  running: 'indigo',
  working: 'indigo',
  started: 'indigo',
  waiting: 'yellow',
  paused: 'yellow',
  interrupted: 'yellow',
  skipped: 'yellow',
  queued: 'cyan',
  stopping: 'orange',
  draining: 'orange',
  missed: 'orange',
  lost: 'grape',
  finished: 'teal',
  succeeded: 'teal',
  active: 'teal',
  failed: 'red',
  cancelled: 'gray',
  ended: 'gray',
} as const;

export type State = keyof typeof COLORS;

export const colorOf = (state: State): string =>
  state === 'pending' ? 'var(--empty)' : `var(--mantine-color-${COLORS[state]}-${state === 'running' ? 5 : 6})`;

export const StateBadge = ({ state, size = 'md' }: { state: State; size?: 'md' | 'lg' }) => (
  <Badge color={COLORS[state]} size={size} miw="max-content" data-state={state}>
    {state}
  </Badge>
);

export interface Key {
  label: string;
  color: string;
  className?: string;
}

export const Legend = ({ keys }: { keys: Key[] }) => (
  <Group gap="md" style={{ rowGap: 4 }}>
    {keys.map(({ label, color, className }) => (
      <Group key={label} gap={6} wrap="nowrap">
        <Box w={10} h={10} bdrs={3} className={className} style={{ backgroundColor: color }} />
        <Text size="xs" c="dimmed">
          {label}
        </Text>
      </Group>
    ))}
  </Group>
);
