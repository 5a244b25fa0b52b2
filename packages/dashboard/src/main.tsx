import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import './shell/style.css';
import { MantineProvider } from '@mantine/core';
import { createRoot } from 'react-dom/client';
import { RequireSignIn } from './session/require-sign-in.tsx';
import { acceptSignInLinks } from './session/token.ts';
import { Pages } from './shell/pages.tsx';
import { theme } from './shell/theme.ts';

acceptSignInLinks();

const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';
// The library that locks scrolling behind a dialog looks for the nonce under this name.
Object.assign(globalThis, { __webpack_nonce__: nonce });

createRoot(document.getElementById('root') as HTMLElement).render(
  <MantineProvider theme={theme} defaultColorScheme="auto" getStyleNonce={() => nonce}>
    <RequireSignIn>
      <Pages />
    </RequireSignIn>
  </MantineProvider>,
);
