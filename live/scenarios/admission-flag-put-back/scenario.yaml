story: Nothing is edited; the plan removes the flag that Rancher added for the cluster's template.
