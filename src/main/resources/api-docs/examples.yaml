# Examples for the OpenAPI document. Tests hold each against its schema, and send each request to the service.

# Request bodies, by operation id and then by a name of the example's own.
requests:
  putCluster:
    byKubeconfig: &cluster
      connection:
        kubeconfig: |
          apiVersion: v1
          kind: Config
          clusters: [{name: prod, cluster: {server: "https://prod.invalid"}}]
          users: [{name: plimsoll, user: {token: the-service-account-token}}]
          contexts: [{name: prod, context: {cluster: prod, user: plimsoll}}]
      mode: OBSERVE
      labels: {env: prod}
      policy: {scaleDown: {unneededFor: 5m}}
  createCluster:
    byKubeconfig: {name: prod, <<: *cluster}
  patchCluster:
    startScaling: {mode: ACTIVE}
    restoreADefault: {policy: {scaleDown: {unneededFor: null}}}
  putNodeGroup:
    aws: &group
      provider: {awsAsg: {account: main, name: workers}}
      minSize: 1
      maxSize: 20
      hourlyPrice: 0.192
    kwok:
      provider: {kwok: {}}
      maxSize: 8
      template:
        allocatable: {cpu: 7900m, memory: 30Gi, pods: "110", nvidia.com/gpu: "1"}
        labels: {accel: l4}
        taints: [{key: gpu, value: "true", effect: NoSchedule}]
  createNodeGroup:
    aws: {name: workers, <<: *group}
  patchNodeGroup:
    lowerTheMaximum: {maxSize: 2}
    clearThePrice: {hourlyPrice: null}
  putCloudAccount:
    aws: &account
      aws: {region: eu-west-1, accessKeyId: AKIDEXAMPLE, secretAccessKey: the-secret-key}
  createCloudAccount:
    aws: {name: main, <<: *account}
  patchCloudAccount:
    replaceTheKey: {aws: {accessKeyId: AKIDSECOND, secretAccessKey: the-second-secret-key}}
    stateADiscountAndAPrice: {prices: {discount: 27.5%, machineTypes: {m5.xlarge: 0.12}}}
  putBudget:
    forATeam: &budget {labelSelector: team=shop, maxNodes: 200, maxResources: {nvidia.com/gpu: "16"}}
  createBudget:
    forATeam: {name: shop, <<: *budget}
  patchBudget:
    raiseACap: {maxNodes: 250}
  putHold:
    duringAnIncident: &hold {labelSelector: env=prod, stops: REMOVAL, reason: The image registry is down.}
  createHold:
    duringAnIncident: {name: registry-outage, <<: *hold}
  patchHold:
    stopGrowthToo: {stops: BOTH}
  createToken:
    forAPipeline: {name: shop-pipeline, role: OPERATOR, scope: team=shop}
  startRollout:
    outdatedNodes: {select: OUTDATED}
    oldNodes: {select: ALL, olderThan: 30d, maxSurge: 2}
  simulateCluster:
    loseAZone: {lostNodes: {labelSelector: topology.kubernetes.io/zone=b}}
    shrinkAGroup: {nodeGroups: [{name: web, maxSize: 2}]}
    addAWorkload:
      workloads:
        - replicas: 40
          manifest: |
            apiVersion: v1
            kind: Pod
            metadata: {name: shop}
            spec: {containers: [{name: app, image: shop, resources: {requests: {cpu: 500m}}}]}
  removeNode:
    losingLocalData: {override: [LOCAL_STORAGE]}
  replayDecisionUnderPolicy:
    waitLonger: {policy: {scaleDown: {unneededFor: 30m}}}

