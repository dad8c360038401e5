version: 1
title: Every add-on on every edge cluster
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationSet
  metadata:
    name: add-ons
  spec:
    goTemplate: true
    goTemplateOptions: [missingkey=error]
    generators:
      - matrix:
          generators:
            - clusters:
                selector:
                  matchLabels: {tier: edge}
            - git:
                repoURL: https://git.example.com/add-ons.git
                revision: main
                directories:
                  - path: add-ons/*
                  - {path: add-ons/retired, exclude: true}
    template:
      metadata:
        name: "{{ .name }}-{{ .path.basename }}"
      spec:
        project: platform
        source:
          repoURL: https://git.example.com/add-ons.git
          targetRevision: main
          path: "{{ .path.path }}"
        destination:
          server: "{{ .server }}"
          namespace: "{{ .path.basename }}"
desired: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
  data:
    logLevel: info
live: |
  # Nothing is live yet.
  {apiVersion: v1, kind: List, items: []}
repository:
  directories: [add-ons/ingress, add-ons/logging, add-ons/retired]
  clusters:
    - {name: lisbon, server: "https://lisbon.example.com", labels: {tier: edge}}
    - {name: oslo, server: "https://oslo.example.com", labels: {tier: edge}}
    - {name: hub, server: "https://hub.example.com", labels: {tier: core}}
application: lisbon-ingress
expect:
  status: OutOfSync
