import { Group, Text } from '@mantine/core';
import logo from './logo.svg';

export function Brand({ shrinks = false }) {
  return (
    <Group gap={10} wrap="nowrap">
      <img src={logo} width={24} height={24} alt="" />
      <Text fw={700} fz={18} lts={-0.4} visibleFrom={shrinks ? 'sm' : undefined}>
        spotbatch
      </Text>
    </Group>
  );
}
