# Cites the CIS benchmark.
package cattleguard.lib.cis

# The benchmarks 1.11 and 1.12 number the controls on flags alike, for both distributions.
citation(control) := $"See control {control} of the CIS benchmark 1.12 for RKE2 and K3s."
