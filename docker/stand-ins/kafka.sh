#!/bin/bash
# Turns each KAFKA_A_B into the setting a.b, formats an empty volume, and runs the broker.
set -eu

settings=/tmp/server.properties
for name in "${!KAFKA_@}"; do
  [ "$name" = KAFKA_HEAP_OPTS ] || echo "$(tr 'A-Z_' 'a-z.' <<<"${name#KAFKA_}")=${!name}"
done >"$settings"

java=(java "$KAFKA_HEAP_OPTS" -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp '/opt/kafka/*')
"${java[@]}" kafka.tools.StorageTool format --ignore-formatted --cluster-id=c3RhbmQtaW4tY2x1c3Rlcg --config="$settings"
exec "${java[@]}" kafka.Kafka "$settings"
