terraform state rm rancher2_role_template.heir
