# Third-party dependencies are declared once, in the root package.json, because the root is what gets published.
# These packages declare only which of each other they may import.
packages:
  - services/*
  - services/gateway/console
  - shared/*
  - infra
  - test
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - cpu-features
  - koffi
  - protobufjs
  - ssh2
