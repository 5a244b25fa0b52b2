import { Chip, Group, Pill, Stack, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { LIMITS } from '@spotbatch/protocol/limits';
import { JOB_STATES } from '@spotbatch/protocol/states';
import { Search } from 'lucide-react';
import { useState } from 'react';
import type { Filtering } from './filter.ts';

/** These filters are set by a click on a job's team, task, schedule or label. */
const PICKED = ['team', 'task', 'schedule', 'label'];

export function FilterBar({ filtering: { filter, params, set } }: { filtering: Filtering }) {
  // While the box has the focus it shows what is typed, which the address follows a moment later.
  const [typed, setTyped] = useState<string>();
  const search = useDebouncedCallback((text: string) => set('search', [text], filter.search !== undefined), 200);
  const picked = [...params].filter(([name]) => PICKED.includes(name));
  const drop = (name: string, value: string) =>
    set(
      name,
      params.getAll(name).filter((other) => other !== value),
    );
  return (
    <Stack gap="xs" mb="md">
      <Group gap="sm">
        <TextInput
          type="search"
          aria-label="Search"
          placeholder="Search ids, tasks and labels"
          flex="1 1 280px"
          maxLength={LIMITS.searchLength}
          leftSection={<Search size={16} />}
          value={typed ?? filter.search ?? ''}
          onChange={({ currentTarget: { value } }) => {
            setTyped(value);
            search(value);
          }}
          onBlur={() => {
            search.flush();
            setTyped(undefined);
          }}
        />
        <Chip.Group multiple value={filter.state} onChange={(states) => set('state', states)}>
          <Group gap={6}>
            {JOB_STATES.map((state) => (
              <Chip key={state} value={state} radius="md" variant="outline">
                {state}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
      </Group>
      {picked.length > 0 && (
        <Pill.Group>
          {picked.map(([name, value]) => (
            <Pill
              key={`${name} ${value}`}
              bg="var(--empty)"
              withRemoveButton
              onRemove={() => drop(name, value)}
              removeButtonProps={{ 'aria-label': `Remove ${name} ${value}`, 'aria-hidden': false, tabIndex: 0 }}
            >
              {name}: {value}
            </Pill>
          ))}
        </Pill.Group>
      )}
    </Stack>
  );
}
