apiVersion: v2
name: vault
version: 1.0.0
description: It generates a certificate each time, and a password that it then looks up.
