# The first process of a sandbox. Each line on stdin names a command's script and the FIFOs for its two streams,
# and is answered with the command's exit code.

# Job control gives each command a process group of its own, so that `kill 0` spares the runner.
set -m
umask 022
echo ready
while read -r script stdout stderr; do
  bash --noprofile --norc /belay/shell.sh "$script" </dev/null >"$stdout" 2>"$stderr"
  echo "$?"
done
