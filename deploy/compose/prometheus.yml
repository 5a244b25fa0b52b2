# For docker-compose.yml, which mounts ../prometheus/alerts.yml beside this file.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: spotbatch
    authorization:
      credentials_file: /run/secrets/metrics-token
    # A service's name has an address for each of its containers, so this follows `--scale`.
    dns_sd_configs:
      - names: [coordinator, scheduler, worker]
        type: A
        port: 7420
        refresh_interval: 10s
