# Scrapes a stack that `muster up` runs on its default ports. See docs/guides/monitoring.md.
rule_files: [alerts.yaml]

scrape_configs:
  - job_name: muster
    scrape_interval: 30s
    metrics_path: /q/metrics
    authorization:
      credentials_file: token  # a read-only token, beside this file
    static_configs:
      - {targets: ["127.0.0.1:8080"], labels: {service: request-service}}
      - {targets: ["127.0.0.1:8081"], labels: {service: status-service}}
      - {targets: ["127.0.0.1:8082"], labels: {service: provisioner-service}}
      - {targets: ["127.0.0.1:8083"], labels: {service: classifier-service}}
