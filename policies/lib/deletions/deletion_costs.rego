# What deleting each rancher2 resource type of providers 1.x to 15 costs.
package cattleguard.lib.deletion_costs

# weights gives a type's severity when it is deleted and when it is replaced, what people call it,
# and what is lost. No severity means that only the state changes.
weights := {
	"rancher2_bootstrap": ["", "", "", ""],
	"rancher2_catalog": ["warning", "note", "catalog", "its apps can no longer be upgraded"],
	"rancher2_certificate": ["error", "warning", "certificate", "ingresses that serve it lose TLS"],
	"rancher2_cluster_alert_group": ["warning", "note", "alert group", "its alerts stop"],
	"rancher2_cluster_alert_rule": ["warning", "note", "alert rule", "its alerts stop"],
	"rancher2_cluster_logging": ["warning", "note", "logging setup", "logs are no longer shipped"],
	"rancher2_cluster_proxy_config_v2": ["warning", "note", "proxy config", "service account tokens stop working through Rancher"],
	"rancher2_cluster_role_template_binding": ["warning", "note", "cluster role binding", "its subject loses that access"],
	"rancher2_cluster_sync": ["", "", "", ""],
	"rancher2_config_map_v2": ["warning", "note", "config map", "pods that mount it cannot start"],
	"rancher2_custom_user_token": ["warning", "note", "token", "whatever signs in with it stops working"],
	"rancher2_etcd_backup": ["error", "error", "etcd snapshot", "the cluster can no longer be restored from it"],
	"rancher2_feature": ["", "", "", ""],
	"rancher2_global_dns": ["warning", "note", "global DNS entry", "its name stops resolving"],
	"rancher2_global_dns_provider": ["warning", "note", "global DNS provider", "its entries are no longer updated"],
	"rancher2_global_role_binding": ["warning", "note", "global role binding", "its subject loses that access"],
	"rancher2_notifier": ["warning", "note", "notifier", "alerts no longer reach it"],
	"rancher2_oidc_client": ["warning", "warning", "OIDC client", "applications that sign in with its secret stop working"],
	"rancher2_pod_security_policy_template": ["error", "warning", "PodSecurityPolicy template", "nothing enforces it any more"],
	"rancher2_project_alert_group": ["warning", "note", "alert group", "its alerts stop"],
	"rancher2_project_alert_rule": ["warning", "note", "alert rule", "its alerts stop"],
	"rancher2_project_logging": ["warning", "note", "logging setup", "logs are no longer shipped"],
	"rancher2_project_role_template_binding": ["warning", "note", "project role binding", "its subject loses that access"],
	"rancher2_registry": ["error", "warning", "registry credential", "image pulls that need it fail"],
	"rancher2_secret": ["error", "warning", "secret", "its data is gone, and pods that mount it cannot start"],
	"rancher2_secret_v2": ["error", "warning", "secret", "its data is gone, and pods that mount it cannot start"],
	"rancher2_setting": ["warning", "warning", "setting", "Rancher goes back to its default"],
	"rancher2_storage_class_v2": ["warning", "note", "storage class", "its volumes stay, but new claims on it wait"],
	"rancher2_token": ["warning", "note", "token", "whatever signs in with it stops working"],
	"rancher2_user": ["error", "error", "user", "their role bindings and tokens go too"],
}

# owned are the types whose deletion has a rule of its own, which looks at what is lost.
owned := {
	"rancher2_app", "rancher2_app_v2", "rancher2_catalog_v2", "rancher2_cloud_credential", "rancher2_cluster",
	"rancher2_cluster_driver", "rancher2_cluster_template", "rancher2_cluster_v2", "rancher2_global_role",
	"rancher2_machine_config_v2", "rancher2_multi_cluster_app", "rancher2_namespace", "rancher2_node_driver",
	"rancher2_node_pool", "rancher2_node_template", "rancher2_pod_security_admission_configuration_template",
	"rancher2_project", "rancher2_role_template",
}

known(type) if weights[type]

known(type) if type in owned

known(type) if startswith(type, "rancher2_auth_config_")
