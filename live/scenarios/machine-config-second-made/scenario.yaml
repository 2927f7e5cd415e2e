story: The first of two applies that move a pool to another machine config makes that config.
outcome:
  created: [rancher2_machine_config_v2.big]
