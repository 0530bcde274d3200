# Stand-ins for the four base images, for a machine that can pull none. `run` builds them. Each has only what Muster uses
# of the real one.

FROM debian-stand-in AS jre

FROM debian-stand-in AS maven
# The engine has no network, so the build takes everything from a copy of the local repository.
COPY repository /repository
ENV MAVEN_OPTS=-Dmaven.repo.local=/repository
COPY maven /opt/maven
RUN printf '#!/bin/sh\nexec /opt/maven/bin/mvn --offline "$@"\n' >/usr/local/bin/mvn && chmod 755 /usr/local/bin/mvn

FROM debian-stand-in AS postgres
RUN ln -s /usr/lib/postgresql/*/bin/* /usr/local/bin/ \
    && install -d -o postgres -g postgres -m 700 /var/lib/postgresql/data \
    && install -d -o postgres -g postgres /var/run/postgresql /docker-entrypoint-initdb.d
COPY postgres.sh /usr/local/bin/entry
ENV PGDATA=/var/lib/postgresql/data
VOLUME /var/lib/postgresql/data
STOPSIGNAL SIGINT
ENTRYPOINT ["entry"]

FROM debian-stand-in AS kafka
RUN useradd --uid 1000 appuser && install -d -o appuser /var/lib/kafka/data /etc/kafka/secrets /mnt/shared/config
COPY kafka /opt/kafka
COPY kafka.sh /usr/local/bin/entry
USER appuser
VOLUME ["/etc/kafka/secrets", "/var/lib/kafka/data", "/mnt/shared/config"]
CMD ["entry"]
