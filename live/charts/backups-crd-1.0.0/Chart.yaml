apiVersion: v2
name: backups-crd
version: 1.0.0
description: Two CRDs.
