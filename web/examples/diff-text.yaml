version: 1
title: Only the text of argocd app diff
output: |
  ===== apps/Deployment shop/web ======
  --- web-live.yaml
  +++ web
  @@ -31,7 +31,7 @@
     uid: 5c1d7a52-0c0e-4c35-9d0a-2f1f6f0b7a11
   spec:
     progressDeadlineSeconds: 600
  -  replicas: 7
  +  replicas: 2
     revisionHistoryLimit: 10
     selector:
       matchLabels:
expect:
  noFindings: [unreadable-yaml]
