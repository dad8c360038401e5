# For each kind, and under "*" for all, the fields that the API server or Kubernetes' own controllers write and that
# manifests in Git do not. A key with no value stands for that whole field. In a list, a key is an item's name, or a
# string item itself. A key that ends in * stands for all that start so. "KIND with FIELD" is for the objects
# that have this top-level field.
"*":
  status:
  metadata:
    creationTimestamp:
    deletionGracePeriodSeconds:
    deletionTimestamp:
    generation:
    ownerReferences:
    resourceVersion:
    selfLink:
    uid:
    annotations:
      argocd.argoproj.io/installation-id:
    finalizers:
      foregroundDeletion:
      orphan:
      external-attacher/*:
      external-provisioner.volume.kubernetes.io/*:
      kubernetes.io/*:
      service.kubernetes.io/*:
      customresourcecleanup.apiextensions.k8s.io:
      batch.kubernetes.io/*:
ClusterRole with aggregationRule:
  rules:
DaemonSet:
  metadata: {annotations: {deprecated.daemonset.template.generation: }}
  spec: {template: &restarted {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: }}}}
Deployment:
  metadata: {annotations: {deployment.kubernetes.io/revision: }}
  spec: {template: *restarted}
StatefulSet:
  spec: {template: *restarted}
Job:
  metadata:
    labels: &job-labels {batch.kubernetes.io/*: , controller-uid: , job-name: }
  spec:
    selector:
    template: {metadata: {labels: *job-labels}}
Namespace:
  metadata:
    annotations: {openshift.io/sa.scc.*: }
    labels: {kubernetes.io/metadata.name: }
  spec: {finalizers: }
PersistentVolume:
  metadata: {annotations: {pv.kubernetes.io/*: }}
  spec: {claimRef: }
PersistentVolumeClaim:
  metadata: {annotations: {pv.kubernetes.io/*: , volume.beta.kubernetes.io/storage-provisioner: , volume.kubernetes.io/*: }}
  spec: {storageClassName: , volumeName: }
Pod:
  spec: {nodeName: , preemptionPolicy: , priority: }
Service:
  spec:
    clusterIP:
    # Real addresses are left out on purpose. Git pins them, or a rule is respected, often enough for Argo CD to own them.
    clusterIPs: {None: }
    healthCheckNodePort:
    ipFamilies:
    ipFamilyPolicy:
    ports: {"*": {nodePort: }}
ServiceAccount:
  secrets:
