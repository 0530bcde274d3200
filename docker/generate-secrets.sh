#!/bin/sh
# Usage: generate-secrets FOLDER. Gives each volume in FOLDER a random secret, unless it has one.
set -eu

# PostgreSQL has a user of its own, and reads the passwords through the group.
umask 027

for volume in "$1"/*/; do
  if [ ! -s "${volume}secret" ]; then
    od -An -v -N32 -tx1 /dev/urandom | tr -d ' \n' >"${volume}secret.new"
    sync "${volume}secret.new"
    mv "${volume}secret.new" "${volume}secret"
  fi
done
