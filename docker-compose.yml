# The whole stack on one machine: docker compose up --build
# Every port is on loopback. There is no default password: put AMPWATCH_PASSWORD in .env, as docs/deploying.md shows.

x-ampwatch: &ampwatch
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  environment:
    KAFKA_SERVERS: kafka:9092
    SCHEMA_REGISTRY_URL: http://registry:8081
    HTTP_HOST: 0.0.0.0
    HTTP_PORT: "8470"
    AMPWATCH_PASSWORD: &password ${AMPWATCH_PASSWORD:?put it in .env, as docs/deploying.md shows}
  depends_on:
    kafka: {condition: service_healthy}
    registry: {condition: service_healthy}
  healthcheck:
    test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/8470 && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q '^ready' <&3"]
    interval: 10s
    start_period: 60s

services:
  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "localhost:9092"]
      interval: 15s
      start_period: 60s

  registry:
    image: confluentinc/cp-schema-registry:8.0.0
    restart: unless-stopped
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: kafka:9092
    depends_on:
      kafka: {condition: service_healthy}
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/8081"]
      interval: 10s
      start_period: 60s

  streams:
    <<: *ampwatch
    command: [run, --roles, "streams,console", --config, /etc/ampwatch/compose.yaml]
    ports: ["127.0.0.1:8470:8470"]
    volumes: ["./deploy:/etc/ampwatch:ro", "streams:/data"]

  sink:
    <<: *ampwatch
    command: [run, --roles, sink, --config, /etc/ampwatch/compose.yaml]
    volumes: ["./deploy:/etc/ampwatch:ro", "sink:/data"]

  collector:
    <<: *ampwatch
    command: [run, --roles, collector, --simulate, --config, /etc/ampwatch/compose.yaml]
    volumes: ["./deploy:/etc/ampwatch:ro", "collector:/data"]

  # It publishes no port, since it would show what the password guards. Query it through Grafana's Explore.
  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    environment:
      AMPWATCH_PASSWORD: *password
    # Prometheus takes a password from a file, but not from its environment.
    entrypoint:
      - sh
      - -c
      - >-
        umask 077 && printf %s "$$AMPWATCH_PASSWORD" >/tmp/ampwatch-password &&
        exec prometheus --config.file=/etc/prometheus/prometheus.yml --storage.tsdb.path=/prometheus
    volumes: ["./grafana/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]
      interval: 10s

  # It publishes no port, since whoever reaches it can silence its alerts.
  alertmanager:
    image: prom/alertmanager:v0.28.1
    restart: unless-stopped
    volumes: ["./grafana/alertmanager:/etc/alertmanager:ro", "./deploy:/etc/ampwatch:ro", "alertmanager:/alertmanager"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:9093/-/ready"]
      interval: 10s

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_USER: ampwatch
      GF_SECURITY_ADMIN_PASSWORD: *password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/overview.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]
      interval: 10s

volumes:
  kafka:
  streams:
  sink:
  collector:
  prometheus:
  alertmanager:
  grafana:
