#!/bin/sh
# Usage: restore < FILE. Writes a backup to MUSTER_KAFKA, from request-service's image. See docs/guides/backup.md.
set -eu

exec java -XX:TieredStopAtLevel=1 -cp 'app/*:lib/boot/*:lib/main/*' io.muster.request.backup.RestoreProgram "$@"
