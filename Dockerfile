FROM python:3.13-slim AS build
WORKDIR /src
COPY requirements/runtime.txt requirements/
RUN python -m venv /opt/blackjack \
    && /opt/blackjack/bin/pip install --no-cache-dir --requirement requirements/runtime.txt
COPY pyproject.toml README.md ./
COPY service service
COPY schemas schemas
COPY client client
RUN /opt/blackjack/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
COPY --from=build /opt/blackjack /opt/blackjack
ENV PATH=/opt/blackjack/bin:$PATH
USER 10001:10001
EXPOSE 8000
# Process 1 is the container's command, which may have a --port.
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s \
    CMD ["python", "-m", "blackjack_service.server.health_check", "/proc/1/cmdline"]
# In exec form, so that SIGTERM reaches the server and it stops gracefully.
CMD ["blackjack", "serve", "--host", "0.0.0.0"]
