#!/bin/sh
# Compose starts the worker as root only for this: the group that may use the engine's socket differs from host to host.
exec setpriv --reuid=1000 --regid=1000 --groups="$(stat -c %g /var/run/docker.sock)" belay serve sandbox
