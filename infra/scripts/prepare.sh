#!/bin/sh
# npm runs this for `npm pack`, for the first `npx belay` in a clone, and twice for an install from a git URL.
# pnpm runs it too, in the middle of the build's own install.
case "${npm_config_user_agent:-}" in
  pnpm/*) ;;
  *) sh infra/scripts/build.sh ;;
esac
