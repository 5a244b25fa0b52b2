import { Button, Card, Center, Checkbox, Code, PasswordInput, Stack, Text } from '@mantine/core';
import { messageOf } from '@spotbatch/protocol/errors';
import { useState } from 'react';
import { Brand } from '../shell/brand.tsx';
import { isRefusedToken, openSession } from './session.ts';
import { setToken } from './token.ts';

const REFUSED = 'This token is not valid. It may have been revoked.';

export function SignIn({ wasRefused, onAccepted }: { wasRefused: boolean; onAccepted(): void }) {
  const [text, setText] = useState('');
  const [remember, setRemember] = useState(false);
  const [isChecking, setIsChecking] = useState(false);
  const [fault, setFault] = useState(wasRefused ? REFUSED : '');

  async function signIn() {
    setIsChecking(true);
    try {
      await openSession(text);
      onAccepted();
      setToken(text, remember);
    } catch (error) {
      setFault(isRefusedToken(error) ? REFUSED : messageOf(error));
      setIsChecking(false);
    }
  }

  return (
    <Center mih="90vh" p="md" component="main">
      <title>Sign in · spotbatch</title>
      <Card w={400} p="xl">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            void signIn();
          }}
        >
          <Stack>
            <Brand />
            <PasswordInput
              label="Token"
              description="Your team's token, or the admin's."
              value={text}
              onChange={(event) => setText(event.currentTarget.value)}
              error={fault}
              withAsterisk={false}
              required
              autoFocus
            />
            <Checkbox
              label="Stay signed in on this browser"
              checked={remember}
              onChange={(event) => setRemember(event.currentTarget.checked)}
            />
            <Button type="submit" loading={isChecking}>
              Sign in
            </Button>
            <Text size="xs" c="dimmed">
              On your own machine, <Code>spotbatch dev</Code> prints a link that signs in.
            </Text>
          </Stack>
        </form>
      </Card>
    </Center>
  );
}
