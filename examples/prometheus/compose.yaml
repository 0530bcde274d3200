# For a Prometheus on the network of Docker Compose, `muster_default`, where only request-service has a published port.
rule_files: [alerts.yaml]

scrape_configs:
  - job_name: muster
    scrape_interval: 30s
    metrics_path: /q/metrics
    authorization:
      credentials_file: token  # a read-only token, beside this file
    static_configs:
      - {targets: ["request-service:8080"], labels: {service: request-service}}
      - {targets: ["status-service:8080"], labels: {service: status-service}}
      - {targets: ["classifier-service:8080"], labels: {service: classifier-service}}
      - targets: ["provisioner-aws:8080", "provisioner-azure:8080", "provisioner-openstack:8080", "provisioner-maas:8080"]
        labels: {service: provisioner-service}
