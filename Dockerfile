# Any Debian image with Python 3.11 or later and its venv module will do.
ARG BASE_IMAGE=python:3.15-slim

FROM ${BASE_IMAGE} AS build
RUN python3 -m venv /opt/kermesse
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY service service
RUN /opt/kermesse/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]" \
    && /opt/kermesse/bin/pip uninstall --yes pip setuptools

FROM ${BASE_IMAGE}
# A new volume takes its owner from this folder.
RUN groupadd --gid 10001 kermesse \
    && useradd --uid 10001 --gid 10001 --no-log-init --home-dir /data kermesse \
    && install --directory --owner kermesse --group kermesse /data
COPY --from=build /opt/kermesse /opt/kermesse
ENV PATH=/opt/kermesse/bin:$PATH KERMESSE_DATA_DIR=/data
# By number, so that an orchestrator can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Not urllib, which would send the check to any http_proxy that Docker passes in.
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s CMD ["python3", "-c", "\
import http.client, sys; \
server = http.client.HTTPConnection('127.0.0.1', 8000, timeout=8); \
server.request('GET', '/health'); \
sys.exit(server.getresponse().status != 200)"]
# No shell in between: SIGTERM must reach the server, which then saves score.txt.
ENTRYPOINT ["kermesse"]
CMD ["serve", "--host", "0.0.0.0"]
