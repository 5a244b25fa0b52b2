# Scrapes one of each service on this machine. For other machines, see docs/monitoring.md.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: spotbatch
    static_configs:
      - targets:
          - 127.0.0.1:7420 # spotbatch coordinator
          - 127.0.0.1:7421 # spotbatch scheduler --port 7421
          - 127.0.0.1:7422 # spotbatch worker TASKS --port 7422
