# Every flag of Cluster Autoscaler 1.31 to 1.36, with what becomes of it.
# A name that ends in ? is a switch, which takes no next word. One that ends in * may be repeated.
# After = stands the value at which Plimsoll does the same anyway.
CARRIED:
  - flags: nodes*
    why: Becomes a node group, for AWS, Google Cloud and Azure.
  - flags: node-group-auto-discovery*
    why: Becomes discovery rules, for `asg:`, `mig:`, `clusterapi:` and Azure's `label:`.
  - flags: cloud-provider
    why: Chooses each group's `provider`.
  - flags: expander
    why: With `priority`, its ConfigMap becomes each group's `priority`. Among equals, Plimsoll buys the cheapest that fits.
  - flags: scan-interval
    why: Becomes `scanInterval`.
  - flags: max-node-provision-time max-node-startup-time
    why: The longer becomes `scaleUp.provisionTimeout`, which runs until the node is usable.
  - flags: startup-taint* ignore-taint*
    why: Becomes `scaleUp.startupTaints`.
  - flags: initial-node-group-backoff-duration
    why: Becomes `scaleUp.initialBackoff`.
  - flags: max-node-group-backoff-duration
    why: Becomes `scaleUp.maxBackoff`.
  - flags: scale-down-enabled?
    why: Becomes `scaleDown.enabled`.
  - flags: scale-down-utilization-threshold
    why: Becomes `scaleDown.utilizationThreshold`.
  - flags: scale-down-gpu-utilization-threshold
    why: "`scaleDown.utilizationThreshold` serves GPU nodes too. For another value, set it in the `policy` of their groups."
  - flags: scale-down-unneeded-time
    why: Becomes `scaleDown.unneededFor`.
  - flags: scale-down-unready-time scale-down-unready-enabled?
    why: Becomes `scaleDown.unreadyFor`, which is 100 years if unready nodes are to stay. After it, a node that its group cannot spare is replaced.
  - flags: scale-down-delay-after-add
    why: Becomes `scaleDown.delayAfterScaleUp`, which pauses only the group that grew.
  - flags: max-drain-parallelism max-scale-down-parallelism max-empty-bulk-delete
    why: The lowest becomes `scaleDown.maxParallelDrains`, which counts empty nodes too.
  - flags: max-pod-eviction-time max-graceful-termination-sec
    why: Their sum becomes `scaleDown.drainTimeout`. A pod's own grace period is never cut short.
  - flags: skip-nodes-with-system-pods? blocking-system-pod-distruption-timeout
    why: Becomes `scaleDown.systemPodsMovableAfter`.
  - flags: skip-nodes-with-local-storage?
    why: Becomes `scaleDown.evictLocalStorage`, inverted.
  - flags: skip-nodes-with-custom-controller-pods?
    why: 'Becomes `scaleDown.recreatingOwners`: `["*"]` if it is false, and otherwise `[]`.'
  - flags: max-nodes-total
    why: Becomes `limits.maxNodes`.
  - flags: cores-total memory-total
    why: The maximum becomes `limits.maxResources`, which counts allocatable and not capacity.

