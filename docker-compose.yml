# Neo4j, the dashboard and the scheduler. See docs/servers.md.
# There are no default passwords: set the two below, in the environment or in a .env file.

x-database: &database
  CITELOOM_NEO4J_URI: bolt://neo4j:7687
  CITELOOM_NEO4J_USER: neo4j
  CITELOOM_NEO4J_PASSWORD: ${CITELOOM_NEO4J_PASSWORD:?set it to 8 or more characters, with no slash}

x-citeloom: &citeloom
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    neo4j:
      condition: service_healthy
  environment:
    <<: *database
    CITELOOM_APP_PASSWORD: ${CITELOOM_APP_PASSWORD:?set the password of the dashboard}
    CITELOOM_OPENALEX_KEY: ${CITELOOM_OPENALEX_KEY:-}
    CITELOOM_DASK: ${CITELOOM_DASK:-}
  volumes:
    - workspace:/workspace
    - type: bind
      source: ${CITELOOM_INBOX:-./inbox}
      target: /inbox
      read_only: true
      bind:
        create_host_path: false # Docker would make it as root, and you could put nothing in it.

# Dask runs whatever it is sent, so it publishes no port. Only its workers get the password.
x-dask: &dask
  build: .
  init: true
  restart: unless-stopped
  profiles: [dask]
  entrypoint: [dask]

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      # The image turns nearly every NEO4J_* variable into a setting, and stops at an unknown one.
      NEO4J_AUTH: neo4j/${CITELOOM_NEO4J_PASSWORD:?set it to 8 or more characters, with no slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_server_memory_pagecache_size: ${CITELOOM_PAGE_CACHE:-1g}
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      # Needs no password, so that after a change in .env the dashboard starts and can explain.
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/7687"]
      interval: 15s
      timeout: 15s
      retries: 10
      start_period: 30s

  dashboard:
    <<: *citeloom
    command: [app, --address, 0.0.0.0, --port, "8501", --no-browser]
    ports:
      - 127.0.0.1:8501:8501
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8501/_stcore/health")
      interval: 15s
      timeout: 10s
      start_period: 30s

  scheduler:
    <<: *citeloom
    command:
      - schedule
      - --cron
      - ${CITELOOM_CRON:-0 3 * * *}
      - --timezone
      - ${CITELOOM_TIMEZONE:-UTC}
      - --watch
      - /inbox
    healthcheck:
      test: [CMD, citeloom, status]
      interval: 60s
      timeout: 30s

  dask-scheduler:
    <<: *dask
    command: [scheduler, --no-dashboard]

  dask-worker:
    <<: *dask
    command: [worker, "tcp://dask-scheduler:8786", --nworkers, "-1", --nthreads, "1", --no-dashboard]
    environment: *database
    depends_on: [dask-scheduler]

volumes:
  neo4j:
  workspace:
