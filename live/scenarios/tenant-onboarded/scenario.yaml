story: A project, a namespace, a user and their membership are made.
outcome:
  created: [rancher2_project.this, rancher2_namespace.web, rancher2_user.this, rancher2_project_role_template_binding.this]
