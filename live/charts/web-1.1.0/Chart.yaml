apiVersion: v2
name: web
version: 1.1.0
description: It has a newer image, and a hook.
