version: 1
title: "Frozen: é 😀"
rules: |
  # The HPA.
  jsonPointers: [/spec/replicas]
live: |
  apiVersion: apps/v1
  kind: Deployment
  spec: {replicas: 7}
desired: |
  apiVersion: apps/v1
  kind: Deployment
  spec: {replicas: 2}
crds: |
  # None.
strings:
  - text: "replicas: 7"
    expect: erased
  - kind
expect:
  status: Synced
  findings: [no-reason]
  noFindings: [list-position]
syncWaves: {ingress: 40}
repository:
  directories: [apps/shop]
later: {key: true}
