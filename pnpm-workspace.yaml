packages:
  - packages/*
  - examples

ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
  - cbor-extract
