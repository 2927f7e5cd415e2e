# Tells the provider's version: from the lock file or a pinned constraint, else from the plan's shape.
# Each function takes the facts about one plan, as run.plan_of gives them.
package cattleguard.lib.provider

known(plan) if semver.is_valid(plan.provider_version)

before(plan, version) if {
	known(plan)
	semver.compare(plan.provider_version, version) < 0
}

label(plan) := $"provider {plan.provider_version}" if {
	known(plan)
} else := "this provider version"

# cannot_read_plugins is true where admission_configuration is a map of strings, which a live list
# of plugins does not fit. 1.24.2 alone among the old versions has the block.
cannot_read_plugins(plan, _) if {
	before(plan, "3.1.0")
	plan.provider_version != "1.24.2"
}

cannot_read_plugins(plan, cluster) if {
	not known(plan)
	not is_array(cluster.rke_config[0].services[0].kube_api[0].admission_configuration)
	not "default_pod_security_admission_configuration_template_name" in object.keys(cluster)
	cluster.rke_config[0]
}

has_live_plugins(id) if {
	api := input.live.clusters.items[id].rancherKubernetesEngineConfig.services.kubeApi
	count(api.admissionConfiguration.plugins) > 0
}

upgrade := `rancher2 = { source = "rancher/rancher2", version = ">= 3.1.0" }`

# uninstalls_crds is "does" up to 6.0.0, "does not" after, and "may" where nothing tells.
uninstalls_crds(plan, app) := "does" if {
	_old_app(plan, app)
} else := "does not" if {
	known(plan)
} else := "may"

_old_app(plan, _) if before(plan, "6.1.0")

# 2.0.0 added deployment_values.
_old_app(plan, app) if {
	not known(plan)
	not "deployment_values" in object.keys(app)
}
