# Every image of docker-compose.yml that is ours. The context is the root of the checkout.

FROM maven:3.9.11-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn -B -q package -Dquick -DskipTests -am \
    -pl request-service,provisioner-service,classifier-service,status-service,cloud-simulator,cli

FROM postgres:17.11-bookworm AS postgres
COPY --chmod=755 docker/create-databases.sh /docker-entrypoint-initdb.d/
USER postgres

FROM eclipse-temurin:17.0.17_10-jre-noble AS base
# A new volume takes its owner from the folder that it is mounted on.
RUN groupadd --gid 10001 muster \
    && useradd --uid 10001 --gid muster --no-create-home muster \
    && install -d -o muster -g muster -m 750 /accounts /tokens /secrets/token /secrets/key \
        /simulator /simulator/aws /simulator/azure /simulator/openstack /simulator/maas \
        /secrets/postgres /secrets/request /secrets/provisioner /secrets/classifier /secrets/status \
    && install -d -o muster -g muster -m 770 /last-folders
COPY --chmod=755 docker/answers-ok.sh /usr/local/bin/answers-ok
USER 10001:10001
WORKDIR /app

FROM base AS secrets
COPY --chmod=755 docker/generate-secrets.sh /usr/local/bin/generate-secrets
ENTRYPOINT ["generate-secrets", "/secrets"]

FROM base AS simulator
COPY --from=build /source/cloud-simulator/target/lib lib
COPY --from=build /source/cloud-simulator/target/cloud-simulator.jar .
ENTRYPOINT ["java", "-Xmx512m", "-XX:+ExitOnOutOfMemoryError", "-jar", "cloud-simulator.jar"]

FROM base AS cli
COPY --from=build /source/cli/target/lib lib
COPY --from=build /source/cli/target/muster-cli.jar .
COPY --chmod=755 docker/cli.sh /usr/local/bin/muster
ENV LC_ALL=C.UTF-8
WORKDIR /work
ENTRYPOINT ["muster"]

FROM base AS service
COPY --chmod=755 docker/check-accounts.sh /usr/local/bin/check-accounts
COPY --chmod=755 docker/restore.sh /usr/local/bin/restore
ARG MODULE
COPY --from=build /source/${MODULE}/target/quarkus-app .
ENTRYPOINT ["java", "-Xmx512m", "-XX:+ExitOnOutOfMemoryError", "-jar", "quarkus-run.jar"]
