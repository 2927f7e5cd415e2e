package cattleguard.rules["release-reaches-nodes_test"]

import data.cattleguard.lib.release_fixture as given

_edited(kind, before, after) := given.app({"objects": [given.item("restart", kind, "web", {"before": before, "after": after})]}, {})

_privileged := {"violations": [{"level": "baseline", "check": "privileged", "from": 0, "until": 999}]}

cases["a workload becomes privileged"] := {"input": _edited("Deployment", {}, _privileged), "want": [["warning", "privileged containers"]]}

cases["a workload stays privileged"] := {"input": _edited("DaemonSet", _privileged, _privileged), "want": []}

_agent := {"objects": [given.item("create", "DaemonSet", "agent", {"after": _privileged})]}

cases["a chart brings a privileged agent"] := {"input": given.upgrade(_agent, {}), "want": []}

cases["a manifest brings a privileged agent"] := {"input": given.manifest(_agent, {}), "want": [["warning", "DaemonSet shop/agent"]]}
