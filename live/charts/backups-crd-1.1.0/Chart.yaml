apiVersion: v2
name: backups-crd
version: 1.1.0
description: It no longer has schedules.
