# Writes to an API server. What Kubernetes 1.34.3 answered to each is in answers.yaml.
#
# A case is a base with changes, which is created. With two sets of changes, the first is live and the second is applied
# over it server-side. A change's key is a path, where `pod` stands for the template's spec and `app` for its container.
# A null removes the field.
bases:
  Deployment: &workload
    apiVersion: apps/v1
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: web}]}}
  StatefulSet: *workload
  DaemonSet: *workload
  Job: {apiVersion: batch/v1, spec: &job {template: {spec: {restartPolicy: Never, containers: [{name: app, image: web}]}}}}
  CronJob: {apiVersion: batch/v1, spec: {schedule: "0 3 * * *", jobTemplate: {spec: *job}}}
  Pod: {apiVersion: v1, spec: {containers: [{name: app, image: web}]}}
  Service: {apiVersion: v1, spec: {ports: [{name: http, port: 80}]}}
  Ingress:
    apiVersion: networking.k8s.io/v1
    spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}
  NetworkPolicy: {apiVersion: networking.k8s.io/v1, spec: {podSelector: {}}}
  ConfigMap: {apiVersion: v1, data: {mode: fast}}
  Secret: {apiVersion: v1, stringData: {password: hunter22}}
  PersistentVolumeClaim: {apiVersion: v1, spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}
  PersistentVolume: {apiVersion: v1, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}}
  StorageClass: {apiVersion: storage.k8s.io/v1, provisioner: example.com/disk}
  HorizontalPodAutoscaler:
    apiVersion: autoscaling/v2
    spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
  PodDisruptionBudget: {apiVersion: policy/v1, spec: {minAvailable: 1}}
  Role: {apiVersion: rbac.authorization.k8s.io/v1, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
  RoleBinding: &binding {apiVersion: rbac.authorization.k8s.io/v1, roleRef: {kind: ClusterRole, name: view}}
  ClusterRoleBinding: *binding
  CSIDriver: {apiVersion: storage.k8s.io/v1, spec: {attachRequired: true}}
  RuntimeClass: {apiVersion: node.k8s.io/v1, handler: runsc}
  PriorityClass: {apiVersion: scheduling.k8s.io/v1, value: 1000}
  LimitRange: {apiVersion: v1}
  ResourceQuota: {apiVersion: v1, spec: {hard: {pods: 9}}}
  ValidatingWebhookConfiguration:
    apiVersion: admissionregistration.k8s.io/v1
    webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: a}}}]
  CustomResourceDefinition:
    apiVersion: apiextensions.k8s.io/v1
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Lane, plural: lanes}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  Queue: {apiVersion: example.com/v1, spec: {size: 1}}

