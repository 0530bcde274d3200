apiVersion: v2
name: muster
description: Muster's four services, for a Kafka and a PostgreSQL that you already have.
type: application
version: 0.2.0
appVersion: 0.2.0
# The first release in which a preStop hook can sleep without a program in the image.
kubeVersion: ">=1.30.0-0"
