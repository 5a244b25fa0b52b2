import {
  ActionIcon,
  Badge,
  Container,
  Group,
  Tooltip,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { LogOut, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import { useSession } from '../session/session.ts';
import { setToken } from '../session/token.ts';
import { Brand } from './brand.tsx';

const FRAME = { size: 1400, px: { base: 'sm', sm: 'lg', lg: 'xl' } };

function IconButton({ label, onClick, children }: { label: string; onClick(): void; children: ReactNode }) {
  return (
    <Tooltip label={label}>
      <ActionIcon variant="subtle" color="gray" aria-label={label} onClick={onClick}>
        {children}
      </ActionIcon>
    </Tooltip>
  );
}

export function Shell({ children }: { children: ReactNode }) {
  const { team, mayChange } = useSession();
  const { toggleColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  return (
    <>
      <header className="top">
        <Container {...FRAME}>
          <Group h={54} gap="xs" wrap="nowrap">
            <Link to="/jobs" aria-label="spotbatch">
              <Brand shrinks />
            </Link>
            <Group component="nav" gap={2} ml={{ sm: 'lg' }} mr="auto" wrap="nowrap">
              <NavLink to="/jobs">Jobs</NavLink>
              <NavLink to="/schedules">Schedules</NavLink>
              <NavLink to="/fleet">Fleet</NavLink>
            </Group>
            <Badge color="gray" visibleFrom="xs">
              {team === null ? 'Admin · all teams' : `Team ${team}${mayChange ? '' : ' · viewer'}`}
            </Badge>
            <IconButton label={isDark ? 'Light colours' : 'Dark colours'} onClick={toggleColorScheme}>
              {isDark ? <Sun size={17} /> : <Moon size={17} />}
            </IconButton>
            <IconButton label="Sign out" onClick={() => setToken(null)}>
              <LogOut size={17} />
            </IconButton>
          </Group>
        </Container>
      </header>
      <Container component="main" {...FRAME} py="lg">
        {children}
      </Container>
    </>
  );
}
