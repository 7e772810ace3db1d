# A worker. `--target app` gives the image of the Home Assistant app.
FROM python:3.13-slim-trixie AS build
COPY pyproject.toml README.md LICENSE /source/
COPY custom_components/activity_comfort/core /source/custom_components/activity_comfort/core
# From 2.4 on, numpy needs x86-64-v2, which Proxmox's default processor lacks.
RUN python -m venv /opt/activity-comfort \
    && /opt/activity-comfort/bin/pip install --no-cache-dir /source "numpy<2.4"

FROM python:3.13-slim-trixie AS base
COPY --from=build /opt/activity-comfort /opt/activity-comfort
ENV PATH=/opt/activity-comfort/bin:$PATH \
    XDG_STATE_HOME=/data \
    XDG_CACHE_HOME=/data/cache \
    MALLOC_ARENA_MAX=1
EXPOSE 8470

# The Supervisor mounts /data for root alone. Home Assistant shares the processor, and comes first.
FROM base AS app
LABEL io.hass.type=addon
ENTRYPOINT ["nice", "activity-comfort", "serve"]

FROM base AS worker
RUN useradd --uid 8470 --groups video worker && install -d -o worker -m 700 /data
USER worker
VOLUME /data
ENTRYPOINT ["activity-comfort"]
CMD ["serve"]
