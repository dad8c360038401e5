version: 1
title: "OpenShift AI: the operator and its retries"
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: openshift-ai-operators
  spec:
    destination:
      namespace: redhat-ods-operator
    syncPolicy:
      automated:
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
        - CreateNamespace=true
        - RespectIgnoreDifferences=true
      retry:
        limit: 5
        backoff:
          duration: 30s
          factor: 2
          maxDuration: 5m
    ignoreDifferences:
      - group: operators.coreos.com
        kind: Subscription
        jsonPointers:
          # Its controller writes the status.
          - /status
          # Only the first install reads this version.
          - /spec/startingCSV
desired: |
  apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata:
    name: rhods-operator
    namespace: redhat-ods-operator
  spec:
    name: rhods-operator
    channel: stable
    source: redhat-operators
    sourceNamespace: openshift-marketplace
    startingCSV: rhods-operator.2.19.0
live: |
  apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata:
    name: rhods-operator
    namespace: redhat-ods-operator
    annotations:
      argocd.argoproj.io/tracking-id: openshift-ai-operators:operators.coreos.com/Subscription:redhat-ods-operator/rhods-operator
  spec:
    name: rhods-operator
    channel: stable
    source: redhat-operators
    sourceNamespace: openshift-marketplace
    startingCSV: rhods-operator.2.19.0
  status:
    state: AtLatestKnown
strings:
  - {text: "startingCSV", expect: erased}
  - {text: "channel: stable", expect: kept}
expect:
  status: Synced
  findings: [redundant-rule]
