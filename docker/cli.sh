#!/bin/sh
# The command line, with the stack's own token unless it is given another.
set -eu

MUSTER_TOKEN=${MUSTER_TOKEN:-$(cat /secrets/token/secret)}
export MUSTER_TOKEN
exec java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -jar /app/muster-cli.jar "$@"
