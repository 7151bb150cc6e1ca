# A starting point. As it stands, AmpWatch runs its own broker, waits for imports, and logs its alerts.
# Check any change with: ampwatch doctor --config ampwatch.yaml

dataDir: ./data
http: {port: 8470}

# systems:
#   - name: prod
#     softLimitPercent: 0        # GlobalSpaceSoftLimitPercent of DBS Control
#     timeZone: Europe/Paris
#     batchUsers: ["ETL_*"]      # only their spool and temp page
#     teradata:
#       url: jdbc:teradata://td.example.com/SSLMODE=VERIFY-FULL
#       user: ampwatch
#       password: ${file:/etc/ampwatch/teradata.secret}
#       driverJar: /etc/ampwatch/terajdbc.jar

# receivers:
#   - {name: pager, type: pagerduty, routingKey: "${file:/etc/ampwatch/pagerduty.secret}"}
#   - {name: chat, type: slack, url: "${file:/etc/ampwatch/slack.secret}"}
