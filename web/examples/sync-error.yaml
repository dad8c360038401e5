version: 1
title: Only the error of a failed sync
output: |
  one or more objects failed to apply, reason: Deployment.apps "web" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"web","tier":"front"}}: field is immutable
expect:
  noFindings: [unreadable-yaml]
