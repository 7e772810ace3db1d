name: Activity Comfort worker
version: "0.2.0"
slug: activity_comfort
description: Analyses Activity Comfort's pictures with onnxruntime, its faster engine
url: https://github.com/OWNER/activity-comfort
image: ghcr.io/OWNER/activity-comfort-app
arch:
  - aarch64
  - amd64
homeassistant: 2026.11.0
startup: services
discovery:
  - activity_comfort
watchdog: tcp://[HOST]:[PORT:8470]
backup_exclude:
  - "*/cache"
