import { Button, Group } from '@mantine/core';

interface Props {
  cursor: string | null | undefined;
  next: string | null;
  labels?: [first: string, next: string];
  /** A cursor of null is the first page. */
  go(cursor: string | null): void;
}

export const Pager = ({ cursor, next, labels = ['Newest', 'Older'], go }: Props) =>
  (cursor || next) && (
    <Group justify="end" mt="md" gap="xs">
      <Button variant="default" disabled={!cursor} onClick={() => go(null)}>
        {labels[0]}
      </Button>
      <Button variant="default" disabled={!next} onClick={() => go(next)}>
        {labels[1]}
      </Button>
    </Group>
  );
