story: A role template that nobody holds is removed.
outcome:
  gone: [rancher2_role_template.this]
