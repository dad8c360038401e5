version: 1
title: A DataScienceCluster's components
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: ai-platform
  spec:
    ignoreDifferences:
      - group: datasciencecluster.opendatahub.io
        kind: DataScienceCluster
        jsonPointers:
          # The operator fills in the serving settings.
          - /spec/components/kserve/serving
          # The operator sets the namespace. Too wide:
          # switching workbenches off goes unseen too.
          - /spec/components/workbenches
live: |
  apiVersion: datasciencecluster.opendatahub.io/v1
  kind: DataScienceCluster
  metadata:
    name: default-dsc
  spec:
    components:
      dashboard:
        managementState: Managed
      kserve:
        managementState: Managed
        serving:
          name: knative-serving
          ingressGateway:
            certificate:
              type: OpenshiftDefaultIngress
      ray:
        managementState: Managed
      workbenches:
        managementState: Removed
        workbenchNamespace: rhods-notebooks
  status:
    phase: Ready
strings:
  - text: knative-serving
    expect: erased
  - text: rhods-notebooks
    expect: erased
  - text: "managementState: Removed"
    expect: erased
  - text: "managementState: Managed"
    expect: kept
