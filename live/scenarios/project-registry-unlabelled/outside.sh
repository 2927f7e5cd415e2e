# Rancher looks at a new namespace several times, and would add the label then.
sleep 60
