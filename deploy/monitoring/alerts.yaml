# Prometheus rules. They expect each replica to be scraped, in a job named plimsoll, with a token that has no scope.
# A cluster's series move from one replica to another, so each rule aggregates the replica away.
groups:
  - name: plimsoll
    rules:
      - alert: PlimsollDown
        expr: absent(up{job="plimsoll"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of Plimsoll can be scraped
          description: Check the replicas, their database, and whether the token for scraping has expired.

      - alert: PlimsollClusterUnowned
        expr: >-
          max by (cluster) (max_over_time(plimsoll_observed_timestamp_seconds[30m]))
          unless max by (cluster) (plimsoll_observed_timestamp_seconds)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No replica works on {{ $labels.cluster }}
          description: Unless the cluster was removed, check the database. This ends by itself after 30 minutes.

      - alert: PlimsollClusterUnwatched
        expr: time() - max by (cluster) (plimsoll_observed_timestamp_seconds) > 180
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Plimsoll cannot see {{ $labels.cluster }}
          description: It is not being scaled. Its Connected condition says why.

      # A hold is intended, and so is a second scaler while Plimsoll only observes.
      - alert: PlimsollClusterDegraded
        expr: min by (cluster, type) (plimsoll_cluster_condition{type!="Unheld", type!="SoleScaler"}) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} is not {{ $labels.type }}"
          description: The condition's message says why.

      - alert: PlimsollPodsUnplaced
        expr: max by (cluster) (plimsoll_unplaced_pods) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Pods in {{ $labels.cluster }} have no node in sight
          description: The cluster's pending-pods route says why each group cannot help.

      # A group of fixed size is meant not to grow. If pods wait for it, the alert above fires.
      - alert: PlimsollGroupDegraded
        expr: >-
          min by (cluster, node_group, type)
          (plimsoll_node_group_condition{type!="WithinBounds", type!="SoleScaler"}) == 0
          unless on (cluster, node_group, type)
          (plimsoll_node_group_condition{type="CanGrow"} and on (cluster, node_group)
          (plimsoll_node_group_min_size == plimsoll_node_group_max_size))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }}/{{ $labels.node_group }} fails {{ $labels.type }}"
          description: The condition's message says why.

      # Draining down to a lowered maximum takes its time, and a rollout may pass the maximum by its surge.
      - alert: PlimsollGroupOutOfBounds
        expr: >-
          min by (cluster, node_group) (plimsoll_node_group_condition{type="WithinBounds"}) == 0
          unless on (cluster, node_group) plimsoll_rollout_nodes{state="under_way"} > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }}/{{ $labels.node_group }} is outside its bounds"
          description: The reasons in the group's status say what keeps it there.

      - alert: PlimsollRepairBlocked
        expr: max by (cluster) (plimsoll_unrepaired_nodes) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} has unhealthy nodes that are not being replaced"
          description: The nodes with the reason UNHEALTHY say what keeps them.

      - alert: PlimsollRolloutStopped
        expr: max by (cluster, node_group) (plimsoll_rollout{state="STOPPED"}) == 1
        labels: {severity: warning}
        annotations:
          summary: "The rollout of {{ $labels.cluster }}/{{ $labels.node_group }} has stopped"
          description: A new node failed. The rollout's reasons say how.

      - alert: PlimsollOperationsFailing
        expr: >-
          sum by (cluster, node_group, type) (increase(plimsoll_operations_total{outcome!="SUCCEEDED"}[1h])) > 5
          unless sum by (cluster, node_group, type) (increase(plimsoll_operations_total{outcome="SUCCEEDED"}[1h])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: No {{ $labels.type }} in {{ $labels.cluster }}/{{ $labels.node_group }} succeeds
          description: The last step of each operation says why.

      - alert: PlimsollCloudCallsFailing
        expr: >-
          sum by (account) (rate(plimsoll_cloud_calls_seconds_count{outcome!="OK"}[10m]))
          / sum by (account) (rate(plimsoll_cloud_calls_seconds_count[10m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of the calls to cloud account {{ $labels.account }} fail
          description: The Listed condition of its groups has the cloud's answer.

      - alert: PlimsollPricesStale
        expr: min by (account, region, feed) (plimsoll_prices_age_seconds) > 2 * 86400
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.feed }} prices of cloud account {{ $labels.account }} are over two days old
          description: The account's status.priceFeeds says why.

      - alert: PlimsollEngineErrors
        expr: sum by (instance) (increase(plimsoll_engine_errors_total[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The engine of {{ $labels.instance }} keeps failing
          description: Its log has the cause.
