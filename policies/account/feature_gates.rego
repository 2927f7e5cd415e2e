# The feature gates whose switching is ordinary tuning. Any other gate is not judged.
package cattleguard.account.feature_gates

import data.cattleguard.lib.flags

# unclassed names the gates that a pair of flag lists switches in a way that is not known to be harmless.
unclassed(pair) := {gate |
	before := _written(pair.before)
	after := _written(pair.after)
	some gate in (object.keys(before) | object.keys(after))
	old := object.get(before, gate, "")
	new := object.get(after, gate, "")
	old != new
	not _is_harmless(gate, old, new)
}

# The last item for a gate counts.
_written(list) := {gate: array.reverse([state | some [gate, state] in items])[0] | some [gate, _] in items} if {
	items := [[trim_space(parts[0]), lower(trim_space(concat("=", array.slice(parts, 1, count(parts)))))] |
		some item in flags.items(list, "feature-gates")
		parts := split(item, "=")
	]
}

_is_harmless(gate, _, new) if {
	gate in _internal
	new in {"true", "false", ""}
}

_is_harmless(gate, _, new) if {
	gate in _on_by_default
	new in {"true", ""}
}

_is_harmless(gate, _, "true") if gate in _additive

_is_harmless(gate, "false", "") if gate in _additive

# These change how a component does its work, and no workload depends on them.
_internal := {
	"APIResponseCompression", "APIServerTracing", "ComponentFlagz", "ComponentSLIs", "ComponentStatusz", "ContextualLogging",
	"KubeletTracing", "LoggingAlphaOptions", "LoggingBetaOptions", "OpenAPIEnums", "SchedulerAsyncPreemption",
	"SchedulerPopFromBackoffQ", "SchedulerQueueingHints", "WatchList",
}

# These add a field that does nothing until it is used, or a check that only tightens. Switching one off takes it from its users.
_additive := {
	"AuthorizeWithSelectors", "ContainerRestartRules", "ContainerStopSignals", "CustomResourceFieldSelectors",
	"DeploymentReplicaSetTerminatingReplicas", "HPAConfigurableTolerance", "HPAScaleToZero", "ImageVolume",
	"InPlacePodVerticalScaling", "JobManagedBy", "JobSuccessPolicy", "KubeletCrashLoopBackOffMax", "KubeletFineGrainedAuthz",
	"KubeletPSI", "KubeletPodResourcesGet", "MatchLabelKeysInPodAffinity", "MaxUnavailableStatefulSet", "NFTablesProxyMode",
	"PodLevelResources", "PodLifecycleSleepActionAllowZero", "PortForwardWebsockets", "PreferSameTrafficDistribution",
	"RecoverVolumeExpansionFailure", "RecursiveReadOnlyMounts", "ServiceTrafficDistribution", "SupplementalGroupsPolicy",
	"UserNamespacesSupport",
}

# These are of the same kind, and on by default from Kubernetes 1.30.
_on_by_default := {
	"AnyVolumeDataSource", "CPUManager", "CPUManagerPolicyBetaOptions", "CPUManagerPolicyOptions", "CronJobsScheduledAnnotation",
	"GracefulNodeShutdown", "GracefulNodeShutdownBasedOnPodPriority", "HPAContainerMetrics", "ImageMaximumGCAge",
	"JobBackoffLimitPerIndex", "JobPodFailurePolicy", "JobPodReplacementPolicy", "LoadBalancerIPMode",
	"MatchLabelKeysInPodTopologySpread", "MemoryManager", "MinDomainsInPodTopologySpread", "NodeInclusionPolicyInPodTopologySpread",
	"NodeSwap", "PodDeletionCost", "PodIndexLabel", "PodLifecycleSleepAction", "PodReadyToStartContainersCondition",
	"ReloadKubeletServerCertificateFile", "RotateKubeletServerCertificate", "SidecarContainers", "SizeMemoryBackedVolumes",
	"StatefulSetAutoDeletePVC", "StatefulSetStartOrdinal", "StructuredAuthenticationConfiguration",
	"StructuredAuthorizationConfiguration", "TopologyAwareHints", "TopologyManagerPolicyBetaOptions",
	"TopologyManagerPolicyOptions", "UnauthenticatedHTTP2DOSMitigation", "ValidatingAdmissionPolicy",
}
