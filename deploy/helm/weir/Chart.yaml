apiVersion: v2
name: weir
description: Finds the link at fault in an InfiniBand fabric. Uses a Kafka and a database that you already run.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
