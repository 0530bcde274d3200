# The whole stack in containers: `docker compose up --wait`. See docs/guides/running.md.
name: muster

# Built at every `up`, which costs seconds if nothing has changed. Otherwise old images would run after a pull.
x-ours: &ours
  pull_policy: build

x-long-running: &long-running
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local
    options: {max-size: 10m, max-file: "2"}

x-patient-check: &patient-check
  interval: 5s
  timeout: 5s
  retries: 6
  start_period: 10m

x-service: &service
  <<: [*long-running, *ours]
  # The provisioner takes up to 25 s to drain its calls.
  stop_grace_period: 35s
  healthcheck:
    <<: *patient-check
    test: [CMD, answers-ok, "8080", /q/health/ready]
  depends_on: &stores
    kafka: {condition: service_healthy}
    postgres: {condition: service_healthy}

x-settings: &settings
  MUSTER_HOST: 0.0.0.0
  MUSTER_PORT: "8080"
  MUSTER_KAFKA: kafka:9092
  MUSTER_TOKEN_FILE: /secrets/token/secret
  MUSTER_TOKENS_DIR: /tokens
  MUSTER_LOG_JSON: ${MUSTER_LOG_JSON:-false}
  MUSTER_ACCEPT_LOST_EVENTS: ${MUSTER_ACCEPT_LOST_EVENTS:-false}
  MUSTER_KEEP_HISTORY: ${MUSTER_KEEP_HISTORY:-}
  MUSTER_ACCESS_FILE: ${MUSTER_ACCESS_DIR:+/access/access.yaml}

# A folder of your own with named tokens, or else an empty volume.
x-tokens: &tokens ${MUSTER_TOKENS_DIR:-tokens}:/tokens:ro

# Likewise, a folder with an access.yaml.
x-access: &access ${MUSTER_ACCESS_DIR:-access}:/access:ro

x-provisioner: &provisioner
  <<: *service
  build: &provisioner-image {context: ., dockerfile: docker/Dockerfile, target: service, args: {MODULE: provisioner-service}}
  # MUSTER_UID is for credentials that only their owner may read. The group reads the stack's own secrets.
  user: &reader ${MUSTER_UID:-10001}:10001

x-check: &check
  <<: *ours
  build: *provisioner-image
  user: *reader
  cap_drop: [ALL]
  network_mode: none
  entrypoint: [check-accounts]
  depends_on:
    simulator: {condition: service_healthy}

