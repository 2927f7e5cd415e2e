terraform state rm rancher2_namespace.web
