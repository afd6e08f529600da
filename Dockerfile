ARG BASE=python:3.12-slim

FROM ${BASE} AS build
ARG EXTRAS=server,polish
COPY . /src
RUN python -m venv /opt/senseline && /opt/senseline/bin/pip install --no-cache-dir "/src[${EXTRAS}]"

FROM ${BASE}
RUN useradd --create-home --uid 10001 senseline && install -d -o senseline /home/senseline/.cache
COPY --from=build /opt/senseline /opt/senseline
# Kernels are compiled for the processor that runs them, into a folder that Compose keeps as a volume.
ENV PATH=/opt/senseline/bin:$PATH NUMBA_CACHE_DIR=/home/senseline/.cache/numba
ENV SENSELINE_REQUIRE_KEY=1
USER senseline
WORKDIR /home/senseline
EXPOSE 8000
CMD ["senseline", "serve", "--host", "0.0.0.0"]
