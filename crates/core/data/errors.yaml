# The errors of syncs and comparisons that Driftlens explains. The first entry with a sign in the message counts.
#
# signs       parts of the message in lower case; `*` is any text
# example     a message that the entry must be the first to match; a test checks it
# isSummary   it only says that something else went wrong, and is left out where that is known
# cause       the cause of the resource's diagnosis, where that is not `refused`
# cures       the recommended one first
#
# In a sentence, {field} and {resource} stand for what the message names.

# Hooks, webhooks and health checks can quote any other error, so they come first.

- code: webhook-denied
  signs: ["admission webhook * denied", "validatingadmissionpolicy * denied"]
  example: 'admission webhook "validate.kyverno.svc" denied the request: label team is required'
  explanation: An admission webhook or policy in the cluster refuses {resource}. The words after `denied` are its own.
  cures:
  - kind: mend-manifest
    title: Change the manifest as the message asks
    summary: No option of Argo CD gets past admission. Otherwise ask the policy's owner for an exception.

- code: webhook-unreachable
  signs: ["failed calling webhook", "conversion webhook for * failed"]
  example: 'Internal error occurred: failed calling webhook "webhook.cert-manager.io": connection refused'
  explanation: The API server must ask a webhook about {resource}, and gets no answer that it trusts. The manifest may be fine.
  cures:
  - kind: manual
    title: Get the webhook running, and sync again
    summary: Check its pods, its Service and, for an x509 error, its `caBundle`.
  - kind: setting
    title: Apply the resource in a later wave
    summary: If the same app installs the webhook, a later wave waits until its Deployment is healthy.
    snippet: &later-wave |
      metadata:
        annotations:
          argocd.argoproj.io/sync-wave: "1"

- code: webhook-no-dry-run
  signs: ["does not support dry run"]
  example: 'admission webhook "inject.example.com" does not support dry run'
  explanation: Server-side diff is a dry run, and a webhook for {resource} says that it has side effects.
  cures:
  - kind: manual
    title: Set the webhook's `sideEffects` to `None` or `NoneOnDryRun`
    summary: The API server then calls it in dry runs too.
  - &no-server-side-diff
    kind: setting
    title: Turn server-side diff off for this app
    summary: Argo CD then compares without a dry run.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: ServerSideDiff=false

- code: health-check-fails
  signs: ["failed to get resource health", "error setting app health"]
  example: 'error setting app health: failed to get resource health for "Store" with name "a" in namespace "b": <string>:9: attempt to index a non-table object(nil)'
  explanation: The Lua health check for {resource} crashes, mostly because it reads a `status` that no controller has written yet. Ignore rules play no part.
  cures:
  - kind: manual
    title: Check that the kind's operator runs
    summary: Once it writes the `status`, the check has what it reads.
  - kind: setting
    title: Give the kind a health check that allows for a missing status
    summary: Put it under `resource.customizations.health.GROUP_KIND` in argocd-cm, and test `obj.status ~= nil` first.

- code: hook-failed
  signs: ["reached the specified backoff limit", "was active longer than specified deadline"]
  example: Job has reached the specified backoff limit
  explanation: A Job of the sync ran and failed. If it is a hook, the phases after it do not start.
  cures:
  - kind: manual
    title: Read the Job's logs
    summary: The fault is in what the Job runs. Mend that, and sync again.

- code: rollout-stalled
  signs: ["exceeded its progress deadline"]
  example: Deployment "web" exceeded its progress deadline
  explanation: The Deployment was applied, and its new pods did not get ready in time.
  cures:
  - kind: manual
    title: Look at the pods' events and logs
    summary: An image that cannot be pulled, a failing probe and a lack of room are the usual reasons.

# Rendering

- code: repository-access
  signs: ["authentication required", "repository not found", "permission denied (publickey", "ssh: handshake failed", "repository not accessible", "error creating ssh agent", "authorization failed"]
  example: 'Failed to load target state: rpc error: code = Unknown desc = authentication required'
  explanation: Argo CD cannot read the repository, so nothing was compared.
  cures:
  - kind: manual
    title: Check the URL and the repository's credentials
    summary: Credentials count only for a URL that matches theirs, and only in their own project if they name one.
    snippet: argocd repo list

