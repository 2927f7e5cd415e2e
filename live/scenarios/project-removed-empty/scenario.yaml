story: A project that holds nothing is removed.
outcome:
  gone: [rancher2_project.this]
