# packaging/build.py puts this file beside the Linux binary, in dist/container.
FROM debian:bookworm-slim

# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /state --create-home frontdoor
COPY frontdoor /usr/local/bin/frontdoor

USER 10001:10001
ENV FRONTDOOR_HOME=/state
WORKDIR /project
EXPOSE 8770
ENTRYPOINT ["frontdoor"]
CMD ["mock", "serve", "--host", "0.0.0.0"]