- code: revision-not-found
  signs: ["unable to resolve * to a commit sha"]
  example: "rpc error: code = Unknown desc = unable to resolve 'master' to a commit SHA"
  explanation: The repository has no branch or tag by the name in `targetRevision`.
  cures:
  - kind: manual
    title: Correct `targetRevision`
    summary: A branch that was merged is often deleted.

- code: path-not-found
  signs: ["app path does not exist"]
  example: 'Manifest generation error (cached): apps/web: app path does not exist'
  explanation: At that revision, the repository has no folder by the name in `path`.
  cures:
  - kind: manual
    title: Correct `path`, or push the folder
    summary: It counts from the repository's root.

- code: render-timeout
  signs: ["failed to generate manifest*deadline exceeded", "failed to load target state*deadline exceeded", "failed timeout after"]
  example: 'Failed to load target state: failed to generate manifest for source 1 of 1: rpc error: code = DeadlineExceeded desc = context deadline exceeded'
  explanation: The repo server did not fetch and render the source in time.
  cures:
  - kind: setting
    title: Give the repo server more time or more CPU
    summary: Raise `controller.repo.server.timeout.seconds` in argocd-cmd-params-cm, and `ARGOCD_EXEC_TIMEOUT` on the repo server.

- code: render-fails
  signs: ["`helm *failed", "`kustomize *failed", "failed to generate manifest", "manifest generation error", "failed to unmarshal", "error converting yaml to json", "failed to load target state"]
  example: 'Failed to load target state: failed to generate manifest for source 1 of 1: `helm template . --name-template web` failed exit status 1'
  explanation: Argo CD could not get manifests out of the source, so nothing was compared. The end of the message is the tool's own.
  cures:
  - kind: manual
    title: Run the same render on your machine, and mend what it reports
    summary: The message has the command. Argo CD caches the failure, so ask for a hard refresh afterwards.
    snippet: argocd app get APP --hard-refresh

# The project, the cluster and the operation

- code: not-permitted
  signs: ["is not permitted in project", "are not permitted in project", "do not match any of the allowed destinations", "can not be managed when in namespaced mode"]
  example: 'resource :Namespace is not permitted in project shop'
  explanation: The app's AppProject, or the cluster's entry in Argo CD, does not allow this repository, destination or kind.
  cures:
  - kind: manual
    title: Allow it in the AppProject, or take it out of the app
    summary: See the project's `sourceRepos`, `destinations` and `clusterResourceWhitelist`, and the cluster's `namespaces`.

- code: project-not-found
  signs: ["referencing project * which does not exist"]
  example: Application referencing project shop which does not exist
  explanation: No AppProject has the name in the Application's `project`.
  cures:
  - kind: manual
    title: Create the AppProject, or correct the name
    summary: It must be in Argo CD's own namespace.

- code: namespace-not-set
  signs: ["namespace for * is missing", "an empty namespace may not be set"]
  example: Namespace for web /v1, Kind=Service is missing.
  explanation: Neither the manifest nor the Application's destination has a namespace.
  cures:
  - kind: setting
    title: Set `spec.destination.namespace`
    summary: Manifests without a namespace go there.

- code: namespace-not-found
  signs: ["namespaces \"*\" not found"]
  example: 'error when creating "/dev/shm/1": namespaces "shop" not found'
  explanation: The namespace does not exist, and Argo CD creates none unless it is told to.
  cures:
  - kind: setting
    title: Set `CreateNamespace=true`
    summary: It creates the destination's namespace. Any other needs a Namespace manifest.
    snippet: |
      syncPolicy:
        syncOptions:
        - CreateNamespace=true

- code: being-deleted
  signs: ["because it is being terminated", "object is being deleted"]
  example: 'configmaps "a" is forbidden: unable to create new content in namespace shop because it is being terminated'
  explanation: The resource or its namespace is being deleted, and a finalizer holds it up.
  cures:
  - kind: manual
    title: Let the deletion finish, and sync again
    summary: If it hangs, see which `finalizers` are left, and whether their controller still runs.

- code: operation-in-progress
  signs: ["another operation is already in progress"]
  example: 'rpc error: code = FailedPrecondition desc = another operation is already in progress'
  explanation: An earlier sync still runs. It often waits for a hook, or for a wave to get healthy.
  cures:
  - kind: manual
    title: Wait for it, or end it
    summary: An app has one operation at a time.
    snippet: argocd app terminate-op APP

