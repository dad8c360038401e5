version: 1
title: An Istio VirtualService's canary weights
rules: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: shop
  spec:
    ignoreDifferences:
      - group: networking.istio.io
        kind: VirtualService
        name: web
        jqPathExpressions:
          # Argo Rollouts shifts this route's weights
          # during a canary. Other routes stay watched.
          - .spec.http[]
            | select(.name == "primary")
            | .route[].weight
live: |
  apiVersion: networking.istio.io/v1
  kind: VirtualService
  metadata:
    name: web
    namespace: shop
  spec:
    hosts:
      - shop.example.com
    gateways:
      - public
    http:
      - name: checkout
        match:
          - uri:
              prefix: /checkout
        route:
          - destination:
              host: checkout
            weight: 100
      - name: primary
        route:
          - destination:
              host: web-stable
            weight: 80
          - destination:
              host: web-canary
            weight: 20
strings:
  - text: "weight: 80"
    expect: erased
  - text: "weight: 100"
    expect: kept
  - text: weight
    expect: partly
  - text: "host: web-canary"
    expect: kept
