views:
  - title: Studio
    type: sections
    max_columns: 3
    sections:
      - cards:
          - { type: heading, heading: What the camera sees, icon: mdi:cctv }
          - type: picture-entity
            entity: camera.studio
            camera_view: live
            show_name: false
            show_state: false
          - { type: tile, entity: sensor.studio_activity, name: Activity }
          - { type: tile, entity: sensor.studio_metabolic_rate, name: Metabolic rate }
          - { type: tile, entity: sensor.studio_occupants, name: Occupants }
          - { type: tile, entity: sensor.studio_clothing, name: Clothing }
          - { type: tile, entity: switch.studio_camera_analysis, name: Camera analysis }
          - { type: tile, entity: sensor.studio_camera_status, name: Camera status }
      - cards:
          - { type: heading, heading: How it feels, icon: mdi:account-heart }
          - type: gauge
            entity: sensor.studio_pmv
            name: Predicted mean vote
            min: -3
            max: 3
            needle: true
            grid_options: { columns: full }
            segments:
              - { from: -3, color: var(--blue-color) }
              - { from: -0.5, color: var(--green-color) }
              - { from: 0.5, color: var(--deep-orange-color) }
          - { type: tile, entity: sensor.studio_thermal_sensation, name: Sensation }
          - { type: tile, entity: sensor.studio_ppd, name: Dissatisfied }
          - type: history-graph
            hours_to_show: 0.1
            entities:
              - { entity: sensor.studio_activity, name: Activity }
              - { entity: sensor.studio_metabolic_rate, name: Metabolic rate }
      - cards:
          - { type: heading, heading: What the heating does, icon: mdi:radiator }
          - { type: thermostat, entity: climate.studio_thermostat, name: Thermostat }
          - { type: tile, entity: sensor.studio_recommended_temperature, name: Recommended }
          - { type: tile, entity: automation.keep_the_studio_comfortable, name: Blueprint }
          - type: markdown
            content: >-
              Rooms are slow, so the setpoint follows an activity only once it has lasted
              20 minutes. A setpoint that you choose is left alone for two hours.