- code: sync-window
  signs: ["blocked by sync window"]
  example: 'cannot sync: blocked by sync window'
  explanation: A sync window of the AppProject forbids syncs now.
  cures:
  - kind: manual
    title: Wait for the window, or allow manual syncs in it
    summary: A window with `manualSync` lets a person sync.

- code: would-prune-all
  signs: ["auto-sync will wipe out all resources"]
  example: 'Skipping sync attempt to 1a2b3c: auto-sync will wipe out all resources'
  explanation: The source renders no manifest at all, and automated sync refuses to prune the whole app.
  cures:
  - kind: manual
    title: Check the source's path and values
    summary: An empty render is nearly always a mistake. If it is meant, set `allowEmpty` under `automated`.

- code: requires-pruning
  signs: ["requires pruning", "resources require pruning"]
  example: ignored (requires pruning)
  cause: unknown
  explanation: The cluster has {resource}, Git does not, and the sync did not prune. It was taken out of Git, or something copied the app's tracking to it.
  cures:
  - kind: manual
    title: Find out whether Git ever had it, and prune only then
    summary: The live manifest shows who made it. Paste it for the cause.
    warning: Pruning deletes it, with any data that it holds.

- code: shared-resource
  signs: ["is part of applications", "is part of a different application", "shared resource found"]
  example: ConfigMap/settings is part of applications argocd/shop and other
  cause: other-deployer
  explanation: Two Applications deploy {resource}. Each sync marks it as its own, and the other app turns OutOfSync.
  cures:
  - kind: manual
    title: Keep it in one Application
    summary: Take it out of the other's source, or give each copy a name of its own. An ignore rule would only hide the fight.
    warning: Sync the app that keeps it first, or the other may prune it.

- code: repeated-resource
  signs: ["appeared * times among application resources"]
  example: Resource /ConfigMap/shop/settings appeared 2 times among application resources.
  explanation: The app's sources render {resource} more than once, and only the last copy counts.
  cures:
  - kind: mend-manifest
    title: Keep one copy
    summary: With several sources this may be meant, since a later one overrides an earlier.

- code: excluded-resource
  signs: ["is excluded in the settings"]
  example: Resource /Endpoints web is excluded in the settings
  explanation: Argo CD is set not to look at this kind, so it neither compares nor applies {resource}.
  cures:
  - kind: setting
    title: Take the kind out of `resource.exclusions` in argocd-cm
    summary: Or take the manifest out of Git, if a controller makes it anyway.

- code: orphaned-resources
  signs: ["application has * orphaned resource"]
  example: Application has 3 orphaned resources
  cause: unknown
  explanation: The namespace has resources that belong to no Application. That has no bearing on the sync status.
  cures:
  - kind: setting
    title: List them under the AppProject's `orphanedResources.ignore`
    summary: Or put them into Git, or delete them.

# Kinds and versions

- code: version-not-served
  signs: ["could not find version * for requested resource"]
  example: The Kubernetes API could not find version "v1beta1" of policy/PodDisruptionBudget for requested resource shop/web. Version "v1" of policy/PodDisruptionBudget is installed on the destination cluster.
  explanation: The cluster does not serve the `apiVersion` of {resource}. The message names one that it does.
  cures:
  - kind: mend-manifest
    title: Use the version that the cluster serves
    summary: Fields can differ between versions. For a chart, upgrade it.

- code: kind-not-known
  signs: ["could not find * for requested resource", "no matches for kind", "the server could not find the requested resource", "ensure crds are installed first"]
  example: The Kubernetes API could not find example.com/Queue for requested resource shop/jobs. Make sure the "Queue" CRD is installed on the destination cluster.
  explanation: The cluster does not know the kind of {resource} in that version. Its definition is not installed, or `apiVersion` is wrong or out of date.
  cures:
  - kind: manual
    title: Install the CustomResourceDefinition first, or correct `apiVersion`
    summary: Argo CD checks every kind before it applies anything, unless the definition is in the same sync.
  - kind: setting
    title: Skip the dry run for it
    summary: Do so where an operator in an earlier wave creates the definition.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true

- code: generate-name
  signs: ["cannot use generate name with apply", "resource name may not be empty"]
  example: 'from run-: cannot use generate name with apply'
  explanation: The manifest has `generateName` and no `name`. Argo CD can create such a resource only as a hook.
  cures:
  - kind: mend-manifest
    title: Give it a `name`
    summary: Argo CD can then track and compare it.
  - kind: setting
    title: Make it a hook
    summary: It is then created anew by each sync.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/hook: Sync