NOT_CARRIED:
  - flags: namespace=kube-system status-config-map-name=cluster-autoscaler-status write-status-configmap?=true
    why: >-
      Plimsoll reads and writes only `kube-system/cluster-autoscaler-status`. It cannot see a Cluster Autoscaler that
      does not write there, so stop that one, or take a group from it, before the group is `ACTIVE`.
  - flags: min-replica-count=0
    why: Pods move however few their replicas, so more may be evicted. Give them a PodDisruptionBudget.
  - flags: expendable-pods-priority-cutoff=-10
    why: Pods are expendable below priority -10.
  - flags: enforce-node-group-min-size?=true
    why: A group below its minimum always grows.
  - flags: scale-up-from-zero?=true
    why: Groups always grow from zero.
  - flags: new-pod-scale-up-delay=0s
    why: Nodes are bought at once. Annotate pods that should wait with `cluster-autoscaler.kubernetes.io/pod-scale-up-delay`.
  - flags: ignore-daemonsets-utilization?=false ignore-mirror-pods-utilization?=false
    why: These pods count towards utilisation, so fewer nodes may go. A node that runs nothing else is always unneeded.
  - flags: daemonset-eviction-for-empty-nodes?=false daemonset-eviction-for-occupied-nodes?=false
    why: A DaemonSet pod is evicted only if annotated `cluster-autoscaler.kubernetes.io/enable-ds-eviction=true`.
  - flags: drain-priority-config
    why: A node's pods are evicted together, each with its own grace period.
  - flags: scale-down-delay-type-local?=true
    why: A pause after growth holds only the group that grew.
  - flags: scale-down-delay-after-delete=0s scale-down-delay-after-failure
    why: No removal pauses others. A node whose drain failed is left for 5 minutes.
  - flags: node-deletion-delay-timeout=2m
    why: A `delay-deletion` annotation holds a deletion for 2 minutes at most.
  - flags: node-delete-delay-after-taint dynamic-node-delete-delay-after-taint-enabled?=false
    why: A drain waits 2 seconds after its taint, and then reads the node's pods again.
  - flags: max-bulk-soft-taint-count=10 max-bulk-soft-taint-time node-deletion-candidate-ttl
    why: Unneeded nodes always get the soft taint, 10 at a time. Their timers are in the database.
  - flags: ok-total-unready-count=3 max-total-unready-percentage=45
    why: Removal stops when more than 3 nodes and 45% are unready. Growth goes on.
  - flags: node-group-backoff-reset-timeout=3h
    why: Failures are forgotten after 3 hours.
  - flags: force-delete-unregistered-nodes?=false force-delete-failed-nodes?=false
    why: No machine is deleted below its group's minimum.
  - flags: gpu-total*
    why: There is no limit by type of GPU. Use `maxSize`, or `nvidia.com/gpu` in `limits.maxResources`.
  - flags: startup-taint-prefix*
    why: List each whole key in `scaleUp.startupTaints`.
  - flags: status-taint*
    why: Start the taint's key with `status-taint.cluster-autoscaler.kubernetes.io/`, or give the group a `template` with `taints`.
  - flags: scheduler-config-file
    why: Placement follows the default scheduler's filters.
  - flags: allowed-scheduler-names* bypassed-scheduler-names*
    why: Pods of another scheduler count only if it is in `equivalentSchedulers`, and once it has marked them unschedulable.
  - flags: grpc-expander-url grpc-expander-cert
    why: No outside expander is asked. Use `priority` and `hourlyPrice`.
  - flags: enable-dynamic-resource-allocation?=false
    why: A pod with a device claim buys no node and is not moved.
  - flags: node-autoprovisioning-enabled?=false max-autoprovisioned-node-group-count async-node-groups?=false
    why: Plimsoll creates no groups.
  - flags: >-
      enable-provisioning-requests?=false provisioning-request-initial-backoff-time provisioning-request-max-backoff-time
      provisioning-request-max-backoff-cache-size check-capacity-batch-processing?=false check-capacity-processor-instance
      check-capacity-provisioning-request-max-batch-size check-capacity-provisioning-request-batch-timebox
    why: ProvisioningRequests are not read.
  - flags: capacity-buffer-controller-enabled?=false capacity-buffer-pod-injection-enabled?=false capacity-buffer-pod-dry-run-enabled?=false
    why: CapacityBuffers are not read. Give the group `headroom`.
  - flags: capacity-quotas-enabled?=false
    why: CapacityQuotas are not read. Use `limits` or a budget.
  - flags: enable-proactive-scaleup?=false pod-injection-limit
    why: Nodes are bought for pods that exist.

NEEDLESS:
  - flags: >-
      balance-similar-node-groups? balancing-ignore-label* balancing-label* memory-difference-ratio
      max-free-difference-ratio max-allocatable-difference-ratio
    why: Of groups with equal priority and price, the smallest grows.
  - flags: >-
      frequent-loops-enabled? parallel-scale-up? parallel-drain? salvo-scale-up? salvo-scale-up-budget
      scaleup-simulation-for-skipped-node-groups-enabled?
    why: A pending pod starts a pass at once, and one pass weighs and acts on all groups.
  - flags: >-
      estimator max-nodes-per-scaleup max-binpacking-time max-nodegroup-binpacking-duration fastpath-binpacking-enabled?
      scale-down-non-empty-candidates-count scale-down-candidates-pool-ratio scale-down-candidates-pool-min-count
      scale-down-simulation-timeout unremovable-node-recheck-timeout cluster-snapshot-parallelism predicate-parallelism
      node-deletion-batcher-interval
    why: It tunes Cluster Autoscaler's own effort. Plimsoll judges every node in every pass.
  - flags: force-ds? enable-csi-node-aware-scheduling? scale-from-unschedulable? node-info-cache-expire-time gce-expander-ephemeral-storage-support?
    why: Templates are remembered, and take in DaemonSets, storage and attach limits but no cordon.
  - flags: cordon-node-before-terminating?
    why: A node is always cordoned for its drain.
  - flags: cluster-name kubernetes kubeconfig kube-api-content-type kube-client-burst kube-client-qps user-agent
    why: The cluster is named and reached by its registration.
  - flags: >-
      cloud-config clusterapi-cloud-config-authoritative? regional? aws-use-static-instance-list? gce-concurrent-refreshes
      gce-mig-instances-min-refresh-wait-time bulk-mig-instances-listing-enabled? cloud-provider-gce-lb-src-cidrs
      cloud-provider-gce-l7lb-src-cidrs
    why: The cloud is reached through a cloud account.
  - flags: >-
      leader-elect? leader-elect-lease-duration leader-elect-renew-deadline leader-elect-retry-period
      leader-elect-resource-lock leader-elect-resource-name leader-elect-resource-namespace
    why: Replicas share clusters through leases in the database.
  - flags: >-
      address max-inactivity max-failing-time max-startup-time emit-per-nodegroup-metrics? record-duplicated-events?
      node-removal-latency-tracking-enabled? max-node-skip-eval-time-tracker-enabled? profiling? debugging-snapshot-enabled?
    why: The service has its own metrics, health checks and history.
  - flags: >-
      v vmodule feature-gates* logging-format logtostderr? alsologtostderr? alsologtostderrthreshold stderrthreshold
      legacy-stderr-threshold-behavior? add-dir-header? one-output? skip-headers? skip-log-headers? log-backtrace-at log-dir
      log-file log-file-max-size log-flush-frequency log-json-info-buffer-size log-json-split-stream?
      log-text-info-buffer-size log-text-split-stream?
    why: It sets up Cluster Autoscaler's own process or log.
