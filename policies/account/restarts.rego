# What the account says of a machine setting or a flag that restarts machines.
package cattleguard.account.restarts

# texts goes by the machines that restart.
texts := {"all": "The nodes restart with the new settings.", "servers": "The servers restart with the new settings."}

# machines_of gives the machines that run a flag list's component.
machines_of(list) := "all" if {
	list.component in {"kubelet", "kube-proxy"}
} else := "servers"