# Patches and merges

- code: annotations-too-long
  signs: ["metadata.annotations: too long"]
  example: 'CustomResourceDefinition.apiextensions.k8s.io "queues.example.com" is invalid: metadata.annotations: Too long: may not be more than 262144 bytes'
  explanation: Client-side apply stores a copy of all of {resource} in an annotation, and annotations may have 262,144 bytes together.
  cures:
  - kind: setting
    title: Apply it server-side
    summary: Server-side apply stores no copy. Annotate this resource, or set the option on the Application.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/sync-options: ServerSideApply=true

- code: too-large
  signs: ["request entity too large", "etcdserver: request is too large", "too long: *1048576 bytes"]
  example: 'ConfigMap "a" is invalid: []: Too long: may not be more than 1048576 bytes'
  explanation: The cluster cannot store an object as large as {resource}. No way of applying it changes that.
  cures:
  - kind: mend-manifest
    title: Split it, or keep the data elsewhere
    summary: A ConfigMap or a Secret holds 1 MiB.

- code: patch-directive
  signs: ["$retainkeys: field not declared", "$setelementorder*field not declared", "$patch: field not declared"]
  example: 'failed to create typed patch object (shop/web; apps/v1, Kind=Deployment): .spec.strategy.$retainKeys: field not declared in schema'
  explanation: "{field} is a directive of a strategic merge patch, which server-side apply does not know. If Git does not have it, `RespectIgnoreDifferences=true` left it in the manifest."
  cures:
  - kind: setting
    title: Do without `RespectIgnoreDifferences=true`, and leave the ignored field out of Git
    summary: Server-side apply then leaves the field to its owner. If Git has the directive, take it out there.
  - &client-side
    kind: setting
    title: Apply this resource client-side
    summary: The annotation beats the Application's option.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/sync-options: ServerSideApply=false

- code: schema-too-old
  signs: ["from live resource: *field not declared in schema", ".status.*: field not declared in schema"]
  example: 'error calculating structured merge diff: error building typed value from live resource: .status.terminatingReplicas: field not declared in schema'
  explanation: The cluster's copy has {field}, which the schema in this release of Argo CD lacks. The cluster is newer than Argo CD, and Git is not at fault.
  cures:
  - kind: manual
    title: Upgrade Argo CD
    summary: Its schemas of the built-in kinds are compiled in.
  - &dry-run
    kind: server-side-diff
    title: Compare by a dry run
    summary: The API server then does the merge.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: ServerSideDiff=true

- code: owned-in-other-version
  signs: ["updater.apply: converting * unknown conversion"]
  example: 'error calculating structured merge diff: error calculating diff: error while running updater.Apply: converting (v2.HorizontalPodAutoscaler) to (v1.HorizontalPodAutoscaler): unknown conversion'
  explanation: The live object's managedFields name another API version than Git's, and the diff that `ServerSideApply=true` turns on cannot convert between them.
  cures:
  - *dry-run
  - kind: mend-manifest
    title: Write the newest API version in Git
    summary: This helps if Git has the older one of the two, since controllers write in the newer.

- code: schema-not-loaded
  signs: ["unable to resolve parseabletype"]
  example: 'error calculating structured merge diff: unable to resolve parseableType for GroupVersionKind: example.com/v1, Kind=Store'
  explanation: Argo CD has not loaded the schema of this kind, which the diff for `ServerSideApply=true` needs. Mostly its definition is new.
  cures:
  - kind: manual
    title: Have Argo CD read the cluster's schemas again
    summary: Invalidate the cluster's cache in the settings, or restart the application controller.

- code: unknown-field
  signs: ["field not declared in schema", "unknown field \""]
  example: 'failed to create typed patch object (shop/web; apps/v1, Kind=Deployment): .spec.replica: field not declared in schema'
  cause: unknown-field
  explanation: The kind's schema does not have {field}. It is misspelt, wrongly indented, or newer than the cluster's definition or than Argo CD.
  cures:
  - kind: mend-manifest
    title: Correct the field, or take it out
    summary: If the field is right, upgrade the CustomResourceDefinition, or else Argo CD.

- code: duplicate-key-live
  signs: ["from live resource: *duplicate entries for key", "live state *duplicate entries for key", "live object *duplicate entries for key"]
  example: 'error building typed value from live resource: .spec.template.spec.containers[name="app"].env: duplicate entries for key [name="A"]'
  explanation: In the cluster's copy, two items of {field} have the same key. Client-side apply lets that in, and a merge by field ownership cannot read it.
  cures:
  - kind: manual
    title: Remove the repeated item from the live object, and from Git if it is there
    summary: The comparison fails for as long as live has both, so a change to Git alone is not enough.
  - *client-side

- code: duplicate-key
  signs: ["duplicate entries for key"]
  example: 'failed to create typed patch object (shop/web; /v1, Kind=Service): .spec.ports: duplicate entries for key [port=80,protocol="TCP"]'
  explanation: Two items of {field} have the same key, and server-side apply allows only one.
  cures:
  - kind: mend-manifest
    title: Keep one of the two
    summary: In a chart, a value often repeats an item that the template has already.

- code: missing-merge-key
  signs: ["does not contain declared merge key", "associative list with keys has an element that omits key field"]
  example: 'failed to construct thre way merge patch: map: map[protocol:TCP targetPort:80] does not contain declared merge key: port'
  explanation: An item of a list lacks the key by which such items are merged. The manifest leaves it out, or an ignore rule erases it.
  cures:
  - kind: manual
    title: Keep the key in every item
    summary: If a rule erases the key, such as `port` or `name`, have it erase the whole item. Otherwise add the key in Git.

- code: patch-order
  signs: ["doesn't match $setelementorder list"]
  example: "The order in patch list: [map[name:A]] doesn't match $setElementOrder list: [map[name:A] map[name:A]]"
  explanation: A list has two items with the same key, mostly an `env` name or a port, and kubectl cannot make a patch for it.
  cures:
  - kind: manual
    title: Remove the repeated item from Git and from the live object
    summary: A patch that removes one of the two removes both, so check the result.

- code: wrong-type
  signs: ["cannot unmarshal", "must be of type", "expected string, got", "expected numeric", "expected boolean", "expected list, got", "expected map, got", "unrecognized type: string", "cannot convert int64 to string", "invalid type for", "contains non-string"]
  example: 'Deployment in version "v1" cannot be handled as a Deployment: json: cannot unmarshal number into Go struct field EnvVar.spec.template.spec.containers.env.value of type string'
  explanation: The value of {field} has the wrong type. YAML reads a bare `8080` or `true` as no string, and a key with nothing below it as null.
  cures:
  - kind: mend-manifest
    title: Write the type that the message asks for
    summary: Quote a string, in Helm with `| quote`, and take out a key that is empty. If Git is right, an ignore rule may have emptied the field.

- code: bad-base64
  signs: ["illegal base64 data"]
  example: 'error decoding from json: illegal base64 data at input byte 4'
  explanation: A value that must be base64 is not, as in a Secret's `data` or a `caBundle`.
  cures:
  - kind: mend-manifest
    title: Encode it, or use `stringData`
    summary: A placeholder that a plugin was to replace ends so too.

- code: field-conflict
  signs: ["apply failed with * conflict"]
  example: 'Apply failed with 1 conflict: conflict with "helm" using apps/v1: .spec.replicas'
  explanation: Another field manager owns a field that this apply sets. Argo CD's own syncs force conflicts, so this is from an apply that does not.
  cures:
  - kind: leave-out-of-git
    title: Leave the field to its owner
    summary: Or take it over with `--force-conflicts`, if that owner is gone.

- code: stale-version
  signs: ["the object has been modified", "metadata.resourceversion: invalid value", "resourceversion should not be set", "precondition failed: uid"]
  example: 'Operation cannot be fulfilled on deployments.apps "web": the object has been modified; please apply your changes to the latest version and try again'
  explanation: The write was for another version of {resource} than the cluster has. The manifest or its last-applied copy has a `resourceVersion`, or another writer came between.
  cures:
  - kind: mend-manifest
    title: Take `resourceVersion` and `uid` out of Git, and sync again
    summary: If the last-applied annotation has them, remove that annotation once.

- code: already-exists
  signs: ["\" already exists"]
  example: jobs.batch "migrate" already exists
  explanation: Argo CD tried to create {resource}, and one by that name is there. It is often a hook that an earlier sync left.
  cures:
  - kind: setting
    title: Have the old hook deleted first
    summary: Each sync then starts with none.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/hook-delete-policy: BeforeHookCreation

# The API server's validation

- code: recreate-strategy
  signs: ["may not be specified when strategy `type` is"]
  example: "Deployment.apps \"web\" is invalid: spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'"
  explanation: Git switches to `Recreate`, and live still has the `rollingUpdate` that the API server filled in. Nobody owns that, so server-side apply does not remove it.
  cures:
  - *client-side
  - kind: manual
    title: Patch it once by hand
    summary: Later syncs then work. If Git has `rollingUpdate` too, take it out there.
    snippet: |
      kubectl patch deployment NAME -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'

- code: placeholder-certificate
  signs: ["cabundle: invalid value*unable to load root certificates"]
  example: 'CustomResourceDefinition.apiextensions.k8s.io "a.example.com" is invalid: spec.conversion.webhookClientConfig.caBundle: Invalid value: "Cg==": unable to load root certificates: unable to parse bytes as PEM block'
  explanation: Git has a placeholder such as `Cg==` for the conversion webhook's certificate. The API server takes that for a new definition, and not for one that is in use.
  cures:
  - kind: leave-out-of-git
    title: Leave `caBundle` out of Git
    summary: Whatever injects the certificate then owns the field. A rule alone does not keep a sync from sending the placeholder.

- code: stored-version
  signs: ["status.storedversions*spec.versions"]
  example: 'CustomResourceDefinition.apiextensions.k8s.io "a.example.com" is invalid: status.storedVersions[0]: Invalid value: "v1alpha1": must appear in spec.versions'
  explanation: Git drops a version of {resource} in which objects may still be stored.
  cures:
  - kind: manual
    title: Keep the version until its objects are migrated
    summary: Sync a release that has both versions, write each object once, and then take the old version out of `status.storedVersions`.
    warning: Do not delete or recreate the definition. That deletes every object of its kind.

- code: exclusive-fields
  signs: ["cannot be both set", "cannot set both", "can only be set when", "only allowed for updatestrategy", "may not be specified when", "may not specify more than 1", "may not have more than one field specified"]
  example: 'Deployment.apps "web" is invalid: spec.template.spec.containers[0].env[0].valueFrom: Invalid value: "": may not be specified when `value` is not empty'
  explanation: After the merge, {field} stands beside a field that excludes it. Git has both, or it has one and the merge kept the other from live.
  cures:
  - kind: manual
    title: Remove the other field, from Git or once from the live object
    summary: An apply removes only what an earlier apply by Argo CD has set.
  - &replace
    kind: setting
    title: Sync it once with Replace
    summary: That writes Git's manifest in place of the live one, with no merge.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/sync-options: Replace=true
    warning: It also drops what others have written. Take the option off again afterwards.

- code: claim-immutable
  signs: ["spec is immutable after creation except resources.requests", "field can not be less than", "only dynamically provisioned pvc can be resized"]
  example: 'PersistentVolumeClaim "data" is invalid: spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims'
  explanation: A claim can only grow, once it is bound and if its storage class allows that. Nothing else in its `spec` can change. `Replace=true` fails so too, since it clears `volumeName`.
  cures:
  - kind: mend-manifest
    title: Put the live size and class back into Git
    summary: For a smaller or another volume, make a new claim and copy the data.
    warning: Do not force the sync. That deletes the claim, and mostly its data.

- code: statefulset-immutable
  signs: ["updates to statefulset spec for fields other than"]
  example: "StatefulSet.apps \"db\" is invalid: spec: Forbidden: updates to statefulset spec for fields other than 'replicas', 'template' are forbidden"
  explanation: Git changes a part of {resource} that is fixed, mostly `volumeClaimTemplates`, `selector` or `serviceName`. A chart's version in the claims' labels is enough.
  cures:
  - &put-back
    kind: mend-manifest
    title: Put the live value back into Git
    summary: If the change was not meant, nothing has to be deleted.
  - kind: manual
    title: Delete the StatefulSet without its pods, and sync
    summary: The new one adopts the pods if its selector fits. Claims that exist keep their size.
    snippet: kubectl delete statefulset NAME --cascade=orphan

- code: job-immutable
  signs: ["job.batch \"*\" is invalid*field is immutable", "the job \"*\" is invalid*field is immutable"]
  example: 'Job.batch "migrate" is invalid: spec.template: Invalid value: {"Spec":{}}: field is immutable'
  explanation: A Job's template and selector cannot change once it exists.
  cures:
  - kind: setting
    title: Make the Job a hook
    summary: Each sync then deletes the old Job and runs a new one.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/hook: Sync
          argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
    warning: It runs on every sync, so it must be safe to repeat.
  - kind: manual
    title: Delete the Job once, or give it a new name
    summary: The next sync creates it.

- code: empty-cluster-address
  signs: ["spec.clusterip: invalid value: \"\": field is immutable"]
  example: 'Service "web" is invalid: spec.clusterIP: Invalid value: "": field is immutable'
  explanation: The sync sends {resource} without the address that the cluster gave it. Git has `clusterIP` empty, or the sync replaces the whole object.
  cures:
  - kind: leave-out-of-git
    title: Leave `clusterIP` out of Git, and sync without `Replace=true`
    summary: The cluster then keeps its address, which does not belong in Git.

- code: immutable-field
  signs: ["is immutable", "may not change once set", "cannot change roleref", "pod updates may not change fields", "updates to * are forbidden"]
  example: 'Deployment.apps "web" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"shop"}}: field is immutable'
  explanation: The sync changes {field}, which is immutable once {resource} exists. No ignore rule alone keeps a sync from sending it.
  cures:
  - *put-back
  - kind: setting
    title: Delete it and create it anew
    summary: If the change is meant, sync it once with these options, and take them off again.
    snippet: |
      metadata:
        annotations:
          argocd.argoproj.io/sync-options: Force=true,Replace=true
    warning: It is gone in between. A workload's pods stop, and data that it holds is lost.

- code: selector-mismatch
  signs: ["`selector` does not match template `labels`"]
  example: 'Deployment.apps "web" is invalid: spec.template.metadata.labels: Invalid value: {"app":"web"}: `selector` does not match template `labels`'
  explanation: The pods of {resource} would lack a label that its selector asks for, or the selector is missing.
  cures:
  - kind: mend-manifest
    title: Give the template every label of `spec.selector`
    summary: Change the template and not the selector, which cannot change once it is live.

- code: port-taken
  signs: ["provided port is already allocated", "provided ip is already allocated"]
  example: 'Service "web" is invalid: spec.ports[0].nodePort: Invalid value: 30080: provided port is already allocated'
  explanation: Another Service has the value of {field}.
  cures:
  - kind: leave-out-of-git
    title: Leave it out of Git
    summary: The cluster then picks a free one.

- code: duplicate-value
  signs: [": duplicate value"]
  example: 'Service "web" is invalid: spec.ports[1].name: Duplicate value: "http"'
  explanation: Two items would have the same {field}. Git has both, or the merge kept a live item beside Git's, since their keys differ, as when a port's number was edited.
  cures:
  - kind: manual
    title: Remove one of the two, from Git or once from the live object
    summary: An apply does not remove an item that someone else has written.
  - *replace

- code: required-field
  signs: [": required value", "missing required field"]
  example: 'Service "web" is invalid: spec.ports: Required value'
  explanation: What the sync sends lacks {field}. Git leaves it out, or an ignore rule with `RespectIgnoreDifferences=true` has taken it out.
  cures:
  - kind: mend-manifest
    title: Add the field, or check its indentation
    summary: If Git has it, narrow the ignore rule that covers it.

- code: unsupported-value
  signs: [": unsupported value"]
  example: 'Queue.example.com "jobs" is invalid: spec.tier: Unsupported value: "huge": supported values: "small", "large"'
  explanation: Only certain values are allowed for {field}, and the message lists them.
  cures:
  - kind: mend-manifest
    title: Use one of those values
    summary: Letter case counts.

- code: bad-name
  signs: ["a valid label must be", "rfc 1123", "dns-1035", "must be no more than 63", "name part must consist"]
  example: 'ConfigMap "a" is invalid: metadata.labels: Invalid value: "web-1.2.0+build7": a valid label must be an empty string or consist of alphanumeric characters'
  explanation: A name or a label in {field} is too long, or has a character that is not allowed, such as the `+` of a chart's version.
  cures:
  - kind: mend-manifest
    title: Shorten it, or replace the character
    summary: In Helm, `replace "+" "_" | trunc 63` does both. An app's name is a label too, where Argo CD tracks by label.