# Values as a response has them, by schema. A page shows the example of its items.
schemas:
  Problem:
    type: about:blank
    title: Bad Request
    status: 400
    detail: "hourlyPrize: Unknown field. Did you mean 'hourlyPrice'?"
    instance: /api/v1/clusters/prod/node-groups/web
    errors: [{field: hourlyPrize, message: "Unknown field. Did you mean 'hourlyPrice'?"}]
  Cluster:
    name: prod
    mode: ACTIVE
    labels: {env: prod}
    policy: &policy {scaleDown: {unneededFor: 5m}}
    id: &clusterId 3f2b8c1e-5d47-4a96-b0e3-7c9a1d6f2e58
    generation: 2
    status:
      observedGeneration: 2
      lastPlannedAt: &now "2026-03-02T09:30:00Z"
      conditions: [{type: Connected, status: "True", message: The watches are current., since: &earlier "2026-03-02T08:00:00Z"}]
      effectivePolicy: *policy
      connection: {server: "https://prod.invalid", context: prod}
  NodeGroup:
    name: web
    cluster: prod
    <<: *group
    id: 9a41d7c2-0b6e-4f35-8d12-c5e7f3a9b604
    generation: 1
    adopted: false
    status:
      observedGeneration: 1
      conditions: [{type: WithinBounds, status: "True", message: It has 3 nodes., since: *earlier}]
      effectiveMode: ACTIVE
      effectivePolicy: *policy
      effectiveBounds: &bounds {minSize: 1, maxSize: 20}
      sizes: &sizes {target: 3, ready: 3, arriving: 0, unready: 0, draining: 0}
      slices: &slices
        - name: workers
          targetSize: 3
          hourlyPrice: 0.192
          priceEstimated: false
          price: {hourly: 0.192, source: USER}
          hourlyCost: 0.576
          template: {allocatable: {cpu: 3920m, memory: 15Gi, pods: "58"}, labels: {kubernetes.io/arch: amd64}, taints: []}
          overhead: {cpu: 125m, pods: "2"}
      reasons: []
  DiscoveredNodeGroup:
    account: main
    cloudName: workers
    tags: {kubernetes.io/cluster/prod: owned}
    evidence: [The cloud marks it as a group of cluster prod.]
    body: {name: workers, provider: {awsAsg: {account: main, name: workers}}}
    missing: []
    registered: false
  CloudAccount:
    name: main
    aws: {region: eu-west-1, accessKeyId: AKIDEXAMPLE}
    id: c07e5b93-2f18-46da-9b4c-81d0a6e3f725
    generation: 1
    status:
      fingerprint: "hmac:5d1f0c7a9e3b24687c2e91b4d4a7f261"
      priceFeeds:
        - region: eu-west-1
          name: on-demand
          fetchedAt: "2026-03-02T08:00:00Z"
          prices: 812
          currency: USD
          failures: 0
          nextFetchAt: "2026-03-02T20:00:00Z"
      pricesSetByTeam: false
  Budget:
    name: shop
    <<: *budget
    id: 6e92a0f4-8c3d-4b71-a5e6-2d7f9c1b0a83
    generation: 1
    status: {clusterNames: [prod, staging], nodes: 41, resources: {cpu: "164", nvidia.com/gpu: "4"}, hourlyCost: 11.9}
  Hold:
    name: registry-outage
    <<: *hold
    id: d4a7f261-93be-4c08-b7f5-0e6c2a8d5193
    generation: 1
    status: {active: true, clusterNames: [prod, staging], updatedBy: "token:on-call"}
  Token:
    name: shop-pipeline
    role: OPERATOR
    scope: team=shop
    expiresAt: &expiry "2026-05-31T08:00:00Z"
    createdAt: *earlier
    createdBy: admin
  Caller: {name: "token:shop-pipeline", role: OPERATOR, scope: team=shop, expiresAt: *expiry}
  AuditEvent:
    id: 1b8d3e75-a642-4f9c-83d1-5f0b7e2c9a46
    at: *now
    actor: "token:shop-pipeline"
    action: UPDATE
    kind: NodeGroup
    name: prod/web
    before: {generation: 3, spec: {maxSize: 10}}
    after: {generation: 4, spec: {maxSize: 20}}
  EncryptionKeyStatus: {id: 7c2e91b4, retiring: [], remaining: 0}
  NodeVerdict: &verdict
    name: web-1
    nodeGroup: web
    verdict: BLOCKED
    utilization: 0.12
    reasons:
      - code: NO_CONTROLLER
        message: Pod shop/debug has no controller, so nothing would recreate it.
        subject: &pod {kind: Pod, namespace: shop, name: debug}
        since: *earlier
        remedy:
          summary: Mark the pod safe to evict.
          harms: [POD_LOSS]
          command: &annotate kubectl annotate pod -n shop debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
  Node: {<<: *verdict, plannedAt: *now, observedAt: *now}
  PendingPods: &pending
    workload: &workload {kind: Deployment, namespace: shop, name: checkout}
    requests: {cpu: "2", memory: 4Gi}
    count: 2
    pods: [checkout-7d9f6-b2kqx, checkout-7d9f6-m8wzt]
    unplaced: 0
    reasons: &waiting
      - code: PODS_PENDING
        message: 2 pods of Deployment shop/checkout are waiting for a node.
        subject: *workload
        since: *now
        remedy: {summary: None is needed., harms: []}
  Recommendation: &recommendation
    summary: 1 change frees 1 node, about 140 USD a month.
    changes: [{summary: Mark the pod safe to evict., subject: *pod, mends: [NO_CONTROLLER], harms: [POD_LOSS]}]
    harms: [POD_LOSS]
    commands: [*annotate]
    nodes: [web-1]
    insteadOf: []
    newNodes: {}
    nodeCount: 1
    savings: {hourly: 0.192, monthly: 140.16, currency: USD, estimated: false}
  Decision: &decision
    id: &decisionId 82c6f0d9-47a1-4e3b-9c58-b3d5e1a7f042
    cluster: prod
    clusterId: *clusterId
    at: *now
    mode: ACTIVE
    actions:
      - <<: &grow {type: GROW, nodeGroup: web, slice: workers, count: 2, reasons: *waiting}
        pods: &pods [{kind: Pod, namespace: shop, name: checkout-7d9f6-b2kqx}]
        operationId: &operationId 5e0a9c37-d1f8-42b6-a794-6c3b8f2d0e15
        observedOnly: false
    nodes: []
    pendingPods: [*pending]
    reasons: []
  StreamEvent: {decision: *decision}
  Operation:
    id: *operationId
    cluster: prod
    clusterId: *clusterId
    decisionId: *decisionId
    <<: *grow
    state: RUNNING
    step: PLANNED
    steps: [{step: PLANNED, at: *now, note: 2 pods of Deployment shop/checkout are waiting for a node.}]
    waitingFor: []
    cancellationReasons: []
    startedAt: *now
  Rollout:
    id: 5c0e7a3d-92b1-4f68-a7d4-1e8b6c2f9035
    cluster: prod
    nodeGroup: web
    rotation: false
    select: OUTDATED
    olderThan: 0s
    maxSurge: 1
    state: RUNNING
    reasons: []
    counts: {total: 3, replaced: 1, underWay: 1, waiting: 1, blocked: 0, skipped: 0}
    nodes:
      - {name: web-1, zone: eu-west-1a, state: REPLACED, newNode: web-4, reasons: []}
      - {name: web-2, zone: eu-west-1b, state: DRAINING, newNode: web-5, reasons: []}
      - {name: web-3, zone: eu-west-1c, state: WAITING, reasons: []}
    surplusNodes: []
    steps: [{state: RUNNING, at: *earlier, note: The rollout was requested.}]
    startedAt: *earlier
  Replay:
    decisionId: *decisionId
    identical: true
    plannerVersion: 1
    originalPlannerVersion: 1
    effectivePolicy: *policy
    actions: [{<<: *grow, pods: *pods, operationId: *operationId, observedOnly: false}]
    nodes: [*verdict]
    pendingPods: [*pending]
    reasons: []
  Simulation: &simulation
    snapshotAt: *now
    actions: [{<<: *grow, pods: *pods, observedOnly: false}]
    nodes: [*verdict]
    pendingPods: [*pending]
    nodeGroups: [{name: web, effectiveBounds: *bounds, sizes: *sizes, added: 2, removed: 0, slices: *slices, reasons: []}]
    recommendations: [*recommendation]
    warnings: []
  DryRun: {simulation: *simulation, warnings: []}
  ClusterAutoscalerImport:
    policy: {scanInterval: 10s, scaleDown: {utilizationThreshold: 0.5, unneededFor: 10m, maxParallelDrains: "1"}}
    nodeGroups: [{name: workers, provider: {awsAsg: {account: main, name: workers}}, minSize: 1, maxSize: 9}]
    discovery: []
    flags:
      - {name: nodes, outcome: CARRIED, reason: Becomes node group workers.}
      - {name: scheduler-config-file, outcome: NOT_CARRIED, reason: Placement follows the default scheduler's filters.}
    variables: [{name: GOMAXPROCS, outcome: NEEDLESS, reason: It tunes Cluster Autoscaler's own process or calls.}]
    warnings: []
  ReasonDefinition:
    code: SYSTEM_POD
    category: EVICTION
    meaning: A young kube-system pod has no PodDisruptionBudget.
    remedy: Give its workload a PodDisruptionBudget.
  TimelinePoint:
    at: *now
    connected: true
    nodes: 3
    pendingPods: 2
    unplacedPods: 0
    cost: &cost {hourly: 0.576, currency: USD, estimated: false, hourlyEstimated: 0, unpricedNodes: 0, complete: true}
    nodeGroups: [{name: web, sizes: *sizes, cost: *cost}]
  CostReport:
    since: "2026-03-01T00:00:00Z"
    until: "2026-03-03T00:00:00Z"
    groupBy: label:team
    currency: USD
    total: 55.20
    idle: 12.40
    blocked: 4.61
    estimated: 0
    estimatedShare: 0
    nodeHours: 287.5
    unpricedNodeHours: 0
    unpricedShare: 0
    prepaidNodeHours: 0
    prepaidShare: 0
    unobservedHours: 0.083333
    complete: false
    labelKeysDropped: false
    observedSince: "2026-03-01T00:00:00Z"
    observedUntil: "2026-03-03T00:00:00Z"
    items:
      - {key: payments, cost: 38.05, idle: 0, clusters: 2}
      - {key: __idle__, cost: 12.40, idle: 12.40}
      - {key: __unlabelled__, cost: 4.75, idle: 0, clusters: 2}
    series:
      - {at: "2026-03-01T00:00:00Z", cost: 27.65, idle: 6.90, estimated: 0}
      - {at: "2026-03-02T00:00:00Z", cost: 27.55, idle: 5.50, estimated: 0}
    gaps: [{cluster: prod, since: "2026-03-02T04:10:00Z", until: "2026-03-02T04:15:00Z", cause: UNREADABLE}]
  FleetCluster:
    name: prod
    id: *clusterId
    labels: {env: prod}
    mode: ACTIVE
    health: HEALTHY
    failingConditions: []
    failingNodeGroups: 0
    plannedAt: *now
    observedAt: *now
    totals:
      nodes: 3
      nodesByVerdict: {NEEDED: 2, BLOCKED: 1}
      pendingPods: 2
      unplacedPods: 0
      cost: *cost
      possibleSavings: {unneeded: {<<: *cost, hourly: 0}, blocked: {<<: *cost, hourly: 0.192}}
