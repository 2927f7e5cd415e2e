apiVersion: v2
name: backups
version: 1.0.0
description: Its CRDs are in a second chart, as those of Rancher's charts are.
annotations:
  catalog.cattle.io/auto-install: backups-crd=match
