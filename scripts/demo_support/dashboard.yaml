views:
  - title: Studio
    path: studio
    type: sections
    max_columns: 3
    sections:
      - cards:
          - { type: heading, heading: How it feels, icon: mdi:account-heart }
          - { type: custom:activity-comfort-card, device_id: "$studio" }
          - type: tile
            entity: climate.studio_thermostat
            name: Thermostat
            features: [{ type: target-temperature }]
            features_position: inline
            grid_options: { columns: full }
          - { type: tile, entity: switch.studio_comfort_control, name: Control }
          - { type: tile, entity: fan.studio_fan, name: Fan }
      - cards:
          - { type: heading, heading: Where comfort lies, icon: mdi:chart-line }
          - { type: custom:activity-comfort-chart-card, device_id: "$studio", hide_plan: true }
      - cards:
          - { type: heading, heading: What the camera sees, icon: mdi:cctv }
          - { type: custom:activity-comfort-setup-card, device_id: "$studio" }
          - type: tile
            entity: switch.studio_camera_analysis
            name: Camera analysis
            grid_options: { columns: full }

  - title: Lounge
    path: lounge
    type: sections
    max_columns: 3
    sections:
      - cards:
          - { type: heading, heading: A room with only a presence sensor, icon: mdi:motion-sensor }
          - { type: custom:activity-comfort-card, device_id: "$lounge" }
          - type: tile
            entity: input_boolean.somebody_in_the_lounge
            name: Walk in
            features: [{ type: toggle }]
            features_position: inline
            grid_options: { columns: full }
          - type: thermostat
            entity: climate.lounge
            features: [{ type: climate-preset-modes, style: icons }]
      - cards:
          - { type: heading, heading: Planned from a made-up fortnight, icon: mdi:calendar-clock }
          - type: custom:activity-comfort-chart-card
            device_id: "$lounge"
            hide_history: true
      - cards:
          - { type: heading, heading: The week (the lounge's is made up), icon: mdi:leaf }
          - { type: custom:activity-comfort-gains-card }
          - type: logbook
            title: Logbook
            hours_to_show: 1
            target:
              entity_id: [climate.studio_thermostat, climate.lounge_thermostat, fan.studio_fan]
