import { Button, type ButtonProps, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSession } from '../session/session.ts';
import { ErrorNotice } from './loaded.tsx';

interface Props extends Pick<ButtonProps, 'variant' | 'size'> {
  label: string;
  icon?: LucideIcon;
  /** The question to confirm before the action runs. Without one, a dialog opens only to show a refusal. */
  ask?: { title: string; text: string; confirm: string; fields?: ReactNode; isDestructive?: boolean };
  run(form: FormData): Promise<unknown>;
}

/** A button that changes something. Every such button is an `Action`, so hiding these leaves a viewer with none. */
export function Action({ label, icon: Icon, ask, run, variant = 'default', size = 'sm' }: Props) {
  const [isAsking, setIsAsking] = useState(false);
  const queries = useQueryClient();
  const { mutate, error, isPending, reset } = useMutation({
    mutationFn: run,
    onSuccess: () => setIsAsking(false),
    onSettled: () => void queries.invalidateQueries(),
  });
  if (!useSession().mayChange) return null;

  function close() {
    setIsAsking(false);
    reset();
  }

  return (
    <>
      <Button
        variant={variant}
        size={size}
        leftSection={Icon && <Icon size={15} />}
        loading={isPending && !ask}
        onClick={() => (ask ? setIsAsking(true) : mutate(new FormData()))}
      >
        {label}
      </Button>
      <Modal opened={isAsking || error !== null} onClose={close} title={<b>{ask?.title ?? label}</b>}>
        {error && <ErrorNotice error={error} />}
        {ask && (
          <form
            onSubmit={(event) => {
              event.preventDefault();
              mutate(new FormData(event.currentTarget));
            }}
          >
            <Stack>
              <Text size="sm">{ask.text}</Text>
              {ask.fields}
              <Group justify="end" gap="xs">
                <Button variant="default" onClick={close}>
                  Back
                </Button>
                <Button type="submit" color={ask.isDestructive ? 'red' : undefined} loading={isPending}>
                  {ask.confirm}
                </Button>
              </Group>
            </Stack>
          </form>
        )}
      </Modal>
    </>
  );
}