definition:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: queues.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Queue, plural: queues}
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "!self.metadata.name.startsWith('tmp')", message: no temporary queues}]
          properties:
            spec:
              type: object
              required: [size]
              x-kubernetes-validations:
              - {rule: "!has(self.least) || self.least <= self.size", messageExpression: "'least is above %d'.format([self.size])"}
              - {rule: "!has(self.dead__dash__letter) || has(self.__namespace__)", fieldPath: .namespace, reason: FieldValueRequired, message: needs a namespace}
              properties:
                size: {type: integer, format: int32, minimum: 1, maximum: 10}
                least: {type: integer}
                dead-letter: {type: string}
                namespace: {type: string}
                ratio: {type: number, maximum: 2, exclusiveMaximum: true, multipleOf: 0.5, x-kubernetes-validations: [rule: self * 2.0 > 1.0]}
                mode: {type: string, enum: [fast, safe]}
                code: {type: string, minLength: 2, maxLength: 4, pattern: '^\pL+$'}
                since: {type: string, format: date-time, x-kubernetes-validations: [rule: self == oldSelf]}
                address: {type: string, format: ipv4}
                port: {x-kubernetes-int-or-string: true, x-kubernetes-validations: [rule: "type(self) == string ? self.matches('^[a-z]+$') : self > 0"]}
                note: {type: string, nullable: true}
                tags: {type: array, minItems: 1, maxItems: 2, items: {type: string, maxLength: 9}, x-kubernetes-list-type: set, x-kubernetes-validations: [rule: self == oldSelf]}
                limits: {type: object, maxProperties: 2, additionalProperties: {type: integer}}
                region: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: self == oldSelf, message: region is immutable}]}
                tier: {type: integer, x-kubernetes-validations: [{rule: "oldSelf.hasValue() || self == 1", optionalOldSelf: true, message: starts at 1}]}
                wait: {type: string, maxLength: 20, x-kubernetes-validations: [rule: "duration(self) >= duration('1m')"]}
                memory: {type: string, maxLength: 20, x-kubernetes-validations: [rule: "quantity(self).isLessThan(quantity('1Gi'))"]}
                network: {type: string, maxLength: 50, x-kubernetes-validations: [rule: "isCIDR(self) && self.split('/')[1] != '0'"]}
                retry: {type: object, properties: {times: {type: integer}}, x-kubernetes-validations: [rule: self.times > 0]}
                backoff: {type: object, properties: {times: {type: integer}}, x-kubernetes-validations: [rule: "self.?times.orValue(0) > 0"]}
                source: {type: object, properties: {git: {type: string}, oci: {type: string}}, oneOf: [required: [git], required: [oci]]}
                target: {type: object, properties: {git: {type: string}, oci: {type: string}}, anyOf: [required: [git]], not: {required: [oci]}}
                shards:
                  type: array
                  maxItems: 9
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  x-kubernetes-validations: [{rule: "self.map(s, s.weight).sum() <= 100 && self.all(s, self.exists_one(t, t.name == s.name))", message: too heavy}]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, maxLength: 9}
                      weight: {type: integer, default: 1, x-kubernetes-validations: [{rule: self >= oldSelf, message: cannot shrink}]}

