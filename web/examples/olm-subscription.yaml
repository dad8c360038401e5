version: 1
title: An OLM Subscription
rules: |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: argocd-cm
    namespace: argocd
  data:
    resource.customizations.ignoreDifferences.operators.coreos.com_Subscription: |
      jsonPointers:
        # Only the first install reads this version.
        - /spec/startingCSV
      jqPathExpressions:
        # OLM labels each Subscription that it adopts.
        - .metadata.labels["operators.coreos.com/rhods-operator.redhat-ods-operator"]
live: |
  apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata:
    name: rhods-operator
    namespace: redhat-ods-operator
    labels:
      operators.coreos.com/rhods-operator.redhat-ods-operator: ""
      team: platform
  spec:
    name: rhods-operator
    channel: stable
    installPlanApproval: Manual
    source: redhat-operators
    sourceNamespace: openshift-marketplace
    startingCSV: rhods-operator.2.16.0
  status:
    currentCSV: rhods-operator.2.19.0
    installedCSV: rhods-operator.2.19.0
    state: AtLatestKnown
strings:
  - text: startingCSV
    expect: erased
  - text: operators.coreos.com/rhods
    expect: erased
  - text: installedCSV
    expect: erased
  - text: "channel: stable"
    expect: kept
  - text: "installPlanApproval: Manual"
    expect: kept
