# Descriptions for the OpenAPI document, where a record has no @Schema annotation that gives one.

pathParameters:
  account: The cloud account's name.
  budget: The budget's name.
  cluster: The cluster's name.
  group: The node group's name.
  hold: The hold's name.
  id: Its id, as the list gives it.
  node: The node's name in Kubernetes.
  token: The token's name, not its secret.

# What a field of this name means in any schema that does not say otherwise.
fields:
  actions: What is, or would be, done.
  at: When it happened.
  clusterId: The cluster's id. Unlike its name, it is never reused.
  conditions: Statements on its health, of which `True` is always the good state.
  currency: The ISO 4217 code of the service's one currency.
  delayAfterScaleUp: How long after the group has grown none of its nodes is removed.
  drainTimeout: How long a drain may take before it is rolled back.
  earliestRemovalAt: When an `UNNEEDED` node may go, if nothing changes.
  hourly: The amount for an hour.
  hourlyPrice: What one node costs in an hour.
  id: Identifies it for good.
  items: The items on this page.
  labels: Kubernetes-style labels.
  machine: The id of the machine in its cloud.
  maxSize: The most nodes.
  minSize: The fewest nodes.
  nextCursor: Send it as `cursor` for the next page. Absent on the last page.
  node: The name of the node.
  nodeGroup: The name of the node group.
  note: A sentence on what happened.
  observedAt: Until when the cluster was known to be watched. Absent if it has never been reached.
  plannedAt: When this was worked out. Absent before the cluster's first pass.
  prepaidNodes: How many of its nodes are paid for already. They are used first and given up last.
  price: What one node costs, and where that price is from. Absent if nothing tells.
  priority: Groups with a higher priority grow first.
  provisionTimeout: How long a new node may take to become usable.
  reasons: All the causes, not just the first.
  schedules: Bounds by calendar. Of those whose window is open, the first applies.
  slice: The name of the part of the group that is sized on its own.
  slices: The parts of the group that are sized on their own. Most groups have one.
  startFirst: Whether a Deployment's new pod is started before the old one is evicted.
  startupTaints: The keys of taints that a new node has until it is ready for pods.
  status: What the service knows of it. It is ignored in a write.
  step: Where the operation stands.
  strandPods: Whether a group above its `maxSize` shrinks even if the pods have nowhere to go.
  unneededFor: How long a node must be unneeded before it goes.
  unreadyFor: How long a node must be unready before it goes.
  utilization: The larger of the shares of CPU and memory that pods request, or that of its GPUs if it has any. 1 is all.
  utilizationThreshold: A node at or under this utilization may go. From 0 to 1.
  verdict: Whether the node stays.

