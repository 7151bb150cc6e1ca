global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files: [rules.yml]

scrape_configs:
  # Each instance has its own part of the metrics, so list them all. These are those of docker-compose.yml.
  - job_name: ampwatch
    static_configs:
      - targets: ["streams:8470", "sink:8470", "collector:8470"]
