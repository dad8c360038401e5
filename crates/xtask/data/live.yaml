apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    argocd.argoproj.io/tracking-id: shop:apps/Deployment:shop/NAME
    deployment.kubernetes.io/revision: "7"
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"shop:apps/Deployment:shop/NAME"},"labels":{"app":"NAME","app.kubernetes.io/part-of":"shop"},"name":"NAME","namespace":"shop"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"NAME"}},"template":{"metadata":{"labels":{"app":"NAME"}},"spec":{"containers":[{"env":[{"name":"LOG_LEVEL","value":"info"}],"image":"registry.example.com/NAME:2.4.1","name":"app","ports":[{"containerPort":8080,"name":"http"}],"resources":{"requests":{"cpu":"250m","memory":"256Mi"}}},{"image":"registry.example.com/proxy:1.21","name":"sidecar"}],"serviceAccountName":"NAME"}}}}
  creationTimestamp: "2026-03-01T08:00:00Z"
  generation: 7
  labels:
    app: NAME
    app.kubernetes.io/part-of: shop
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:argocd.argoproj.io/tracking-id: {}
          f:kubectl.kubernetes.io/last-applied-configuration: {}
        f:labels:
          .: {}
          f:app: {}
          f:app.kubernetes.io/part-of: {}
      f:spec:
        f:selector: {}
        f:template:
          f:metadata:
            f:labels:
              .: {}
              f:app: {}
          f:spec:
            f:containers:
              k:{"name":"app"}:
                .: {}
                f:env:
                  .: {}
                  k:{"name":"LOG_LEVEL"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                f:image: {}
                f:name: {}
                f:ports:
                  .: {}
                  k:{"containerPort":8080,"protocol":"TCP"}:
                    .: {}
                    f:containerPort: {}
                    f:name: {}
                f:resources:
                  .: {}
                  f:requests:
                    .: {}
                    f:cpu: {}
                    f:memory: {}
              k:{"name":"sidecar"}:
                .: {}
                f:name: {}
            f:serviceAccountName: {}
    manager: argocd-controller
    operation: Update
    time: "2026-03-01T08:00:00Z"
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:replicas: {}
    manager: kube-controller-manager
    operation: Update
    subresource: scale
    time: "2026-03-02T09:30:00Z"
  name: NAME
  namespace: shop
  resourceVersion: "48213"
  uid: 5b1f6c1e-8a77-4c5b-9d0e-3f2a1c4b6d7e
spec:
  progressDeadlineSeconds: 600
  replicas: 5
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: NAME
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: NAME
    spec:
      containers:
      - env:
        - name: LOG_LEVEL
          value: LEVEL_IN_USE
        image: registry.example.com/NAME:2.4.1
        imagePullPolicy: IfNotPresent
        name: app
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        resources:
          requests:
            cpu: 250m
            memory: 256Mi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      - image: registry.example.com/proxy:1.22
        imagePullPolicy: IfNotPresent
        name: sidecar
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      serviceAccount: NAME
      serviceAccountName: NAME
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 5
  observedGeneration: 7
  readyReplicas: 5
  replicas: 5
  updatedReplicas: 5