cases:
  name in capitals: [ConfigMap, {metadata.name: Web}]
  service name with a digit first: [Service, {metadata.name: 1web}]
  stateful set name with a dot: [StatefulSet, {metadata.name: a.b}]
  role name with a colon: [Role, {metadata.name: "system:Web"}]
  label with a plus: [ConfigMap, {metadata.labels: {chart: web-1+b7}}]
  label too long: [ConfigMap, {metadata.labels: {sum: &long aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}]
  label keys: [ConfigMap, {metadata.labels: {a/b/c: x, Example.com/a: x, "a b": x, /a: x, a/: x}}]
  annotation keys: [ConfigMap, {metadata.annotations: {Example.com/A: x, "a:b": x}}]
  template label: [Deployment, {spec.template.metadata.labels.v: "1+1"}]
  selector misses: [Deployment, {spec.selector.matchLabels.app: shop}]
  selector by expression: [Deployment, {spec.selector: {matchExpressions: [{key: app, operator: In, values: [web]}]}}]
  selector empty: [DaemonSet, {spec.selector: {}}]
  selector absent: [Deployment, {spec.selector: null}]
  selector changes: [Deployment, {}, {spec.selector.matchLabels.app: shop, spec.template.metadata.labels.app: shop}]
  negative replicas: [Deployment, {spec.replicas: -1}]
  recreate with a pace: [Deployment, {spec.strategy: {type: Recreate, rollingUpdate: {maxSurge: 1}}}]
  recreate over defaults: [Deployment, {}, {spec.strategy: {type: Recreate}}]
  unknown strategy: [Deployment, {spec.strategy: {type: Rolling}}]
  no pace: [Deployment, {spec.strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}}]
  pace as text: [Deployment, {spec.strategy: {rollingUpdate: {maxSurge: "1", maxUnavailable: 120%}}}]
  deadline before ready: [Deployment, {spec.minReadySeconds: 600}]
  daemon surge: [DaemonSet, {spec.updateStrategy: {rollingUpdate: {maxSurge: 1}}}]
  daemon on delete: [DaemonSet, {}, {spec.updateStrategy: {type: OnDelete}}]
  restart never: [Deployment, {pod.restartPolicy: Never, pod.activeDeadlineSeconds: 5}]
  no containers: [Deployment, {pod.containers: []}]
  no image: [Deployment, {app.image: null}]
  container names: [Deployment, {pod.initContainers: [{name: app, image: a}, {name: My_App, image: a}]}]
  probe on init: [Deployment, {pod.initContainers: [{name: a, image: a, readinessProbe: {exec: {command: [a]}}}]}]
  probe on sidecar: [Deployment, {pod.initContainers: [{name: a, image: a, restartPolicy: Always, readinessProbe: {exec: {command: [a]}}}]}]
  port names: [Deployment, {app.ports: [{name: prometheus-metrics, containerPort: 1}, {name: "80", containerPort: 2}, {name: A--b-, containerPort: 3}]}]
  port twice: [Deployment, {app.ports: [{name: http, containerPort: 80}, {name: http, containerPort: 81}]}]
  port numbers: [Deployment, {app.ports: [{containerPort: 70000, protocol: tcp}, {name: a}]}]
  host ports: [Deployment, {pod.hostNetwork: true, app.ports: [{containerPort: 1, hostPort: 1}, {containerPort: 2, hostPort: 1}]}]
  variable with both: [Deployment, {app.env: [{name: A, value: a, valueFrom: {secretKeyRef: {name: a, key: a}}}]}]
  variable names: [Deployment, {app.env: [{name: "1.a b", value: a}, {name: a=b}]}]
  variable sources: [Deployment, {app.env: [{name: A, valueFrom: {}}, {name: B, valueFrom: {secretKeyRef: {key: a}}}]}]
  variable from pod: [Deployment, {app.env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.node}}}, {name: B, valueFrom: {fieldRef: {fieldPath: "metadata.labels['a']"}}}, {name: C, valueFrom: {fieldRef: {fieldPath: status.phase}}}]}]
  variables from nowhere: [Deployment, {app.envFrom: [{prefix: A}, {secretRef: {}}]}]
  two handlers: [Deployment, {app.livenessProbe: {httpGet: {port: 80}, tcpSocket: {port: 80}}}]
  no handler: [Deployment, {app.livenessProbe: {successThreshold: 2}}]
  probe port as text: [Deployment, {app.readinessProbe: {httpGet: {port: "8080", scheme: http}}}]
  request above limit: [Deployment, {app.resources: {requests: {memory: 1Gi, cpu: 500m}, limits: {memory: 512Mi, cpu: 0.5}}}]
  resource names: [Deployment, {app.resources: {requests: {example.com/gpu: 1}, limits: {mem: 1}}}]
  mount without volume: [Deployment, {app.volumeMounts: [{name: data, mountPath: /a}]}]
  mounts: [Deployment, {pod.volumes: [name: a], app.volumeMounts: [{name: a, mountPath: /a, subPath: /b}, {name: a, mountPath: /a}]}]
  volume of two types: [Deployment, {pod.volumes: [{name: a, emptyDir: {}, configMap: {name: a}}], app.volumeMounts: [{name: a, mountPath: /a}]}]
  volumes: [Deployment, {pod.volumes: [{name: a, secret: {defaultMode: 644}}, {name: a.b}, {name: c}, {name: c}]}]
  privileged: [Deployment, {app.securityContext: {privileged: true, allowPrivilegeEscalation: false}}]
  pull policy: [Deployment, {app.imagePullPolicy: always}]
  tolerations: [Deployment, {pod.tolerations: [{operator: Exists}, {key: a, operator: Exists, value: b}, {effect: Never}]}]
  affinity: [Deployment, {pod.affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [matchExpressions: [{key: a, operator: In}]]}}}}]
  spread: [Deployment, {pod.topologySpreadConstraints: [{maxSkew: 0, topologyKey: a, whenUnsatisfiable: Never}]}]
  mounted claim template: [StatefulSet, {spec.volumeClaimTemplates: [{metadata: {name: data}, spec: *claim}], app.volumeMounts: [{name: data, mountPath: /a}]}]
  stateful set mount: [StatefulSet, {app.volumeMounts: [{name: data, mountPath: /a}]}]
  claim template added: [StatefulSet, {}, {spec.volumeClaimTemplates: [{metadata: {name: data}, spec: *claim}]}]
  stateful set on delete: [StatefulSet, {}, {spec.updateStrategy: {type: OnDelete}}]
  stateful set scales: [StatefulSet, {}, {spec.replicas: 3, spec.revisionHistoryLimit: 2, app.image: other}]
  job restarts: [Job, {pod.restartPolicy: null}]
  job name too long: [Job, {metadata.name: *long}]
  job image changes: [Job, {}, {app.image: other}]
  job limit changes: [Job, {}, {spec.backoffLimit: 2}]
  job completions change: [Job, {}, {spec.completions: 2}]
  waiting job moves: [Job, {spec.suspend: true}, {spec.suspend: true, pod.nodeSelector: {a: b}}]
  pod image changes: [Pod, {}, {spec.containers.0.image: other}]
  pod command changes: [Pod, {}, {spec.containers.0.command: [a]}]
  cron name too long: [CronJob, {metadata.name: *long}]
  cron with names: [CronJob, {spec.schedule: "*/5 1-3,7 ? JAN-mar mon"}]
  cron with seconds: [CronJob, {spec.schedule: "0 0 3 * * *"}]
  cron on day seven: [CronJob, {spec.schedule: "0 3 * * 7"}]
  cron with a word: [CronJob, {spec.schedule: "0 3 L * *"}]
  cron with a zone: [CronJob, {spec.schedule: "TZ=UTC 0 3 * * *"}]
  cron descriptor: [CronJob, {spec.schedule: "@reboot", spec.concurrencyPolicy: forbid}]
  service without ports: [Service, {spec.ports: null}]
  headless without ports: [Service, {spec: {clusterIP: None}}]
  service ports unnamed: [Service, {spec.ports: [port: 80, port: 81]}]
  service port twice: [Service, {spec.ports: [{name: a, port: 80}, {name: a, port: 80}]}]
  service target as text: [Service, {spec.ports.0.targetPort: "8080"}]
  node port on cluster ip: [Service, {spec.ports.0.nodePort: 30001, spec.externalTrafficPolicy: Local}]
  headless balancer: [Service, {spec.type: LoadBalancer, spec.clusterIP: None}]
  service turns headless: [Service, {spec.clusterIP: 10.96.3.3}, {spec.clusterIP: None}]
  balancer turns internal: [Service, {spec.type: LoadBalancer}, {spec.type: ClusterIP}]
  service turns external: [Service, {}, {spec.type: ExternalName, spec.externalName: example.com.}]
  affinity switched off: [Service, {spec.sessionAffinity: ClientIP}, {spec.sessionAffinity: None}]
  no path type: [Ingress, {spec.rules.0.http.paths.0.pathType: null}]
  relative path: [Ingress, {spec.rules.0.http.paths.0.path: a//b}]
  hosts: [Ingress, {spec.rules: [host: 10.0.0.1, host: "a.*.com", host: "*.a.com", host: "a.com:80"]}]
  backend port twice: [Ingress, {spec.rules.0.http.paths.0.backend.service.port.name: http}]
  two classes: [Ingress, {spec.ingressClassName: a, metadata.annotations: {kubernetes.io/ingress.class: b}}]
  no rules: [Ingress, {spec: {}}]
  policy peers: [NetworkPolicy, {spec.ingress: [{from: [{}], ports: [port: 0]}]}]
  data key: [ConfigMap, {data: {a/b: x}}]
  immutable config changes: [ConfigMap, {immutable: true}, {immutable: true, data.mode: safe}]
  immutable config labelled: [ConfigMap, {immutable: true}, {immutable: true, metadata.labels: {a: b}}]
  immutable secret thaws: [Secret, {immutable: true}, {stringData.password: hunter23}]
  secret type changes: [Secret, {}, {type: kubernetes.io/basic-auth}]
  certificate without key: [Secret, {type: kubernetes.io/tls}]
  pull secret not json: [Secret, {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: hunter22}}]
  claim without size: [PersistentVolumeClaim, {spec: {accessModes: [RWO]}}]
  pending claim grows: [PersistentVolumeClaim, {}, {spec.resources.requests.storage: 3Gi}]
  bound claim grows: [PersistentVolumeClaim, {status: &bound {phase: Bound, capacity: {storage: 2Gi}}}, {spec.resources.requests.storage: 3Gi}]
  bound claim shrinks: [PersistentVolumeClaim, {status: *bound}, {spec.resources.requests.storage: 1Gi}]
  claim gets a class: [PersistentVolumeClaim, {}, {spec.storageClassName: fast}]
  claim changes class: [PersistentVolumeClaim, {spec.storageClassName: slow}, {spec.storageClassName: fast}]
  volume moves: [PersistentVolume, {}, {spec.hostPath.path: /other}]
  class parameters: [StorageClass, {}, {parameters: {a: b}, volumeBindingMode: WaitForFirstConsumer}]
  bounds crossed: [HorizontalPodAutoscaler, {spec.minReplicas: 5}]
  metric without target: [HorizontalPodAutoscaler, {spec.metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization}}}]}]
  target without a group: [HorizontalPodAutoscaler, {spec.scaleTargetRef.apiVersion: null}]
  behaviour: [HorizontalPodAutoscaler, {spec.behavior: {scaleUp: {stabilizationWindowSeconds: 4000, selectPolicy: max, policies: [{type: pods, value: 1, periodSeconds: 5}]}}}]
  budget with both: [PodDisruptionBudget, {spec.maxUnavailable: 1}]
  rule without groups: [Role, {rules: [resources: [pods]]}]
  role changes: [RoleBinding, {}, {roleRef.name: edit}]
  subjects: [ClusterRoleBinding, {subjects: [{kind: ServiceAccount, name: a}, {kind: user, name: a}, {kind: ServiceAccount, apiGroup: v1, name: a, namespace: a}]}]
  number as a variable: [Deployment, {app.env: [{name: A, value: 1}]}]
  number as a label: [ConfigMap, {metadata.labels: {a: true}}]
  no quantity: [Deployment, {app.resources: {limits: {memory: 1GB}}}]
  unknown field server-side: [Deployment, {}, {app.imagePolicy: Always}]
  variable twice server-side: [Deployment, {}, {app.env: [name: A, name: A]}]
  number server-side: [Deployment, {}, {app.env: [{name: A, value: 1}]}]
  queue with everything: [Queue, {spec: {size: 2, least: 1, ratio: 1.5, mode: fast, code: äö, since: "2024-02-29T10:00:00Z", address: 10.0.0.1, port: http, note: null, tags: [a], tier: 1, wait: 2m, memory: 1Mi, network: 10.0.0.0/8, source: {git: a}, backoff: {times: 1}, shards: [name: a, name: b]}}]
  queue name: [Queue, {metadata.name: Jobs}]
  queue without size: [Queue, {spec: {}}]
  queue types: [Queue, {spec: {size: "1", tags: a, port: true, limits: {a: b}}}]
  queue numbers: [Queue, {spec: {size: 11, ratio: 2.25}}]
  queue past int32: [Queue, {spec: {size: 3000000000}}]
  queue whole ratio: [Queue, {spec.ratio: 1}]
  queue strings: [Queue, {spec.mode: slow, spec.code: abcde, spec.since: yesterday, spec.address: a}]
  queue pattern: [Queue, {spec.code: a1}]
  queue short: [Queue, {spec.code: "1", spec.tags: []}]
  queue sizes: [Queue, {spec.tags: [a, b, c], spec.limits: {a: 1, b: 1, c: 1}}]
  queue repeats: [Queue, {spec.tags: [a, a], spec.shards: [name: a, name: a]}]
  queue with no source: [Queue, {spec.source: {}}]
  queue with two sources: [Queue, {spec.source: {git: a, oci: b}}]
  queue target: [Queue, {spec.target: {oci: a}}]
  queue null dropped: [Queue, {spec: {size: 1, mode: null}}]
  queue null server-side: [Queue, {}, {spec: {size: 1, region: null, retry: null}}]
  queue root rule: [Queue, {metadata.name: tmp}]
  queue computed message: [Queue, {spec.least: 2}]
  queue escaped names: [Queue, {spec.dead-letter: a}]
  queue functions: [Queue, {spec: {size: 1, ratio: 0.5, port: A, wait: 5s, memory: 2Gi, network: 0.0.0.0/0, backoff: {}, shards: [{name: a, weight: 101}]}}]
  queue rule lacks a key: [Queue, {spec.retry: {}}]
  queue optional old: [Queue, {spec.tier: 2}]
  queue tier rises: [Queue, {spec.tier: 1}, {spec.tier: 2}]
  queue region set: [Queue, {}, {spec.region: a}]
  queue region changes: [Queue, {spec.region: a}, {spec.region: b}]
  queue set reordered: [Queue, {spec.tags: [a, b], spec.since: "2024-02-29T10:00:00Z"}, {spec.tags: [b, a], spec.since: "2024-02-29T10:00:00Z"}]
  queue shard shrinks: [Queue, {spec.shards: [{name: a, weight: 5}, name: b]}, {spec.shards: [name: b, {name: a, weight: 4}]}]
  queue ratchets: [Queue, {spec.size: 11, spec.wait: 1s}, {spec.size: 11, spec.wait: 1s, spec.mode: fast}]
  queue changed and still wrong: [Queue, {spec.size: 11}, {spec.size: 12}]
  queue rule over a changed map: [Queue, {spec.least: 2}, {spec.least: 2, spec.mode: fast}]
  queue root rule on update: [Queue, {metadata.name: tmp}, {metadata.name: tmp, metadata.labels: {a: b}}]
  finalizer without a domain: [ConfigMap, {metadata.finalizers: [keep, a.io/keep, orphan]}]
  addresses of a service: [Service, {spec.externalIPs: [lb.example.com, 010.0.0.1, "fd00::1"]}]
  cluster address in small letters: [Service, {spec.clusterIP: none}]
  source range without a length: [Service, {spec.type: LoadBalancer, spec.loadBalancerSourceRanges: [10.0.0.1]}]
  source range with a space: [Service, {spec.type: LoadBalancer, spec.loadBalancerSourceRanges: [" 10.0.0.1/8"]}]
  family policy: [Service, {spec.ipFamilyPolicy: DualStack}]
  traffic distribution: [Service, {spec.trafficDistribution: Close}]
  long affinity: [Service, {spec.sessionAffinity: ClientIP, spec.sessionAffinityConfig: {clientIP: {timeoutSeconds: 100000}}}]
  health port on a node port: [Service, {spec.type: NodePort, spec.healthCheckNodePort: 30002}]
  health port changes: [Service, &local {spec.type: LoadBalancer, spec.externalTrafficPolicy: Local, spec.healthCheckNodePort: 30003}, {<<: *local, spec.healthCheckNodePort: 30004}]
  empty host for a certificate: [Ingress, {spec.tls: [hosts: [""]]}]
  block without a length: [NetworkPolicy, {spec.ingress: [from: [ipBlock: {cidr: 10.0.0.1}]]}]
  exceptions of a block: [NetworkPolicy, {spec.ingress: [from: [ipBlock: {cidr: 10.0.0.0/16, except: [10.0.1.0/24, 10.0.0.0/16, 192.168.0.0/24]}]]}]
  exception from all addresses: [NetworkPolicy, {spec.ingress: [from: [ipBlock: {cidr: "::/0", except: ["fd00::/8"]}]]}]
  port ranges: [NetworkPolicy, {spec.ingress: [ports: [{port: 90, endPort: 80}, {port: http, endPort: 80}, {port: 80, endPort: 80}]]}]
  names and addresses of a pod: [Deployment, {pod.hostname: a.b, pod.hostAliases: [ip: db], pod.dnsConfig.nameservers: [dns]}]
  shared processes: [Deployment, {pod.hostPID: true, pod.shareProcessNamespace: true}]
  windows with a user: [Deployment, {pod.os.name: windows, pod.securityContext: {runAsUser: 1, runAsGroup: 1, fsGroup: 1, seccompProfile: {type: RuntimeDefault}}}]
  system in capitals: [Deployment, {pod.os.name: Linux}]
  propagation both ways: [Deployment, &both-ways {pod.volumes: [{name: v, emptyDir: {}}], app.volumeMounts: [{name: v, mountPath: /v, mountPropagation: Bidirectional}]}]
  privileged propagation: [Deployment, {<<: *both-ways, app.securityContext.privileged: true}]
  half a device: [Deployment, {app.resources.limits: {example.com/gpu: 500m}}]
  resource of a variable: [Deployment, {app.env: [{name: A, valueFrom: {resourceFieldRef: {resource: limit.cpu}}}, {name: B, valueFrom: {resourceFieldRef: {resource: limits.hugepages-2Mi}}}]}]
  divisor of a cpu: [Deployment, {app.env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1Mi}}}, {name: B, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1}}}]}]
  header with a space: [Deployment, {app.livenessProbe.httpGet: {port: 80, httpHeaders: [{name: X Y, value: a}]}}]
  sleep past the grace period: [Deployment, {app.lifecycle.preStop.sleep.seconds: 31}]
  sleep for the grace period: [Deployment, {app.lifecycle.preStop.sleep.seconds: 30}]
  admin without escalation: [Deployment, {app.securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}}]
  old name of a profile: [Deployment, {app.securityContext.appArmorProfile.type: runtime/default}]
  spread twice: [Deployment, {pod.topologySpreadConstraints: [&spread {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}, *spread]}]
  spread with extras: [Deployment, {pod.topologySpreadConstraints: [{<<: *spread, minDomains: 2, matchLabelKeys: [a]}]}]
  sources of volumes: [Deployment, {pod.volumes: [{name: a, hostPath: {path: /a, type: directory}}, {name: b, nfs: {server: a, path: b}}, {name: c, ephemeral: {}}]}]
  projections: [Deployment, {pod.volumes: [{name: a, projected: {sources: [serviceAccountToken: {path: t, expirationSeconds: 300}, {secret: {name: a}, configMap: {name: b}}]}}]}]
  node name in a file: [Deployment, {pod.volumes: [{name: a, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: spec.nodeName}}]}}]}]
  image with a space: [Pod, {spec.containers.0.image: "web "}]
  later deadline: [Pod, {spec.activeDeadlineSeconds: 100}, {spec.activeDeadlineSeconds: 200}]
  toleration replaced: [Pod, {spec.tolerations: [{key: a, operator: Exists}]}, {spec.tolerations: [{key: b, operator: Exists}]}]
  local time: [CronJob, {spec.timeZone: Local}]
  offset for a zone: [CronJob, {spec.timeZone: UTC+2}]
  zone with an offset: [CronJob, {spec.timeZone: Etc/GMT+2}]
  policies of a job: [Job, {spec.podReplacementPolicy: Always, spec.backoffLimitPerIndex: 1}]
  indexed completions alone: [Job, &indexed {spec.completionMode: Indexed, spec.completions: 2, spec.parallelism: 2}, {<<: *indexed, spec.completions: 3}]
  indexed completions in tandem: [Job, *indexed, {<<: *indexed, spec.completions: 3, spec.parallelism: 3}]
  one pod and others: [PersistentVolumeClaim, {spec.accessModes: [ReadWriteOncePod, ReadWriteOnce]}]
  volume with two sources: [PersistentVolume, {spec.csi: {driver: a, volumeHandle: b}}]
  empty parameters again: [StorageClass, {parameters: {}}, {parameters: {}}]
  driver changes: [CSIDriver, {}, {spec.attachRequired: false, spec.podInfoOnMount: true}]
  handler changes: [RuntimeClass, {}, {handler: kata}]
  priority too high: [PriorityClass, {value: 2000000000}]
  reserved priority: [PriorityClass, {metadata.name: system-mine}]
  limit below its request: [LimitRange, {spec.limits: [{type: Container, default: {cpu: 1}, defaultRequest: {cpu: 2}}]}]
  limits in order: [LimitRange, {spec.limits: [{type: Container, min: {cpu: 100m}, max: {cpu: 2}, default: {cpu: 1}}]}]
  default for a pod: [LimitRange, {spec.limits: [{type: Pod, default: {cpu: 1}}]}]
  names in a quota: [ResourceQuota, {spec.hard: {gpu: 1, count/pods: 1, services.nodeports: 0, requests.hugepages-2Mi: 0}}]
  scope of a quota changes: [ResourceQuota, {}, {spec.scopes: [NotTerminating]}]
  metric of pods without an average: [HorizontalPodAutoscaler, {spec.metrics: [{type: Pods, pods: {metric: {name: a}, target: {type: Value, value: 1}}}]}]
  external metric with two targets: [HorizontalPodAutoscaler, {spec.metrics: [{type: External, external: {metric: {name: a}, target: {type: Value, value: 1, averageValue: 1}}}]}]
  webhook with a short name: [ValidatingWebhookConfiguration, {webhooks.0.name: check.io}]
  webhook over http: [ValidatingWebhookConfiguration, {webhooks.0.clientConfig: {url: "http://a.example"}}]
  webhook without a target: [ValidatingWebhookConfiguration, {webhooks.0.clientConfig: {}}]
  webhook with a relative path: [ValidatingWebhookConfiguration, {webhooks.0.clientConfig.service.path: check}]
  rule of a webhook: [ValidatingWebhookConfiguration, {webhooks.0.rules: [{apiGroups: ["*", a], resources: [b], operations: [PATCH]}]}]
  rule for the core group: [ValidatingWebhookConfiguration, {webhooks.0.rules: [{apiGroups: [""], apiVersions: ["*"], resources: [pods], operations: ["*"]}]}]
  placeholder over nothing: [CustomResourceDefinition, &converted {metadata.name: lanes.example.com, spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: a}}}}}, &placeholder {<<: *converted, spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {caBundle: Cg==, service: {name: a, namespace: a}}}}}]
  placeholder in a new definition: [CustomResourceDefinition, *placeholder]
  definition that keeps unknown fields: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.preserveUnknownFields: true}]
  definition in a protected group: [CustomResourceDefinition, {metadata.name: lanes.a.k8s.io, spec.group: a.k8s.io}]
  queue wait in days: [Queue, {spec.wait: 1d}]
  limit range without limits: [LimitRange, {spec.limits: []}]
  failure policy without rules: [Job, {spec.podFailurePolicy: {}}]
  success policy without rules: [Job, {spec.completionMode: Indexed, spec.completions: 2, spec.successPolicy: {}}]
  variable from a gated source: [Deployment, {app.env: [{name: A, valueFrom: {fileKeyRef: {volumeName: a, path: a, key: a}}}]}]
  volume without a source: [PersistentVolume, {spec.hostPath: ~}]
  owner without a uid: [ConfigMap, {metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: a}]}]
  owner with only a uid: [Queue, {metadata.ownerReferences: [{uid: a}]}]
  owner named in full: [ConfigMap, {metadata.ownerReferences: [&owner {apiVersion: v1, kind: Pod, name: a, uid: a, controller: true}]}]
  two controllers: [ConfigMap, {metadata.ownerReferences: [*owner, {<<: *owner, name: b, uid: b}]}]
  schema without a type: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.versions.0.schema.openAPIV3Schema: {properties: {a: {type: string}}}}]
  schema with untyped parts: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.versions.0.schema.openAPIV3Schema: {type: object, properties: {a: {description: a}, b: {type: array, items: {}}, c: {type: object, additionalProperties: {}}}}}]
  schema of a list without items: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.versions.0.schema.openAPIV3Schema: {type: object, properties: {a: {type: array}}}}]
  schema that needs no types: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.versions.0.schema.openAPIV3Schema: {type: object, properties: {a: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}, b: {x-kubernetes-preserve-unknown-fields: true}, c: {type: object, additionalProperties: true}}, oneOf: [{properties: {a: {}}}]}}]
  schema with a reference: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.versions.0.schema.openAPIV3Schema: {type: object, properties: {a: {$ref: a}, b: {}}}}]
  schema with unique items: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.versions.0.schema.openAPIV3Schema: {type: object, properties: {a: {type: array, uniqueItems: true, items: {type: string}}}}}]
  schema with unique items and no type: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.versions.0.schema.openAPIV3Schema: {type: object, properties: {a: {uniqueItems: true}}}}]
  schema of one version without a type: [CustomResourceDefinition, {metadata.name: lanes.example.com, spec.versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}, {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {description: a}}}]}]
  empty internal traffic policy: [Service, {spec.internalTrafficPolicy: ""}]
  empty external traffic policy: [Service, {spec.type: NodePort, spec.externalTrafficPolicy: ""}]
  empty volume mode: [PersistentVolumeClaim, {spec.volumeMode: ""}]
  empty type of host path: [Deployment, {pod.volumes: [{name: a, hostPath: {path: /a, type: ""}}]}]
  alias with IP families: [Service, {spec.type: ExternalName, spec.externalName: a.b, spec.ipFamilies: [IPv4], spec.ipFamilyPolicy: SingleStack}]
  success policy without indexes: [Job, {spec.successPolicy: {rules: [{succeededCount: 1}]}}]
  empty reclaim policy: [StorageClass, {reclaimPolicy: ""}]
