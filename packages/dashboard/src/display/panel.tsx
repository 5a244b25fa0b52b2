import { Anchor, Box, Card, Code, Group, SimpleGrid, Stack, Table, Text, Title } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';

interface HeadingProps {
  title: string;
  /** The pages above this one. */
  trail?: [label: string, path: string][];
  badge?: ReactNode;
  about?: ReactNode;
  children?: ReactNode;
}

export const Heading = ({ title, trail = [], badge, about, children }: HeadingProps) => (
  <Group justify="space-between" align="start" mb="md">
    <title>{`${title} · spotbatch`}</title>
    <Stack gap={6} flex="1 1 320px" miw={0}>
      <Group gap="xs" style={{ rowGap: 2 }}>
        {trail.map(([label, path]) => (
          <Fragment key={path}>
            <Anchor component={Link} to={path} c="dimmed" fz={22}>
              {label}
            </Anchor>
            <Text c="dimmed" fz={22} opacity={0.5} aria-hidden>
              /
            </Text>
          </Fragment>
        ))}
        <Title order={1} fz={22} lts={-0.3}>
          {title}
        </Title>
        {badge}
      </Group>
      {about && (
        <Group gap="xs" c="dimmed" style={{ rowGap: 4 }}>
          {about}
        </Group>
      )}
    </Stack>
    <Group gap="xs">{children}</Group>
  </Group>
);

interface PanelProps {
  title: string;
  aside?: ReactNode;
  /** The panel's content reaches its edges, with no padding. */
  isTable?: boolean;
  children: ReactNode;
}

export const Panel = ({ title, aside, isTable, children }: PanelProps) => (
  <Card component="section" aria-label={title}>
    <Group justify="space-between" mb="sm" mih={26} gap="xs">
      <Title order={2} fz={15}>
        {title}
      </Title>
      {aside}
    </Group>
    {isTable ? (
      <Box m="-lg" mt="-xs">
        {children}
      </Box>
    ) : (
      children
    )}
  </Card>
);

/** Panels side by side where there is room. */
export const Pairs = ({ children }: { children: ReactNode }) => (
  <SimpleGrid cols={{ base: 1, md: 2 }} className="pairs">
    {children}
  </SimpleGrid>
);

export const Empty = ({ title, children }: { title: string; children?: ReactNode }) => (
  <Stack align="center" justify="center" gap={4} py={48} px="md" ta="center" flex={1}>
    <Text fw={600}>{title}</Text>
    <Text size="sm" c="dimmed" maw={560}>
      {children}
    </Text>
  </Stack>
);

export const Remark = ({ children }: { children: ReactNode }) => (
  <Text size="xs" c="dimmed" component="div">
    {children}
  </Text>
);

export const Figure = ({ label, value, children }: { label: string; value: ReactNode; children?: ReactNode }) => (
  <Box data-figure={label}>
    <Remark>{label}</Remark>
    <Text fz={22} fw={620} lts={-0.3} lh={1.4}>
      {value}
    </Text>
    <Remark>{children}</Remark>
  </Box>
);

/** Leaves out the facts that do not apply. */
export const Facts = ({ facts }: { facts: Record<string, ReactNode> }) => (
  <Box component="dl" m={0} display="grid" style={{ gridTemplateColumns: 'max-content 1fr', gap: '8px 24px' }}>
    {Object.entries(facts)
      .filter(([, value]) => value)
      .map(([name, value]) => (
        <Fragment key={name}>
          <Box component="dt" c="dimmed">
            {name}
          </Box>
          <Box component="dd" m={0}>
            {value}
          </Box>
        </Fragment>
      ))}
  </Box>
);

export const Verbatim = ({ children }: { children: string }) => (
  <Code block mah={320} bg="var(--page)" tabIndex={0} style={{ whiteSpace: 'pre-wrap' }}>
    {children}
  </Code>
);

/** A table that scrolls sideways on a narrow screen. A column whose name is false is left out. */
export const Rows = ({
  columns,
  minWidth,
  children,
}: {
  columns: (string | false)[];
  minWidth: number;
  children: ReactNode;
}) => (
  <Table.ScrollContainer minWidth={minWidth} type="native">
    <Table>
      <Table.Thead>
        <Table.Tr>{columns.map((name) => name !== false && <Table.Th key={name}>{name}</Table.Th>)}</Table.Tr>
      </Table.Thead>
      <Table.Tbody>{children}</Table.Tbody>
    </Table>
  </Table.ScrollContainer>
);

export const To = ({ path, children }: { path: string; children: ReactNode }) => (
  <Anchor component={Link} to={path}>
    {children}
  </Anchor>
);
