# Weir's Debian package on Debian, for use with a Kafka and a database elsewhere.
#   scripts/package && docker build -f deploy/Dockerfile -t weir:0.1.0 dist
FROM debian:12.11-slim

ARG VERSION=0.1.0
# The user is made first, so that its number is fixed for volumes and for runAsNonRoot.
RUN --mount=type=bind,source=weir_${VERSION}_all.deb,target=/tmp/weir.deb \
    groupadd --gid 10001 weir \
    && useradd --uid 10001 --gid weir --home-dir /var/lib/weir --shell /usr/sbin/nologin weir \
    && mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        /tmp/weir.deb systemd-standalone-sysusers curl infiniband-diags \
    && rm -rf /var/lib/apt/lists/*

# The JVM would take only a quarter of the container's memory.
ENV LANG=C.UTF-8 WEIR_CONFIG=/etc/weir/weir.conf WEIR_JAVA_OPTIONS=-XX:MaxRAMPercentage=70
USER 10001:10001
WORKDIR /var/lib/weir
VOLUME /var/lib/weir
EXPOSE 8080
ENTRYPOINT ["weir"]
CMD ["--help"]
