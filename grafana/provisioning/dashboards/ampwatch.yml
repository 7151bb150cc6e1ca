apiVersion: 1
providers:
  - name: AmpWatch
    folder: AmpWatch
    type: file
    options: {path: /etc/grafana/dashboards}
