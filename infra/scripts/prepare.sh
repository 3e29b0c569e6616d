#!/bin/sh
# npm runs this for `npm pack` and for an install from a git URL. pnpm runs it too, in the middle of the build's own install.
case "${npm_config_user_agent:-}" in
  pnpm/*) ;;
  *) npm run --silent build >&2 ;;
esac
