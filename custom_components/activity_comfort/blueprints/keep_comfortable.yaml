blueprint:
  name: Keep a room comfortable
  description: >-
    Sends a room's recommended temperature to its thermostats when its PMV leaves the comfort band,
    when the recommendation changes, and on a timer. Activity Comfort replaces this blueprint when
    it is updated, so take control of the automation if you want to change it.
  domain: automation
  homeassistant:
    min_version: 2026.11.0
  input:
    room:
      name: Room
      selector:
        device:
          filter:
            integration: activity_comfort
            model: Room
    thermostats:
      name: Thermostats
      description: Leave this empty to use the thermostats that the room was set up with.
      default: []
      selector:
        entity:
          multiple: true
          filter:
            domain: climate
    minutes:
      name: Timer
      description: How often to check when nothing has changed. Most checks send nothing.
      default: /5
      selector:
        select:
          options:
            - label: Every minute
              value: /1
            - label: Every 5 minutes
              value: /5
            - label: Every 15 minutes
              value: /15

triggers:
  - alias: PMV left the band, or the recommendation changed
    trigger: event
    event_type: activity_comfort_changed
    event_data:
      device_id: !input room
  - trigger: time_pattern
    minutes: !input minutes

actions:
  - action: activity_comfort.apply
    data:
      device_id: !input room
      thermostats: !input thermostats

mode: queued
max: 2
max_exceeded: silent
