#!/bin/sh
# Compose's `setup` service. Each directory under /etc/belay is a volume that only its own service mounts.
# A secret is made once and kept; everything derived from one is written afresh.
set -eu
cd /etc/belay

secret() {
  if [ ! -s "$1" ]; then
    od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$1.partial"
    sync "$1.partial"
    mv "$1.partial" "$1"
  fi
  cat "$1"
}

secret gateway/admin-token >/dev/null
secret store/secret-key >gateway/secret-key
password=$(secret postgres/password)
echo "postgres://belay:$password@postgres:5432/belay" >store/database-url

: >nats/passwords.partial
for service in store sandbox bash-tool agent gateway; do
  password=$(secret "$service/nats-password")
  echo "nats://$service:$password@nats:4222" >"$service/nats-url"
  echo "$(echo "$service" | tr a-z- A-Z_)_PASSWORD: \"$password\"" >>nats/passwords.partial
done
mv nats/passwords.partial nats/passwords.conf
cp /opt/belay/nats.conf nats/nats.conf
touch nats/subscribers.conf
