import { Anchor, Badge, Card, createTheme, Modal, Table } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 7,
  defaultRadius: 'md',
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  respectReducedMotion: true,
  headings: { fontWeight: '650' },
  colors: {
    dark: [
      '#d5d9e2',
      '#b4bac7',
      '#939bac',
      '#687082',
      '#333a49',
      '#262c38',
      '#1b202a',
      '#12161e',
      '#0e1117',
      '#090b0f',
    ],
  },
  components: {
    Anchor: Anchor.extend({ defaultProps: { inherit: true } }),
    Badge: Badge.extend({ defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 550, fz: 'xs', lts: 0 } }),
    Card: Card.extend({ defaultProps: { withBorder: true, padding: 'lg' } }),
    Modal: Modal.extend({ defaultProps: { centered: true, closeButtonProps: { 'aria-label': 'Close' } } }),
    Table: Table.extend({ defaultProps: { verticalSpacing: 'sm', horizontalSpacing: 'lg' } }),
  },
});
