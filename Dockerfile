# This image's Python is built with PGO and LTO, which lower the CPU cost of a move.
FROM python:3.11-slim AS build
COPY . /src
RUN python -m venv /opt/rapsheet \
 && /opt/rapsheet/bin/pip install --no-cache-dir --constraint /src/constraints.txt '/src[otel]'

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --create-home rapsheet
COPY --from=build /opt/rapsheet /opt/rapsheet
# A number, so that Kubernetes can tell that it is not root.
USER 10001
WORKDIR /home/rapsheet
# A volume that is mounted on the data directory takes its owner from here.
RUN mkdir --mode 700 .rapsheet
ENV PATH=/opt/rapsheet/bin:$PATH RAPSHEET_HOST=0.0.0.0
EXPOSE 50051 8080
HEALTHCHECK --interval=5s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:%d/readyz' % int(os.getenv('RAPSHEET_HTTP_PORT') or 8080))"]
ENTRYPOINT ["rapsheet"]
CMD ["serve"]
