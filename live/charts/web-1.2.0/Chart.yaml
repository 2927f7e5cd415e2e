apiVersion: v2
name: web
version: 1.2.0
description: It asks for a Kubernetes that no cluster has.
kubeVersion: ">= 1.99.0-0"
