AWSTemplateFormatVersion: "2010-09-09"
Description: An SQS queue, and the EventBridge rules that send it EC2's interruption events, for Plimsoll

Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: plimsoll
      MessageRetentionPeriod: 3600
      SqsManagedSseEnabled: true

  QueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues:
        - Ref: Queue
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          # Whoever can send to the queue can have nodes drained, so only these rules may.
          - Effect: Allow
            Principal:
              Service: events.amazonaws.com
            Action: sqs:SendMessage
            Resource:
              Fn::GetAtt: [Queue, Arn]
            Condition:
              ArnEquals:
                aws:SourceArn:
                  - Fn::GetAtt: [InstanceEvents, Arn]
                  - Fn::GetAtt: [ScheduledChanges, Arn]

  InstanceEvents:
    Type: AWS::Events::Rule
    Properties:
      EventPattern:
        source: [aws.ec2, aws.autoscaling]
        detail-type:
          - EC2 Spot Instance Interruption Warning
          - EC2 Instance Rebalance Recommendation
          - EC2 Instance State-change Notification
          - EC2 Capacity Reservation Instance Interruption Warning
          - EC2 Instance-terminate Lifecycle Action
      Targets:
        - Id: plimsoll
          Arn:
            Fn::GetAtt: [Queue, Arn]

  ScheduledChanges:
    Type: AWS::Events::Rule
    Properties:
      EventPattern:
        source: [aws.health]
        detail-type: [AWS Health Event]
        detail:
          service: [EC2]
          eventTypeCategory: [scheduledChange]
      Targets:
        - Id: plimsoll
          Arn:
            Fn::GetAtt: [Queue, Arn]

Outputs:
  InterruptionQueue:
    Description: The value for the cloud account's aws.interruptionQueue
    Value:
      Ref: Queue
