dataDir: ./data
consoleUrl: https://ampwatch.example.com
http: {host: 127.0.0.1, port: 8470, password: "${SECRET}"}
metrics: {maxTables: 50}
kafka:
  bootstrapServers: [kafka.example.com:9093]
  topicPrefix: dba.
  replicationFactor: 3
  properties: {security.protocol: SSL}
  schemaRegistryUrl: https://registry.example.com
  schemaRegistry: {user: ampwatch, password: "${SECRET}", register: false}
systems:
  - name: prod
    softLimitPercent: 10
    randomAmpSampling: A
    timeZone: Europe/Paris
    batchUsers: ["ETL_*", LOADER]
    teradata:
      url: jdbc:teradata://td.example.com
      user: ampwatch
      password: ${SECRET}
thresholds:
  - {nearPercent: 85}
  - {system: prod, database: "ARCHIVE_*", kind: perm, ignore: true}
receivers:
  - {name: pager, type: pagerduty, routingKey: "${SECRET}"}
  - {name: chat, type: slack, url: "https://chat.example.com/${SECRET}"}
  - {name: mail, type: email, host: smtp.example.com, from: ampwatch@example.com, to: [dba@example.com]}
routes:
  - {receivers: [pager], system: prod, rule: space-limit}
  - {receivers: [chat, mail], severity: [info, warning]}
maintenance:
  - {days: [sat], from: "22:00", to: "04:00", timeZone: Europe/Paris, system: prod}
digest: {at: "08:00", timeZone: Europe/Paris}
heartbeat: {url: "https://watchdog.example.com/${SECRET}"}