x-provisioner-settings: &provisioner-settings
  <<: *settings
  MUSTER_DB_URL: jdbc:postgresql://postgres:5432/provisioner?prepareThreshold=5
  MUSTER_DB_USER: provisioner
  MUSTER_DB_PASSWORD_FILE: /secrets/provisioner/secret
  MUSTER_KEY_FILE: /secrets/key/secret
  MUSTER_ACCOUNTS_FILE: /accounts/accounts.yaml
  MUSTER_PUBLIC_URL: ${MUSTER_PUBLIC_URL:-http://127.0.0.1:${MUSTER_HTTP_PORT:-8080}}
  # The service fills this in. A container keeps its host name over a restart, and so takes its leases back at once.
  MUSTER_REPLICA: $${HOSTNAME}

services:
  request-service:
    <<: *service
    build: {context: ., dockerfile: docker/Dockerfile, target: service, args: {MODULE: request-service}}
    environment:
      <<: *settings
      MUSTER_DB_URL: jdbc:postgresql://postgres:5432/request?prepareThreshold=5
      MUSTER_DB_USER: request
      MUSTER_DB_PASSWORD_FILE: /secrets/request/secret
      MUSTER_KEY_FILE: /secrets/key/secret
      MUSTER_STATUS_URL: http://status-service:8080
      MUSTER_NOTIFY_FILE: ${MUSTER_NOTIFY_DIR:+/notify/notify.yaml}
      # Each is passed on only if you have set it. See docs/guides/security.md and docs/guides/monitoring.md.
      MUSTER_RATE_LIMIT:
      MUSTER_OIDC_ISSUER:
      MUSTER_OIDC_AUDIENCE:
      MUSTER_OIDC_ROLES_CLAIM:
      MUSTER_OIDC_WRITER_ROLE:
      MUSTER_OIDC_READER_ROLE:
      MUSTER_OIDC_CLIENT_ID:
      MUSTER_OIDC_CLIENT_SECRET_FILE: ${MUSTER_OIDC_DIR:+/oidc/client-secret}
      MUSTER_OIDC_SCOPES:
      MUSTER_CONSOLE_URL:
      MUSTER_OTLP_URL:
    volumes:
      - token:/secrets/token:ro
      - *tokens
      - *access
      - ${MUSTER_OIDC_DIR:-oidc}:/oidc:ro
      - request-password:/secrets/request:ro
      - key:/secrets/key:ro
      # A folder of your own with a notify.yaml and its secret files, or else an empty volume.
      - ${MUSTER_NOTIFY_DIR:-notify}:/notify:ro
    ports: ["127.0.0.1:${MUSTER_HTTP_PORT:-8080}:8080"]

  # One provisioner for each cloud, which mounts that cloud's credentials and no other's: a folder of your own with an
  # accounts.yaml, or else the simulator's volume.
  provisioner-aws:
    <<: *provisioner
    depends_on: {<<: *stores, check-aws-accounts: {condition: service_completed_successfully}}
    environment:
      <<: *provisioner-settings
      MUSTER_CLOUDS: aws
    volumes:
      - token:/secrets/token:ro
      - *tokens
      - *access
      - provisioner-password:/secrets/provisioner:ro
      - key:/secrets/key:ro
      - ${MUSTER_AWS_DIR:-sim-aws}:/accounts:ro

  provisioner-azure:
    <<: *provisioner
    depends_on: {<<: *stores, check-azure-accounts: {condition: service_completed_successfully}}
    environment:
      <<: *provisioner-settings
      MUSTER_CLOUDS: azure
    volumes:
      - token:/secrets/token:ro
      - *tokens
      - *access
      - provisioner-password:/secrets/provisioner:ro
      - key:/secrets/key:ro
      - ${MUSTER_AZURE_DIR:-sim-azure}:/accounts:ro

  provisioner-openstack:
    <<: *provisioner
    depends_on: {<<: *stores, check-openstack-accounts: {condition: service_completed_successfully}}
    environment:
      <<: *provisioner-settings
      MUSTER_CLOUDS: openstack
    volumes:
      - token:/secrets/token:ro
      - *tokens
      - *access
      - provisioner-password:/secrets/provisioner:ro
      - key:/secrets/key:ro
      - ${MUSTER_OPENSTACK_DIR:-sim-openstack}:/accounts:ro

  provisioner-maas:
    <<: *provisioner
    depends_on: {<<: *stores, check-maas-accounts: {condition: service_completed_successfully}}
    environment:
      <<: *provisioner-settings
      MUSTER_CLOUDS: maas
    volumes:
      - token:/secrets/token:ro
      - *tokens
      - *access
      - provisioner-password:/secrets/provisioner:ro
      - key:/secrets/key:ro
      - ${MUSTER_MAAS_DIR:-sim-maas}:/accounts:ro

  # Each runs once before its provisioner. If `up` says that one has failed, its log has the reason.
  check-aws-accounts:
    <<: *check
    command: [aws, "${MUSTER_AWS_DIR:-}"]
    volumes: ["last-folders:/last-folders", "${MUSTER_AWS_DIR:-sim-aws}:/accounts:ro"]

  check-azure-accounts:
    <<: *check
    command: [azure, "${MUSTER_AZURE_DIR:-}"]
    volumes: ["last-folders:/last-folders", "${MUSTER_AZURE_DIR:-sim-azure}:/accounts:ro"]

  check-openstack-accounts:
    <<: *check
    command: [openstack, "${MUSTER_OPENSTACK_DIR:-}"]
    volumes: ["last-folders:/last-folders", "${MUSTER_OPENSTACK_DIR:-sim-openstack}:/accounts:ro"]

  check-maas-accounts:
    <<: *check
    command: [maas, "${MUSTER_MAAS_DIR:-}"]
    volumes: ["last-folders:/last-folders", "${MUSTER_MAAS_DIR:-sim-maas}:/accounts:ro"]

  classifier-service:
    <<: *service
    build: {context: ., dockerfile: docker/Dockerfile, target: service, args: {MODULE: classifier-service}}
    environment:
      <<: *settings
      MUSTER_DB_URL: jdbc:postgresql://postgres:5432/classifier?prepareThreshold=5
      MUSTER_DB_USER: classifier
      MUSTER_DB_PASSWORD_FILE: /secrets/classifier/secret
      MUSTER_POLICY_FILE: /policy/policy.yaml
    volumes:
      - token:/secrets/token:ro
      - *tokens
      - *access
      - classifier-password:/secrets/classifier:ro
      # A folder of your own with a policy.yaml, or else an empty volume.
      - ${MUSTER_POLICY_DIR:-policy}:/policy:ro

  status-service:
    <<: *service
    build: {context: ., dockerfile: docker/Dockerfile, target: service, args: {MODULE: status-service}}
    environment:
      <<: *settings
      MUSTER_DB_URL: jdbc:postgresql://postgres:5432/status?prepareThreshold=5
      MUSTER_DB_USER: status
      MUSTER_DB_PASSWORD_FILE: /secrets/status/secret
      MUSTER_POLICY_FILE: /policy/policy.yaml
    volumes:
      - token:/secrets/token:ro
      - *tokens
      - *access
      - status-password:/secrets/status:ro
      - ${MUSTER_POLICY_DIR:-policy}:/policy:ro

  # `docker compose run --rm cli status`. It sees the files of the folder that you run that in.
  cli:
    <<: *ours
    profiles: [cli]
    build: {context: ., dockerfile: docker/Dockerfile, target: cli}
    user: *reader
    cap_drop: [ALL]
    environment:
      MUSTER_URL: http://request-service:8080
    volumes: ["token:/secrets/token:ro", "${PWD:-.}:/work:ro"]

  simulator:
    <<: [*long-running, *ours]
    build: {context: ., dockerfile: docker/Dockerfile, target: simulator}
    command: [--host, 0.0.0.0, --port, "8090", --advertise, simulator, --dir, /simulator]
    volumes:
      - simulator:/simulator
      - sim-aws:/simulator/aws
      - sim-azure:/simulator/azure
      - sim-openstack:/simulator/openstack
      - sim-maas:/simulator/maas
    ports: ["127.0.0.1:${MUSTER_SIMULATOR_PORT:-8090}:8090"]
    healthcheck:
      <<: *patient-check
      test: [CMD, answers-ok, "8090", /health]

  kafka:
    <<: *long-running
    image: apache/kafka:4.1.2
    stop_grace_period: 30s
    environment:
      KAFKA_HEAP_OPTS: -Xmx512m
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_NODE_ID: "1"
      KAFKA_LISTENERS: INSIDE://:9092,HOST://:9094,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,HOST://127.0.0.1:${MUSTER_KAFKA_PORT:-8084}
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_MESSAGE_MAX_BYTES: "16777216"
      # With no replica to fall back on, a write is safe only once it is on the disk.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: "1"
      KAFKA_BROKER_SESSION_TIMEOUT_MS: "4000"
      KAFKA_BROKER_HEARTBEAT_INTERVAL_MS: "1500"
      KAFKA_METADATA_MAX_IDLE_INTERVAL_MS: "0"
      KAFKA_NUM_NETWORK_THREADS: "1"
      KAFKA_NUM_IO_THREADS: "2"
      KAFKA_GROUP_COORDINATOR_THREADS: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE: "8388608"
    volumes:
      - kafka:/var/lib/kafka/data
      # The image declares these two, and each `down` would otherwise leave a nameless volume for them.
      - kafka-secrets:/etc/kafka/secrets
      - kafka-config:/mnt/shared/config
    ports: ["127.0.0.1:${MUSTER_KAFKA_PORT:-8084}:9094"]
    healthcheck:
      <<: *patient-check
      # The broker opens its port last, once it has recovered its logs.
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/9092"]

  postgres:
    <<: [*long-running, *ours]
    build: {context: ., dockerfile: docker/Dockerfile, target: postgres}
    command: [postgres, -c, fsync=on, -c, synchronous_commit=on, -c, max_connections=250]
    stop_grace_period: 30s
    # The group that may read the passwords.
    group_add: ["10001"]
    environment:
      POSTGRES_PASSWORD_FILE: /secrets/postgres/secret
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --auth-host=scram-sha-256
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-password:/secrets/postgres:ro
      - request-password:/secrets/request:ro
      - provisioner-password:/secrets/provisioner:ro
      - classifier-password:/secrets/classifier:ro
      - status-password:/secrets/status:ro
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      <<: *patient-check
      # Over TCP, since the server that runs during the first start listens only on a socket file.
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1]

  # Runs once before the rest. A secret has a volume of its own, so that a service can mount only what it needs.
  secrets:
    <<: *ours
    build: {context: ., dockerfile: docker/Dockerfile, target: secrets}
    cap_drop: [ALL]
    network_mode: none
    volumes:
      - token:/secrets/token
      - key:/secrets/key
      - postgres-password:/secrets/postgres
      - request-password:/secrets/request
      - provisioner-password:/secrets/provisioner
      - classifier-password:/secrets/classifier
      - status-password:/secrets/status

volumes:
  kafka:
  kafka-secrets:
  kafka-config:
  last-folders:
  postgres:
  simulator:
  policy:
  sim-aws:
  sim-azure:
  sim-openstack:
  sim-maas:
  token:
  tokens:
  oidc:
  access:
  notify:
  key:
  postgres-password:
  request-password:
  provisioner-password:
  classifier-password:
  status-password:
