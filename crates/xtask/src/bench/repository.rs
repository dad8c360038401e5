//! A GitOps repository of any size, for `driftlens audit`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Folder;

/// Its Application, a Deployment, a Service and a ConfigMap.
pub const FILES_PER_APP: usize = 4;

const APPS_PER_TEAM: usize = 50;

const ARGOCD_CM: &str = "\
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, namespace: argocd}
data:
  resource.customizations.ignoreDifferences.all: |
    managedFieldsManagers: [kube-controller-manager]
  resource.customizations.ignoreDifferences.admissionregistration.k8s.io_MutatingWebhookConfiguration: |
    jqPathExpressions: ['.webhooks[]?.clientConfig.caBundle']
";

/// Writes one with so many Applications, each with manifests of its own, and gives its root.
pub fn write(folder: &Folder, apps: usize) -> Result<PathBuf> {
    let root = folder.0.join(format!("repository-{apps}"));
    if root.exists() {
        fs::remove_dir_all(&root)?;
    }
    // This marks the root. Without it the audit would start at Driftlens's own.
    put(&root, ".git/config", "[remote \"origin\"]\n\turl = https://git.example.com/platform.git\n")?;
    put(&root, ".gitignore", "*.local.yaml\ncharts/\n")?;
    put(&root, "argocd/argocd-cm.yaml", ARGOCD_CM)?;
    for number in 0..apps {
        let name = format!("app-{number}");
        let team = format!("team-{}", number / APPS_PER_TEAM);
        let source = format!("manifests/{team}/{name}");
        put(&root, &format!("apps/{team}/{name}.yaml"), &application(number, &name, &source))?;
        put(&root, &format!("{source}/deployment.yaml"), &deployment(&name))?;
        put(&root, &format!("{source}/service.yaml"), &service(&name))?;
        put(&root, &format!("{source}/settings.yaml"), &config_map(&name))?;
    }
    Ok(root)
}

fn put(root: &Path, name: &str, text: &str) -> Result<()> {
    let file = root.join(name);
    fs::create_dir_all(file.parent().unwrap_or(root))?;
    Ok(fs::write(file, text)?)
}

/// Every app has one rule that all share. Its second is its own, so that no cache answers for it, or a common mistake.
fn application(number: usize, name: &str, source: &str) -> String {
    let second = match number % 10 {
        0 => "{kind: ConfigMap, jsonPointers: [/data]}".to_owned(),
        1 => "{group: apps, kind: Deployment, jsonPointers: [spec/paused]}".into(),
        2 => "{group: batch, kind: CronJob, jsonPointers: [/spec/suspend]}".into(),
        3..=5 => format!("{{kind: ConfigMap, name: {name}, jsonPointers: [/data/build]}}"),
        _ => format!(
            "{{group: apps, kind: Deployment, jqPathExpressions: ['.spec.template.spec.containers[] | select(.name == \"{name}\") | .resources']}}"
        ),
    };
    format!(
        "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: {name}
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/platform.git
    targetRevision: main
    path: {source}
  destination:
    server: https://kubernetes.default.svc
    namespace: {name}
  syncPolicy:
    automated: {{prune: true, selfHeal: true}}
    syncOptions: [CreateNamespace=true, RespectIgnoreDifferences=true]
  ignoreDifferences:
    - group: apps
      kind: Deployment
      jsonPointers:
        - /spec/replicas
    - {second}
"
    )
}

fn deployment(name: &str) -> String {
    format!(
        "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {name}
  labels: {{app: {name}}}
spec:
  replicas: 2
  selector:
    matchLabels: {{app: {name}}}
  template:
    metadata:
      labels: {{app: {name}}}
    spec:
      containers:
        - name: {name}
          image: registry.example.com/{name}:1.4.2
          ports:
            - containerPort: 8080
          envFrom:
            - configMapRef: {{name: {name}}}
          resources:
            requests: {{cpu: 100m, memory: 128Mi}}
          readinessProbe:
            httpGet: {{path: /ready, port: 8080}}
"
    )
}

fn service(name: &str) -> String {
    format!(
        "\
apiVersion: v1
kind: Service
metadata:
  name: {name}
spec:
  selector: {{app: {name}}}
  ports:
    - {{name: http, port: 80, targetPort: 8080}}
"
    )
}

fn config_map(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  build: \"17\"\n  logLevel: info\n")
}
