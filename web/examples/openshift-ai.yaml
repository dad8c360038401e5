version: 1
title: "OpenShift AI: a change in Git is lost"
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: openshift-ai
  spec:
    destination:
      namespace: models
    syncPolicy:
      automated:
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
        - CreateNamespace=true
        - RespectIgnoreDifferences=true
      # For the operators' resources. An app that only installs an operator retries 5 times from 30s, capped at 5m.
      retry:
        limit: 10
        backoff:
          duration: 60s
          factor: 2
          maxDuration: 10m
    ignoreDifferences:
      - group: operators.coreos.com
        kind: Subscription
        jsonPointers:
          # Its controller writes the status.
          - /status
          # Only the first install reads this version.
          - /spec/startingCSV
      - group: serving.kserve.io
        kind: InferenceService
        jsonPointers:
          # Its controller writes the status.
          - /status
          # KServe and the dashboard add annotations.
          - /metadata/annotations
      - group: serving.kserve.io
        kind: ServingRuntime
        jsonPointers:
          # Its controller writes the status.
          - /status
      - group: route.openshift.io
        kind: Route
        jsonPointers:
          # Its controller writes the status.
          - /status
          # The router fills in the host.
          - /spec/host
      - group: nvidia.com
        kind: ClusterPolicy
        jsonPointers:
          # Its controller writes the status.
          - /status
      - group: nfd.openshift.io
        kind: NodeFeatureDiscovery
        jsonPointers:
          # Its controller writes the status.
          - /status
      - group: datasciencecluster.opendatahub.io
        kind: DataScienceCluster
        jsonPointers:
          # Its controller writes the status.
          - /status
          # The operator fills in the settings of dashboard.
          - /spec/components/dashboard
          # The operator fills in the settings of kserve.
          - /spec/components/kserve
          # The operator fills in the settings of ray.
          - /spec/components/ray
          # The operator fills in the settings of workbenches.
          - /spec/components/workbenches
desired: |
  # Git has just turned Ray on.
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
      ray:
        managementState: Managed
      workbenches:
        managementState: Managed
  ---
  apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata:
    name: authorino-operator
    namespace: openshift-operators
  spec:
    name: authorino-operator
    channel: stable
    source: redhat-operators
    sourceNamespace: openshift-marketplace
    startingCSV: authorino-operator.v1.2.1
  ---
  apiVersion: nfd.openshift.io/v1
  kind: NodeFeatureDiscovery
  metadata:
    name: nfd-instance
    namespace: openshift-nfd
  spec:
    operand:
      servicePort: 12000
  ---
  apiVersion: nvidia.com/v1
  kind: ClusterPolicy
  metadata:
    name: gpu-cluster-policy
  spec:
    driver:
      enabled: true
  ---
  apiVersion: serving.kserve.io/v1alpha1
  kind: ServingRuntime
  metadata:
    name: vllm
    namespace: models
  spec:
    containers:
      - name: kserve-container
        image: vllm/vllm-openai:v0.8.5
  ---
  apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  metadata:
    name: chat
    namespace: models
  spec:
    predictor:
      model:
        runtime: vllm
        modelFormat:
          name: vLLM
  ---
  apiVersion: route.openshift.io/v1
  kind: Route
  metadata:
    name: chat
    namespace: models
  spec:
    to:
      kind: Service
      name: chat-predictor
live: |
  apiVersion: datasciencecluster.opendatahub.io/v1
  kind: DataScienceCluster
  metadata:
    name: default-dsc
    annotations:
      argocd.argoproj.io/tracking-id: openshift-ai:datasciencecluster.opendatahub.io/DataScienceCluster:models/default-dsc
    managedFields:
      - manager: argocd-controller
        operation: Apply
        apiVersion: datasciencecluster.opendatahub.io/v1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations: {f:argocd.argoproj.io/tracking-id: {}}
          f:spec:
            f:components:
              f:dashboard: {f:managementState: {}}
              f:kserve: {f:managementState: {}}
              f:ray: {f:managementState: {}}
              f:workbenches: {f:managementState: {}}
  spec:
    components:
      dashboard:
        managementState: Managed
      kserve:
        managementState: Managed
        rawDeploymentServiceConfig: Headless
      ray:
        managementState: Removed
      workbenches:
        managementState: Managed
  status:
    phase: Ready
  ---
  apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata:
    name: authorino-operator
    namespace: openshift-operators
    annotations:
      argocd.argoproj.io/tracking-id: openshift-ai:operators.coreos.com/Subscription:openshift-operators/authorino-operator
  spec:
    name: authorino-operator
    channel: stable
    source: redhat-operators
    sourceNamespace: openshift-marketplace
    startingCSV: authorino-operator.v1.2.1
  status:
    state: AtLatestKnown
  ---
  apiVersion: nfd.openshift.io/v1
  kind: NodeFeatureDiscovery
  metadata:
    name: nfd-instance
    namespace: openshift-nfd
    annotations:
      argocd.argoproj.io/tracking-id: openshift-ai:nfd.openshift.io/NodeFeatureDiscovery:openshift-nfd/nfd-instance
  spec:
    operand:
      servicePort: 12000
  status:
    conditions:
      - {type: Available, status: "True"}
  ---
  apiVersion: nvidia.com/v1
  kind: ClusterPolicy
  metadata:
    name: gpu-cluster-policy
    annotations:
      argocd.argoproj.io/tracking-id: openshift-ai:nvidia.com/ClusterPolicy:models/gpu-cluster-policy
  spec:
    driver:
      enabled: true
  status:
    state: ready
  ---
  apiVersion: serving.kserve.io/v1alpha1
  kind: ServingRuntime
  metadata:
    name: vllm
    namespace: models
    annotations:
      argocd.argoproj.io/tracking-id: openshift-ai:serving.kserve.io/ServingRuntime:models/vllm
  spec:
    containers:
      - name: kserve-container
        image: vllm/vllm-openai:v0.8.5
  status: {}
  ---
  apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  metadata:
    name: chat
    namespace: models
    annotations:
      argocd.argoproj.io/tracking-id: openshift-ai:serving.kserve.io/InferenceService:models/chat
      serving.kserve.io/deploymentMode: RawDeployment
  spec:
    predictor:
      model:
        runtime: vllm
        modelFormat:
          name: vLLM
  status:
    url: https://chat-models.apps.example.com
  ---
  apiVersion: route.openshift.io/v1
  kind: Route
  metadata:
    name: chat
    namespace: models
    annotations:
      argocd.argoproj.io/tracking-id: openshift-ai:route.openshift.io/Route:models/chat
  spec:
    to:
      kind: Service
      name: chat-predictor
    host: chat-models.apps.example.com
  status:
    ingress:
      - routerName: default
strings:
  - {text: "managementState: Removed", expect: erased}
  - {text: "runtime: vllm", expect: kept}
expect:
  status: Synced
  findings: [redundant-rule, git-change-lost]
