#!/bin/bash
# On an empty volume, makes the cluster and runs the scripts that set it up. Then runs the given command.
set -eu

if [ ! -s "$PGDATA/PG_VERSION" ]; then
  read -ra options <<<"$POSTGRES_INITDB_ARGS"
  initdb --pwfile="$POSTGRES_PASSWORD_FILE" --auth-local=trust "${options[@]}"
  echo 'host all all all scram-sha-256' >>"$PGDATA/pg_hba.conf"
  pg_ctl start --wait --options='-c listen_addresses='
  for script in /docker-entrypoint-initdb.d/*.sh; do
    "$script"
  done
  pg_ctl stop --wait
  echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
fi
exec "$@"
