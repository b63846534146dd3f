# The full image has a compiler, which openTSNE needs on ARM, where it has no wheel.
FROM python:3.11 AS build
COPY . /source
RUN python -m venv /opt/citeloom && /opt/citeloom/bin/pip install --no-cache-dir "/source[dask]"

FROM python:3.11-slim
# OpenMP's runtime, for what was compiled above.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -r /var/lib/apt/lists/* \
    && useradd --create-home citeloom \
    && install --directory --owner citeloom /workspace
COPY --from=build /opt/citeloom /opt/citeloom
USER citeloom
WORKDIR /home/citeloom
ENV PATH=/opt/citeloom/bin:$PATH CITELOOM_WORKSPACE=/workspace
ENTRYPOINT ["citeloom"]
CMD ["app", "--address", "0.0.0.0", "--port", "8501", "--no-browser"]