- code: request-above-limit
  signs: ["must be less than or equal to * limit"]
  example: 'Deployment.apps "web" is invalid: spec.template.spec.containers[0].resources.requests: Invalid value: "1Gi": must be less than or equal to memory limit of 512Mi'
  explanation: A container requests more than its limit. The limit can come from a chart's defaults, or be left in the live object.
  cures:
  - kind: mend-manifest
    title: Set both the request and the limit in Git
    summary: The limit must be at least the request.

- code: invalid-value
  signs: ["\" is invalid", ": invalid value: "]
  example: 'Queue.example.com "jobs" is invalid: spec: Invalid value: "object": min is above max'
  explanation: The API server's validation of {resource} refuses {field}. The end of the message is the rule that it breaks.
  cures:
  - kind: mend-manifest
    title: Change the field as the message asks
    summary: The rule holds for the merge of Git and live, so a value that only live has can break it too.

# Rights and connections

- code: quota
  signs: ["exceeded quota", "failed quota"]
  example: 'services "web" is forbidden: exceeded quota: shop, requested: services=1, used: services=5, limited: services=5'
  explanation: A ResourceQuota of the namespace has no room for {resource}, or demands requests and limits that it lacks.
  cures:
  - kind: manual
    title: Raise the quota, or ask for less
    summary: The message has what is requested, used and allowed.

- code: no-permission
  signs: ["is forbidden: user ", "attempting to grant rbac permissions"]
  example: 'deployments.apps "web" is forbidden: User "system:serviceaccount:argocd:argocd-application-controller" cannot patch resource "deployments"'
  explanation: The account that Argo CD uses in the cluster lacks a right. To grant a right through a Role, it must hold that right itself.
  cures:
  - kind: manual
    title: Grant that account the verb that the message names
    summary: Bind a Role in that namespace, or a ClusterRole for a kind that has none.

- code: not-logged-in
  signs: ["code = unauthenticated", "code = permissiondenied", "server address unspecified"]
  example: 'rpc error: code = PermissionDenied desc = permission denied'
  explanation: The `argocd` command is not logged in, or may not see the app. An app that does not exist gets the same answer.
  cures:
  - kind: manual
    title: Log in, and check the app's name
    summary: The command printed nothing about the app.
    snippet: argocd login SERVER

- code: unreachable
  signs: ["connection refused", "i/o timeout", "no such host", "x509: ", "tls handshake timeout", "the server has asked for the client to provide credentials", "failed to load live state", "context deadline exceeded", "the connection to the server * was refused"]
  example: 'Failed to load live state: Get "https://cluster.example.com/version": dial tcp: i/o timeout'
  explanation: A connection failed, timed out or was not trusted. The address in the message says whether it is to the cluster, to Git or to a part of Argo CD.
  cures:
  - kind: manual
    title: Check the network, the certificate and the credentials for that address
    summary: No change to the manifests or to the rules helps.

# Summaries

- code: sync-failed
  isSummary: true
  signs: ["one or more objects failed to apply (dry run)", "one or more synchronization tasks are not valid"]
  example: one or more synchronization tasks are not valid
  explanation: Argo CD checks all resources before it applies any, and one did not pass, so nothing was applied. This line does not say which. A kind or a version that the cluster lacks is the usual reason.
  cures:
  - &show-operation
    kind: manual
    title: Print each resource's own message, and paste that
    summary: It has the reason.
    snippet: argocd app get APP --show-operation

- code: tasks-failed
  isSummary: true
  signs: ["one or more objects failed to apply", "one or more synchronization tasks completed unsuccessfully", "sync operation to * failed", "operation has completed with phase: failed"]
  example: one or more synchronization tasks completed unsuccessfully
  explanation: A resource or a hook failed during the sync. This line does not say which, or why.
  cures:
  - *show-operation

- code: out-of-sync
  isSummary: true
  signs: ["sync status: outofsync"]
  example: "Sync Status: OutOfSync"
  cause: unknown
  explanation: The app is OutOfSync, and the text does not say which resource is.
  cures:
  - kind: manual
    title: Print the diff, and paste that
    summary: It has the resources and their fields.
    snippet: KUBECTL_EXTERNAL_DIFF='diff -U 1000' argocd app diff APP
