# For `promtool test rules`. A series has one value a minute. A check without exp_alerts expects silence.
rule_files: [../../../deploy/monitoring/alerts.yaml]
tests:
  - name: one replica of two is enough
    interval: 1m
    input_series:
      - series: up{job="plimsoll", instance="a"}
        values: 0x30
      - series: up{job="plimsoll", instance="b"}
        values: 1x10 0x20
    alert_rule_test:
      - {alertname: PlimsollDown, eval_time: 15m}
      - alertname: PlimsollDown
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica of Plimsoll can be scraped
              description: Check the replicas, their database, and whether the token for scraping has expired.

  - name: a cluster that changes its owner still has one
    interval: 1m
    input_series:
      - series: plimsoll_observed_timestamp_seconds{cluster="moved", instance="a"}
        values: 0+60x10 stale
      - series: plimsoll_observed_timestamp_seconds{cluster="moved", instance="b"}
        values: _x12 720+60x40
      - series: plimsoll_observed_timestamp_seconds{cluster="lost", instance="a"}
        values: 0+60x10 stale
    alert_rule_test:
      - {alertname: PlimsollClusterUnowned, eval_time: 15m}
      - alertname: PlimsollClusterUnowned
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: lost}
            exp_annotations:
              summary: No replica works on lost
              description: Unless the cluster was removed, check the database. This ends by itself after 30 minutes.
      - {alertname: PlimsollClusterUnowned, eval_time: 45m}

  - name: a watch stands still
    interval: 1m
    input_series:
      - series: plimsoll_observed_timestamp_seconds{cluster="fine"}
        values: 0+60x30
      - series: plimsoll_observed_timestamp_seconds{cluster="prod"}
        values: 0+60x10 600x20
    alert_rule_test:
      - {alertname: PlimsollClusterUnwatched, eval_time: 18m}
      - alertname: PlimsollClusterUnwatched
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, cluster: prod}
            exp_annotations:
              summary: Plimsoll cannot see prod
              description: It is not being scaled. Its Connected condition says why.

  - name: a hold and a second scaler are no faults
    interval: 1m
    input_series:
      - series: plimsoll_cluster_condition{cluster="prod", type="Authorized"}
        values: 0x20
      - series: plimsoll_cluster_condition{cluster="prod", type="Healthy"}
        values: 1x20
      - series: plimsoll_cluster_condition{cluster="prod", type="Unheld"}
        values: 0x20
      - series: plimsoll_cluster_condition{cluster="prod", type="SoleScaler"}
        values: 0x20
    alert_rule_test:
      - {alertname: PlimsollClusterDegraded, eval_time: 14m}
      - alertname: PlimsollClusterDegraded
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: prod, type: Authorized}
            exp_annotations:
              summary: prod is not Authorized
              description: The condition's message says why.

  - name: the wait of unplaced pods is counted across a change of owner
    interval: 1m
    input_series:
      - series: plimsoll_unplaced_pods{cluster="prod", instance="a"}
        values: 3x8 stale
      - series: plimsoll_unplaced_pods{cluster="prod", instance="b"}
        values: _x9 3x10
      - series: plimsoll_unplaced_pods{cluster="fine", instance="a"}
        values: 0x20
    alert_rule_test:
      - {alertname: PlimsollPodsUnplaced, eval_time: 14m}
      - alertname: PlimsollPodsUnplaced
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: prod}
            exp_annotations:
              summary: Pods in prod have no node in sight
              description: The cluster's pending-pods route says why each group cannot help.

  - name: a group cannot grow
    interval: 1m
    input_series:
      - series: plimsoll_node_group_condition{cluster="prod", node_group="gpu", type="CanGrow"}
        values: 0x20
      - series: plimsoll_node_group_condition{cluster="prod", node_group="fixed", type="CanGrow"}
        values: 0x20
      - series: plimsoll_node_group_min_size{cluster="prod", node_group="fixed"}
        values: 3x20
      - series: plimsoll_node_group_max_size{cluster="prod", node_group="fixed"}
        values: 3x20
      - series: plimsoll_node_group_condition{cluster="prod", node_group="gpu", type="Listed"}
        values: 1x20
      - series: plimsoll_node_group_condition{cluster="prod", node_group="gpu", type="WithinBounds"}
        values: 0x20
      - series: plimsoll_node_group_condition{cluster="prod", node_group="gpu", type="SoleScaler"}
        values: 0x20
    alert_rule_test:
      - {alertname: PlimsollGroupDegraded, eval_time: 14m}
      - alertname: PlimsollGroupDegraded
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: prod, node_group: gpu, type: CanGrow}
            exp_annotations:
              summary: prod/gpu fails CanGrow
              description: The condition's message says why.

  - name: a group has an hour to reach its bounds
    interval: 1m
    input_series:
      - series: plimsoll_node_group_condition{cluster="prod", node_group="stuck", type="WithinBounds"}
        values: 0x70
      - series: plimsoll_node_group_condition{cluster="prod", node_group="slow", type="WithinBounds"}
        values: 0x50 1x20
      - series: plimsoll_node_group_condition{cluster="prod", node_group="rolling", type="WithinBounds"}
        values: 0x70
      - series: plimsoll_rollout_nodes{cluster="prod", node_group="rolling", state="under_way"}
        values: 1x70
    alert_rule_test:
      - {alertname: PlimsollGroupOutOfBounds, eval_time: 55m}
      - alertname: PlimsollGroupOutOfBounds
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: prod, node_group: stuck}
            exp_annotations:
              summary: prod/stuck is outside its bounds
              description: The reasons in the group's status say what keeps it there.

  - name: a rollout that stops is reported at once
    interval: 1m
    input_series:
      - series: plimsoll_rollout{cluster="prod", node_group="web", state="STOPPED"}
        values: 1x5
      - series: plimsoll_rollout{cluster="prod", node_group="gpu", state="RUNNING"}
        values: 1x5
    alert_rule_test:
      - alertname: PlimsollRolloutStopped
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: prod, node_group: web}
            exp_annotations:
              summary: The rollout of prod/web has stopped
              description: A new node failed. The rollout's reasons say how.

  - name: operations that are called off among others that succeed are usual
    interval: 1m
    input_series:
      - series: plimsoll_operations_total{cluster="prod", node_group="stuck", type="DRAIN", outcome="CANCELLED"}
        values: 1+1x30
      - series: plimsoll_operations_total{cluster="prod", node_group="busy", type="DRAIN", outcome="CANCELLED"}
        values: 1+1x30
      - series: plimsoll_operations_total{cluster="prod", node_group="busy", type="DRAIN", outcome="SUCCEEDED"}
        values: 1+1x30
    alert_rule_test:
      - {alertname: PlimsollOperationsFailing, eval_time: 15m}
      - alertname: PlimsollOperationsFailing
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: prod, node_group: stuck, type: DRAIN}
            exp_annotations:
              summary: No DRAIN in prod/stuck succeeds
              description: The last step of each operation says why.

  - name: a few failed calls are usual
    interval: 1m
    input_series:
      - series: plimsoll_cloud_calls_seconds_count{account="bad", outcome="OK"}
        values: 0+3x20
      - series: plimsoll_cloud_calls_seconds_count{account="bad", outcome="THROTTLED"}
        values: 0+3x20
      - series: plimsoll_cloud_calls_seconds_count{account="fine", outcome="OK"}
        values: 0+9x20
      - series: plimsoll_cloud_calls_seconds_count{account="fine", outcome="THROTTLED"}
        values: 0+1x20
    alert_rule_test:
      - {alertname: PlimsollCloudCallsFailing, eval_time: 9m}
      - alertname: PlimsollCloudCallsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, account: bad}
            exp_annotations:
              summary: Over a quarter of the calls to cloud account bad fail
              description: The Listed condition of its groups has the cloud's answer.

  - name: a repair may take its time, but not an hour
    interval: 1m
    input_series:
      - series: plimsoll_unrepaired_nodes{cluster="stuck"}
        values: 1x70
      - series: plimsoll_unrepaired_nodes{cluster="slow"}
        values: 1x30 0x40
    alert_rule_test:
      - {alertname: PlimsollRepairBlocked, eval_time: 59m}
      - alertname: PlimsollRepairBlocked
        eval_time: 65m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: stuck}
            exp_annotations:
              summary: stuck has unhealthy nodes that are not being replaced
              description: The nodes with the reason UNHEALTHY say what keeps them.

  - name: one error of the engine wakes nobody
    interval: 1m
    input_series:
      - series: plimsoll_engine_errors_total{instance="a"}
        values: 0+1x20
      - series: plimsoll_engine_errors_total{instance="b"}
        values: 0 1x20
    alert_rule_test:
      - {alertname: PlimsollEngineErrors, eval_time: 14m}
      - alertname: PlimsollEngineErrors
        eval_time: 18m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The engine of a keeps failing
              description: Its log has the cause.

  - name: prices that have stopped coming alert, and prices that never came do not
    interval: 1m
    input_series:
      - series: plimsoll_prices_age_seconds{account="lost", region="r", feed="spot"}
        values: 172000+60x40
      - series: plimsoll_prices_age_seconds{account="upgraded", region="r", feed="spot"}
        values: NaN+0x40
      - series: plimsoll_node_group_advisory{cluster="c", node_group="g", type="Priced"}
        values: 0x40
    alert_rule_test:
      - {alertname: PlimsollGroupDegraded, eval_time: 35m}
      - {alertname: PlimsollPricesStale, eval_time: 25m}
      - alertname: PlimsollPricesStale
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, account: lost, region: r, feed: spot}
            exp_annotations:
              summary: The spot prices of cloud account lost are over two days old
              description: The account's status.priceFeeds says why.
