terraform state rm rancher2_project.this
