title: Studio
type: sections
max_columns: 3
sections:
  - cards:
      - { type: heading, heading: How it feels, icon: mdi:account-heart }
      - { type: custom:activity-comfort-card, device_id: "$room" }
      - type: tile
        entity: climate.studio_thermostat
        name: Thermostat
        features: [{ type: target-temperature }]
        features_position: inline
        grid_options: { columns: full }
      - { type: tile, entity: automation.keep_the_studio_comfortable, name: Blueprint }
      - { type: tile, entity: switch.studio_camera_analysis, name: Camera analysis }
  - cards:
      - { type: heading, heading: Where comfort lies, icon: mdi:chart-line }
      - { type: custom:activity-comfort-chart-card, device_id: "$room" }
  - cards:
      - { type: heading, heading: What the camera sees, icon: mdi:cctv }
      - { type: custom:activity-comfort-setup-card, device_id: "$room" }
