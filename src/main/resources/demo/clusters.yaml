# What the demo registers, as the bodies that PUT takes. The timers are short, so that there is something to watch.
shop:
  cluster:
    mode: ACTIVE
    labels: {env: prod}
    policy:
      scanInterval: 2s
      scaleDown: {unneededFor: 20s, delayAfterScaleUp: 20s, maxParallelDrains: 3}
    connection:
      kubeconfig: |
        clusters: [{name: sandbox, cluster: {server: "https://shop.sandbox.invalid"}}]
        users: [{name: demo, user: {token: demo}}]
        contexts: [{name: shop, context: {cluster: sandbox, user: demo}}]
  nodeGroups:
    spot:
      provider: {kwok: {}}
      minSize: 0
      maxSize: 12
      hourlyPrice: 0.06
      priority: 10
      template:
        allocatable: {cpu: 3900m, memory: 15Gi}
    general:
      provider: {kwok: {}}
      minSize: 1
      maxSize: 6
      hourlyPrice: 0.38
      template:
        allocatable: {cpu: 7900m, memory: 30Gi}

training:
  cluster:
    mode: ACTIVE
    labels: {env: research}
    policy:
      scanInterval: 2s
      scaleDown: {unneededFor: 20s, delayAfterScaleUp: 20s, maxParallelDrains: 2}
      repair: {conditions: [{type: KernelDeadlock, after: 15s}]}
    connection:
      kubeconfig: |
        clusters: [{name: sandbox, cluster: {server: "https://training.sandbox.invalid"}}]
        users: [{name: demo, user: {token: demo}}]
        contexts: [{name: training, context: {cluster: sandbox, user: demo}}]
  nodeGroups:
    general:
      provider: {kwok: {}}
      minSize: 1
      maxSize: 3
      hourlyPrice: 0.19
      template:
        allocatable: {cpu: 3900m, memory: 15Gi}
    serving:
      provider: {kwok: {}}
      minSize: 3
      maxSize: 3
      hourlyPrice: 0.19
      template:
        allocatable: {cpu: 3900m, memory: 15Gi}
    gpu:
      provider: {kwok: {}}
      minSize: 0
      maxSize: 8
      hourlyPrice: 1.2
      template:
        allocatable: {cpu: 7900m, memory: 30Gi, nvidia.com/gpu: 1}
        taints: [{key: gpu, value: "true", effect: NoSchedule}]

legacy:
  cluster:
    mode: OBSERVE
    labels: {env: prod}
    policy:
      scanInterval: 2s
      scaleDown: {unneededFor: 20s, delayAfterScaleUp: 20s, maxParallelDrains: 2}
    connection:
      kubeconfig: |
        clusters: [{name: sandbox, cluster: {server: "https://legacy.sandbox.invalid"}}]
        users: [{name: demo, user: {token: demo}}]
        contexts: [{name: legacy, context: {cluster: sandbox, user: demo}}]
  nodeGroups:
    workers:
      provider: {kwok: {}}
      minSize: 1
      maxSize: 10
      hourlyPrice: 0.19
      template:
        allocatable: {cpu: 3900m, memory: 15Gi}