schemas:
  Action.type: What is to be done.
  AuditEvent.action: What was done to it.
  Backoff: A slice's rest after failed grows.
  Backoff.failures: How many grows in a row have failed.
  Backoff.since: When the last one failed.
  Backoff.until: When the slice may grow again. If absent, once the group is changed or its back-off is cleared.
  BadField: One fault of a request.
  BadField.field: A parameter, a header, or a path such as `template.taints[0].effect`. Empty for the body as a whole.
  BadField.message: What is wrong, and often how to mend it.
  Bounds: The fewest and the most nodes of a whole group.
  BudgetStatus.nodes: How many nodes they have.
  BudgetStatus.resources: What those nodes have together, as Kubernetes quantities by resource name.
  Caller.role: What it may do.
  Condition: A statement about a cluster or group, in the manner of Kubernetes.
  Condition.message: The same for people.
  Condition.reason: The code of the first cause, unless it is `True`.
  Condition.since: When `status` last changed.
  Condition.status: "`True`, `False` or `Unknown`. `True` is always the good state."
  Condition.type: What is stated, such as `Connected` or `WithinBounds`. More may be added.
  CredentialCheck.works: Whether signing in succeeded.
  Drift: Whether a node's machine is what its group would launch now. Absent for a node that is in no group.
  Drift.state: "`UNKNOWN` where the provider cannot tell. Such a node is never replaced for being outdated."
  Drift.why: What differs, or why that cannot be told. Empty for a current machine.
  DriftCounts: A group's nodes, counted by whether their machines are what it would launch now.
  DriftCounts.current: Those that are.
  DriftCounts.outdated: Those that are not.
  DriftCounts.unknown: Those of which the provider cannot tell.
  DumpForm.dump: The files of the dump.
  EvictionWindowStatus.open: Whether a window is open now.
  Fleet.clusters: How many clusters are selected.
  Fleet.clustersByHealth: How many of them have each `health`.
  Fleet.clustersByMode: How many of them are in each `mode`.
  FleetCluster.health: Its conditions, in a word.
  FleetCluster.name: The cluster's name.
  FleetTotals.nodes: How many nodes there are.
  FleetTotals.nodesByVerdict: How many of them have each `verdict`.
  FleetTotals.pendingPods: How many pods are unschedulable.
  HeadroomStatus: A group's free slots, counted up to the number that it is to keep.
  HeadroomStatus.arriving: Those on nodes that are on their way.
  HeadroomStatus.free: Those on usable nodes that stay, once waiting and moving pods have their places.
  HeadroomStatus.slots: How many it is to keep.
  KwokSettings: The kwok provider has no settings. Send `{}`.
  LostNodes.names: The names of nodes.
  Mode: "`OBSERVE` plans and explains, and writes nothing to cluster or cloud. `ACTIVE` scales."
  Node.name: Its name in Kubernetes.
  NodeGroupProposal.name: A name for the group, made from that in the cloud.
  NodeGroupScaleDownSpec.enabled: Whether unneeded nodes are removed.
  NodeGroupScaleDownSpec.replace: Whether its nodes are replaced by cheaper ones.
  NodeGroupSizes: A group's machines, counted.
  NodeGroupSizes.arriving: Asked for, and not usable yet.
  NodeGroupSizes.draining: Being emptied or deleted.
  NodeGroupSizes.ready: Usable nodes.
  NodeGroupSizes.target: What the cloud keeps or has been asked for.
  NodeGroupSizes.unready: Nodes that are not ready, and no longer starting.
  NodePrice: What one node costs in an hour, in the service's currency.
  NodePrice.fetchedAt: When the cloud last gave the price. Absent for the other sources.
  NodePrice.source: >-
    `PREPAID`: one of the group's `prepaidNodes`, at 0. `USER`: the group's `hourlyPrice`. `PRICE_LIST`: the account's
    `prices.machineTypes`. `CLOUD`: the cloud's published price, less the account's discount. `ESTIMATE`: a guess from
    CPU, memory and GPUs.
  InterruptionNotice: An announcement, by the cloud or by a taint or condition, that a node will be taken away.
  InterruptionNotice.goesAt: The earliest time at which it goes. Absent if it may go at any moment.
  InterruptionNotice.kind: Why it goes.
  InterruptionNotice.message: The cloud's own words, or the taint or condition.
  InterruptionNotice.replacement: When its group launches another machine by itself. For a taint or condition, `AFTERWARDS` is assumed.
  NodeTemplate: What a new node is expected to look like.
  NodeTemplate.allocatable: What it offers to pods, as Kubernetes quantities by resource name.
  NodeTemplate.taints: Its taints. Absent if they are not known.
  NodeVerdict: Whether a node stays, with all the reasons.
  NodeVerdict.interruption: Says that the cloud will take the node away. Absent if there is no such notice.
  NodeVerdict.name: Its name in Kubernetes.
  NodeVerdict.operationId: The drain that is removing it.
  Operation.endedAt: Absent while it runs.
  Operation.startedAt: When it was planned or requested.
  Operation.state: Whether it goes on, or how it ended.
  Operation.type: What it does.
  OperationStep: When an operation reached a step.
  OperationStep.step: The step that it reached.
  PendingPods: Unschedulable pods of one workload and shape.
  PendingPods.count: How many there are.
  PendingPods.pods: The names of some of them.
  PendingPods.reasons: What is coming for them, or why each group cannot help.
  PendingPods.requests: What one of them requests, as Kubernetes quantities by resource name.
  PendingPods.unplaced: How many have no node in sight.
  PendingPods.workload: Their controller, or the pod itself if it has none.
  Problem.status: The HTTP status.
  Problem.type: A URI for the kind of problem. With `about:blank`, the status says it.
  Reason: One cause of a verdict or an action.
  Reason.message: The cause for people, with the actual names and figures.
  Reason.since: >-
    When its code and subject first held for the node, pods, group or operation without a break. An action's are dated
    by its decision, and those that only a simulation finds by its snapshot.
  ReasonCode: The kind of a reason, such as `SYSTEM_POD`. `GET /api/v1/reasons` explains each. More may be added.
  ReasonDefinition.category: The question that it mainly answers.
  ReasonDefinition.meaning: What the code stands for.
  ReasonDefinition.remedy: What usually helps.
  Recommendation: Changes that together free nodes.
  Recommendation.changes: What to change. All are needed.
  Recommendation.policyPatch: The changes to the policy's lists, as the JSON body of a PATCH of the cluster.
  Recommendation.commands: Lines for a POSIX shell that make the changes, in order.
  Recommendation.harms: All that its changes give up, the worst first.
  Recommendation.insteadOf: Nodes that would go anyway, and then stay to take the others' pods.
  Recommendation.manifest: YAML for `kubectl apply`.
  Recommendation.newNodes: How many nodes each group buys to take the pods, in a replacement or for a group above its maximum.
  Recommendation.nodeCount: How many more nodes go than would anyway.
  Recommendation.nodes: The nodes that go.
  Recommendation.summary: The whole in a sentence.
  RecommendedChange: One change of a recommendation.
  RecommendedChange.harms: What it gives up beyond an ordinary move of pods, the worst first.
  RecommendedChange.mends: The codes of the reasons that it mends.
  RecommendedChange.summary: What to do.
  Remedy: What would change the outcome.
  Remedy.command: One line for a POSIX shell.
  Remedy.harms: What its command or manifest gives up beyond an ordinary move of pods, the worst first.
  Remedy.manifest: YAML for `kubectl apply`.
  Remedy.summary: What to do.
  Replay.decisionId: The decision that was made again.
  Replay.pendingPods: All unschedulable pods, by workload and shape.
  Resize: A change of a slice's size that Plimsoll only watched.
  Resize.fromSize: The size before.
  Resize.plimsollSize: The size that Plimsoll would have given the slice, when it last saw it at `fromSize`.
  Resize.toSize: The size after.
  RolloutCounts: A rollout's nodes, counted. The parts add up to `total`.
  RolloutCounts.blocked: Those that something keeps from being replaced.
  RolloutCounts.replaced: Those that have gone, each for a new node.
  RolloutCounts.skipped: Those that went by other means, or no longer need replacing.
  RolloutCounts.total: All that it selected.
  RolloutCounts.underWay: Those whose new node has been asked for, and that have not gone yet.
  RolloutCounts.waiting: Those that wait for their turn, or for an eviction window.
  RolloutEvent.cluster: The cluster's name when the rollout began.
  RolloutEvent.rolloutId: The rollout that reached the state.
  RolloutEvent.state: The state that it reached.
  RolloutStatus: A group's open rollout, in brief. Absent if it has none.
  RolloutStatus.state: Whether it goes on.
  RolloutStep: When a rollout reached a state.
  RolloutStep.state: The state that it reached.
  Savings: What the freed nodes cost.
  Savings.estimated: Whether the price of one of them is an estimate.
  Savings.monthly: The amount for 730 hours.
  ScheduleStatus: Where a group stands in its schedules.
  ScheduleStatus.inForce: The name of the schedule that applies. Absent while the group's own bounds do.
  ScheduleStatus.next: The schedule that applies from `nextChangeAt`. Absent for the group's own bounds.
  ScheduleStatus.nextChangeAt: When another applies. Absent if one applies all week.
  SimulatedNodeGroup.name: The group's name.
  Simulation.nodeGroups: Each group's bounds and sizes, and how they would change.
  Simulation.pendingPods: Unschedulable pods, by workload and shape.
  SliceStatus: A part of a group that is sized on its own.
  SliceStatus.hourlyCost: What its target size costs in an hour, with each node at its own price.
  SliceStatus.hourlyPrice: What its next node is expected to cost in an hour.
  SliceStatus.name: Its name within the group.
  SliceStatus.overhead: What DaemonSets and static pods take of each new node, as Kubernetes quantities by resource name.
  SliceStatus.priceEstimated: Whether the price is an estimate, because neither the group nor its account has one.
  SliceStatus.targetSize: How many machines the cloud keeps or has been asked for.
  StepEvent.cluster: The cluster's name at the time.
  StepEvent.decisionId: The decision that started the operation. Absent until a requested removal is admitted.
  StepEvent.operationId: The operation that reached the step.
  StepEvent.step: The step that the operation reached.
  StepEvent.type: What the operation does.
  Subject: The object that a reason is about.
  Subject.kind: Such as `Pod`, `Deployment`, `Node`, `NodeGroup` or `Cluster`. More may be added.
  Subject.name: Its name.
  Subject.namespace: Absent if its kind has none.
  Taint: A node's taint.
  Taint.effect: "`NoSchedule`, `PreferNoSchedule` or `NoExecute`."
  Taint.key: Its key.
  Taint.value: Empty if it has none.
  TaintSpec.key: Its key.
  TaintSpec.value: By default the empty one.
  TimelineNodeGroup: One node group at a point of a timeline.
  TimelineNodeGroup.name: The group's name.
  TimelinePoint.at: The time that the figures are of.
  TimelinePoint.pendingPods: How many pods were unschedulable.
  Token.createdAt: When it was issued.
  Token.createdBy: Who issued it.
