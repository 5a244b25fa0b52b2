packages:
  - packages/*
  - examples

ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
  - cbor-extract

overrides:
  # Fastify's. Later releases take a `cookie` that needs Node 22.
  light-my-request: 6.6.0
