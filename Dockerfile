# Any Debian whose python3 is 3.11 or later.
ARG BASE=debian:trixie-slim

FROM ${BASE} AS runtime
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3 \
    && rm -rf /var/lib/apt/lists/*
ENV PATH=/opt/kingcell/bin:$PATH

FROM runtime AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates gcc python3-dev python3-venv \
    && python3 -m venv /opt/kingcell
WORKDIR /source
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml setup.py README.md ./
COPY service service
# Without isolation, pip builds with the pinned Cython and setuptools that were installed above.
# A failed compile does not fail the install, so the last line checks for it.
RUN pip install --no-cache-dir --no-deps --no-build-isolation --check-build-dependencies . \
    && pip check \
    && pip uninstall --yes pip setuptools \
    && python -c "from kingcell.solver import COMPILED; assert COMPILED"

FROM runtime
COPY --from=build /opt/kingcell /opt/kingcell
USER 65534:65534
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT') or 8000)); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["kingcell"]
CMD ["serve", "--host", "0.0.0.0"]
