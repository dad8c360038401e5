version: 1
rules: /data/leader
live: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: state
  data:
    leader: scheduler-2
