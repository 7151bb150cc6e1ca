# The job in PromQL, written to be cheap: only three of the seven rules read the series of each AMP.
groups:
  - name: space
    rules:
      - record: space:hottest:bytes
        expr: max without (amp) (amp_used_bytes)
      - record: space:used:bytes
        expr: sum without (amp) (amp_used_bytes)
      - record: space:skew:ratio
        expr: 1 - space:used:bytes / space_amps / space:hottest:bytes
      - alert: AmpNearLimit
        expr: space:hottest:bytes / space_amp_limit_bytes >= 0.9
      - alert: GlobalNearLimit
        expr: space:used:bytes / space_limit_bytes >= 0.9
      - alert: Forecast
        expr: predict_linear(space:hottest:bytes[30m], 3600) >= space_amp_limit_bytes
      - alert: SystemSpace
        expr: >-
          sum by (system, amp) (amp_used_bytes)
          / on (system) group_left sum by (system) (space_amp_limit_bytes{kind="perm"}) >= 0.8
